"""A comparison's answer."""

from __future__ import annotations

from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

from netsample.comparison.sections import Runs, Summary
from netsample.comparison.standings import Standings
from netsample.options.jobs import CompareJob
from netsample.options.stored import FORMAT
from netsample.pipeline.command_line import command_line
from netsample.registry.specs import label_of
from netsample.results.outline import Outline
from netsample.results.presentable import Presentable
from netsample.results.provenance import size
from netsample.results.versions import versions

if TYPE_CHECKING:
    import polars

SECTIONS, CURVES = (Summary, Runs), "curves.png"
FILES = (*(f"{section.key}.csv" for section in SECTIONS), CURVES)


class Comparison(Standings, Presentable):
    """What ``compare`` returns. Print it to see the advice and the scores.

    ``runs`` has an item for each run and metric. By the name of a metric, ``points`` has the
    ``mean`` and ``sd`` of each sampler at each size, and ``advice`` has the ``sampler`` and
    ``size`` to choose, with the reason as ``text``.
    """

    def to_frame(self, table: str = "runs") -> polars.DataFrame:
        """``"runs"`` has a row for each run and metric, and ``"summary"`` one for each point."""
        return self._frame(table)

    def save(self, folder: str | PathLike[str]) -> None:
        """Write ``result.json``, ``runs.csv``, ``summary.csv`` and ``curves.png``."""
        self._save(folder, {CURVES: self.plot}, FILES)

    @cached_property
    def _outline(self) -> Outline:
        data, cost = self.grid.origin.name, self.cost
        return Outline(
            title=f"Which sampler suits {data}, and how large a sample?",
            sections=[kind(self) for kind in SECTIONS],
            cost=f"From {cost['runs']:,} runs on {data}, {self.grid.repeats:,} for each figure.",
            workings=self._workings(),
            notes=self.notes,
            command_line=command_line(CompareJob, self.grid.keywords()),
            warning="Some runs failed: the notes say why." if self.failures else "",
            scope=f"On {data}" if self.grid.origin.files else "",
        )

    def _workings(self) -> dict[str, str]:
        grid, shared = self.grid, self.grid.shared
        graph = size(grid.nodes, grid.edges)
        lines = {"Graph": f"{grid.origin.location}: {graph}" if grid.origin.location else graph}
        if stages := [label_of(each) for each in (shared.reconstructor, shared.clusterer) if each]:
            lines["After sampling"] = ", then ".join(stages)
        if shared.access:
            lines["Access"] = ",".join(shared.access)
        lines["Runs"] = f"{self.cost['runs']:,} in all, {grid.repeats:,} a size, seed {shared.seed}"
        lines["Seconds a run"] = ", ".join(f"{k} {took:.3f}" for k, took in self.seconds.items())
        return lines

    def _record(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "recipe": self.grid.to_dict(),
            "versions": dict(versions()),
            "graph": {"nodes": self.grid.nodes, "edges": self.grid.edges},
            "cost": self.cost,
            "seconds": self.seconds,
            "reliable": not self.failures,
            "notes": list(self.notes),
            "estimates": {},
        }
