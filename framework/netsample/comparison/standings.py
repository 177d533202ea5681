"""What a comparison found. Its views and its report are made from this."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from statistics import median
from typing import Any

from netsample.comparison.advice import advise
from netsample.comparison.cell import Cell, Outcome
from netsample.comparison.curves import Point, curves_of, points_of, runs_of
from netsample.comparison.grid import Grid
from netsample.options.stored import FORMAT
from netsample.results.versions import versions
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

    def remarks(self) -> Iterator[str]:
        """The runs' notes and errors. Those that differ only in their numbers are given once."""
        alike = defaultdict(list)
        for cell, outcome in self._outcomes.items():
            for said in dict.fromkeys([*outcome.errors.values(), *outcome.notes]):
                alike[re.sub(r"\d[\d,.]*", "", said)].append((cell, said))
        for cases in alike.values():
            samplers = ", ".join(dict.fromkeys(cell.sampler for cell, _ in cases))
            sizes = sorted({cell.size for cell, _ in cases if cell.size})
            span = " to ".join(f"{size:,}" for size in dict.fromkeys(sizes[:1] + sizes[-1:]))
            runs = f"{len(cases):,} run{'s' * (len(cases) > 1)}"
            where = f" of {span} {self.grid.unit}" if span else ""
            example = ", for example" * (len({said for _, said in cases}) > 1)
            yield f"In {runs}{where} ({samplers}){example}: {cases[0][1]}"

    def to_dict(self) -> dict[str, Any]:
        """What ``--json`` prints."""
        return {
            "format": FORMAT,
            "recipe": self.grid.to_dict(),
            "versions": dict(versions()),
            "graph": {"nodes": self.grid.nodes, "edges": self.grid.edges},
            "cost": self.cost,
            "seconds": self.seconds,
            "reliable": not self.failures,
            "notes": list(self.notes),
            "metrics": {name: self._metric_dict(name) for name in self.points},
            "estimates": {},
            "runs": [vars(run).copy() for run in self.runs],
        }

    def _metric_dict(self, name: str) -> dict[str, Any]:
        grids = {
            key: [p.size for p in curve] for key, curve in curves_of(self.points[name]).items()
        }
        return {
            "better": self.grid.metrics[name].better,
            "advice": asdict(self.advice[name]),
            "front": [{"sampler": p.sampler, "size": p.size} for p in self.front[name]],
            "knees": {
                sampler: {"size": point.size, "mean": point.mean, "grid": grids[sampler]}
                for sampler, point in self.knees[name].items()
            },
            "points": [asdict(point) for point in self.points[name]],
        }
