"""What a comparison found. Its sections are made from this."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from statistics import median

from netsample.comparison.advice import advise
from netsample.comparison.cell import Cell, Outcome
from netsample.comparison.curves import Point, points_of, runs_of
from netsample.comparison.grid import Grid
from netsample.runtime.guard import files_of


class Standings:
    """All ``runs``, and for each metric its ``points``, ``front``, ``knees`` and ``advice``."""

    def __init__(self, grid: Grid, outcomes: Mapping[Cell, Outcome], notes: list[str]) -> None:
        self.grid, self._outcomes = grid, outcomes
        self.runs = list(runs_of(outcomes, grid.metrics))
        self.failures = [run for run in self.runs if run.error]
        self.points = {name: points_of(self.runs, name, grid) for name in grid.metrics}
        self.advice = {name: advise(points, name, grid) for name, points in self.points.items()}
        self.notes = notes
        self.inputs = grid.origin.files | files_of(grid.truth)

    @property
    def front(self) -> dict[str, list[Point]]:
        """Each metric's Pareto front, from the cheapest point to the best."""
        return {
            name: sorted((p for p in points if p.pareto), key=lambda p: p.cost(self.grid.unit))
            for name, points in self.points.items()
        }

    @property
    def knees(self) -> dict[str, dict[str, Point]]:
        """For each metric, each sampler's knee. It takes five sizes to find one."""
        return {
            name: {point.sampler: point for point in points if point.knee}
            for name, points in self.points.items()
        }

    @property
    def seconds(self) -> dict[str, float]:
        """Each sampler's median time for a run, without scoring. A median ignores compilation."""
        seconds = defaultdict(list)
        for cell, outcome in self._outcomes.items():
            if outcome.scores:
                seconds[cell.sampler].append(outcome.seconds)
        return {sampler: median(times) for sampler, times in seconds.items()}

    @property
    def cost(self) -> dict[str, int]:
        """The number of runs, and their total queries and draws."""
        return {
            "runs": len(self._outcomes),
            "queries": sum(outcome.queries or 0 for outcome in self._outcomes.values()),
            "draws": sum(outcome.draws or 0 for outcome in self._outcomes.values()),
        }

    def remarks(self, *, errors_only: bool = False) -> Iterator[str]:
        """The runs' notes and errors. Those that differ only in their numbers are given once."""
        alike = defaultdict(list)
        for cell, outcome in self._outcomes.items():
            notes = [] if errors_only else outcome.notes
            for said in dict.fromkeys([*outcome.errors.values(), *notes]):
                alike[re.sub(r"\d[\d,.]*", "", said)].append((cell, said))
        for cases in alike.values():
            samplers = ", ".join(dict.fromkeys(cell.sampler for cell, _ in cases))
            sizes = sorted({cell.size for cell, _ in cases if cell.size})
            span = " to ".join(f"{size:,}" for size in dict.fromkeys(sizes[:1] + sizes[-1:]))
            runs = f"{len(cases):,} runs" if len(cases) > 1 else "1 run"
            where = f" of {span} {self.grid.unit}" if span else ""
            example = ", for example" if len({said for _, said in cases}) > 1 else ""
            yield f"In {runs}{where} ({samplers}){example}: {cases[0][1]}"
