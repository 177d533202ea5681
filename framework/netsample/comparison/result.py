"""A comparison's answer."""

from __future__ import annotations

from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any

from netsample.comparison.standings import Standings
from netsample.comparison.view import comparison_view
from netsample.interfaces.chart import Chart
from netsample.results.folder import write_folder
from netsample.results.presentable import Presentable
from netsample.runtime.guard import expanded

if TYPE_CHECKING:
    import polars
    from rich.console import RenderableType

    from netsample.results.report.page import Page

FILES = ("runs.csv", "summary.csv", "curves.png")


class Comparison(Standings, Presentable):
    """What ``compare`` returns. Print it to see the tables and the advice.

    ``runs`` has an item for each run and metric. By the name of a metric, ``points`` has the
    ``mean`` and ``sd`` of each sampler at each size, and ``advice`` has the ``sampler`` and
    ``size`` to choose, with the reason as ``text``.
    """

    def to_frame(self, table: str = "runs") -> polars.DataFrame:
        """``"runs"`` has a row for each run and metric, and ``"summary"`` one for each point."""
        from netsample.results.tables import chosen, frame_of

        points = [point for points in self.points.values() for point in points]
        return frame_of(chosen({"runs": self.runs, "summary": points}, table))

    def save(self, folder: str | PathLike[str]) -> None:
        """Write ``result.json``, ``runs.csv``, ``summary.csv`` and ``curves.png``."""
        from netsample.results.tables import write_csv

        tables = [partial(write_csv, self.to_frame(table)) for table in ("runs", "summary")]
        writers: dict[str, Any] = dict(zip(FILES, [*tables, self.plot], strict=True))
        write_folder(expanded(folder), self.to_dict(), writers, FILES, self.inputs)

    def view(self, details: bool = False) -> RenderableType:
        return comparison_view(self, details)

    def _page(self) -> Page:
        from netsample.comparison.contents import comparison_page

        return comparison_page(self)

    def _charts(self) -> list[Chart]:
        from netsample.comparison.chart import curve_charts

        return curve_charts(self)
