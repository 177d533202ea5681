"""A run's answer."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING

from netsample.interfaces.chart import Chart
from netsample.results.findings import Findings
from netsample.results.folder import COMMUNITY_GRAPH, TABLES, write_folder
from netsample.results.presentable import Presentable
from netsample.results.view import result_view
from netsample.runtime.guard import expanded
from netsample.runtime.journal import note

if TYPE_CHECKING:
    import polars
    from rich.console import RenderableType

    from netsample.results.report.page import Page


@dataclass(frozen=True, eq=False, repr=False)
class Result(Findings, Presentable):
    """What ``run``, ``estimate``, ``shrink`` and ``sparsify`` return.

    Print it to see what the command line shows. Each stage's output is a field, which is ``None``
    or empty if that stage did not run. ``save``, ``to_frame``, ``report`` and ``plot`` write it
    out.
    """

    def save(self, folder: str | PathLike[str]) -> None:
        """Write ``result.json``, the run's tables as CSV, and the graph of communities."""
        from netsample.results.community_graph import write_community_graph
        from netsample.results.tables import tables, write_csv

        made = {f"{name}.csv": partial(write_csv, table) for name, table in tables(self).items()}
        if self.partition:
            made[COMMUNITY_GRAPH] = partial(write_community_graph, self.answer)
        write_folder(expanded(folder), self.to_dict(), made, TABLES, self.inputs)
        if (graph := self.reconstruction) is not None:
            if count := (graph.degrees == 0).sum():
                note(f"edges.csv leaves out {count:,} isolated node(s).")
            if self.sample.probe.network.directed and not graph.directed:
                note("edges.csv leaves out the directions, which this source gives only as counts.")

    def to_frame(self, table: str | None = None) -> polars.DataFrame:
        """One of the result's tables, as a polars frame.

        ``table`` is ``metrics``, ``estimates``, ``sample``, ``edges``, ``communities``,
        ``largest-communities`` or ``hubs``. The default is the first of those that the run made.
        """
        from netsample.results.tables import chosen, findings, tables

        found = findings(self)
        if table not in found and not (table is None and found):
            found |= tables(self)
        return chosen(found, table or next(iter(found)))

    def view(self, details: bool = False) -> RenderableType:
        return result_view(self, details)

    def _page(self) -> Page:
        from netsample.results.report.contents import result_page

        return result_page(self)

    def _charts(self) -> list[Chart]:
        from netsample.results.report.charts import result_charts

        return list(result_charts(self))
