"""Every output of a result or a comparison. Each is a loop over its sections."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from netsample.errors import InputError, unknown
from netsample.interfaces.chart import Chart
from netsample.interfaces.section import Section
from netsample.io.tables.writing import table_text
from netsample.results.folder import write_folder
from netsample.results.outline import Outline
from netsample.results.view import terminal_view
from netsample.runtime.atomic import atomic_path
from netsample.runtime.guard import check_outputs, expanded
from netsample.runtime.progress import progress
from netsample.runtime.terminal import as_text, text

if TYPE_CHECKING:
    import polars
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from rich.console import RenderableType

PAGES, PICTURES = (".html", ".htm"), (".png", ".svg", ".pdf")
Writers = Mapping[str, Callable[[Path], object]]


class Presentable(ABC):
    inputs: frozenset[Path]
    """The files that were read for it, which it refuses to write over."""

    @property
    @abstractmethod
    def _outline(self) -> Outline: ...

    @abstractmethod
    def _record(self) -> dict[str, Any]:
        """The keys of ``--json`` that belong to no section."""

    @abstractmethod
    def save(self, folder: str | PathLike[str]) -> None:
        """What ``--out`` does."""

    @property
    def sections(self) -> dict[str, Section]:
        """Its parts, by their keys. Each has ``sentences``, a ``frame`` and ``charts``."""
        return {section.key: section for section in self._outline.sections}

    @property
    def headline(self) -> str:
        """The answer in up to three sentences, with which the terminal and the report open."""
        return " ".join(filter(None, [self._outline.warning, *self._outline.headline]))

    @property
    def sentences(self) -> list[str]:
        """All that its sections say."""
        return self._outline.sentences

    @property
    def verdict(self) -> str:
        """The ``sentences`` as one text. It is empty if no section has any."""
        return " ".join(self.sentences)

    @property
    def charts(self) -> list[Chart]:
        """The report's figures. ``plot`` draws any of them by its ``title``."""
        return [chart for each in self._outline.shown(details=True) for chart in each.charts()]

    def view(self, details: bool = False) -> RenderableType:
        """What a terminal shows, for the library rich to print."""
        return terminal_view(self._outline, details)

    def to_text(self, details: bool = False) -> str:
        """What the command prints, with or without ``--details``."""
        return as_text(self.view(details))

    def __rich__(self) -> RenderableType:
        return self.view()

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__}: {text(self.headline)} Sections: {', '.join(self.sections)}>"
        )

    def _repr_html_(self) -> str:
        """For notebooks: what the terminal shows. The figures wait for ``plot``."""
        from netsample.results.report.page import fragment

        return fragment(self._outline)

    def to_dict(self) -> dict[str, Any]:
        """What ``--json`` prints."""
        plain = self._record() | {"verdict": self.verdict}
        for section in self.sections.values():
            plain |= section.to_dict()
        return plain

    def to_json(self) -> str:
        """``to_dict`` as JSON text."""
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)

    def _frame(self, key: str) -> polars.DataFrame:
        if key not in self.sections:
            raise unknown("table", key, self.sections)
        return self.sections[key].frame()

    def _save(self, folder: str | PathLike[str], others: Writers, names: Iterable[str]) -> None:
        """Write the record, each section as CSV, and ``others``."""
        tables = {f"{key}.csv": partial(_write_csv, each) for key, each in self.sections.items()}
        write_folder(expanded(folder), self.to_dict(), {**tables, **others}, names, self.inputs)

    def plot(
        self,
        path: str | PathLike[str] | None = None,
        *,
        chart: str | int | None = None,
        ax: Axes | None = None,
    ) -> Figure:
        """The report's charts as a matplotlib figure, also saved if a path is given.

        ``chart`` picks one, by its title or its place in ``charts``. With ``ax``, that one or else
        the first is drawn on your own axes.
        """
        from netsample.results.report.canvas import drawn_on, figure_of, save

        target = None if path is None else checked_path(path, PICTURES, self.inputs)
        charts = self.charts if chart is None else [_chosen(self.charts, chart)]
        figure = figure_of(charts) if ax is None else drawn_on(ax, charts[0])
        if target:
            save(figure, target)
        return figure

    def report(self, path: str | PathLike[str]) -> None:
        """Write one self-contained HTML page, or only its figures as PNG, SVG or PDF."""
        from netsample.results.report.page import document

        target = checked_path(path, inputs=self.inputs)
        with progress(f"Drawing {target.name}"):
            if target.suffix.lower() in PICTURES:
                self.plot(target)
                return
            page = document(self._outline)
        with atomic_path(target) as scratch:
            scratch.write_text(page, "utf-8")


def _write_csv(section: Section, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(table_text(section.frame()))


def _chosen(charts: list[Chart], name: str | int) -> Chart:
    for place, chart in enumerate(charts):
        if name in (place, chart.title):
            return chart
    raise unknown("chart", str(name), [chart.title for chart in charts])


def checked_path(
    name: str | PathLike[str],
    suffixes: tuple[str, ...] = PAGES + PICTURES,
    inputs: Iterable[Path] = (),
) -> Path:
    """Other endings are refused, which also keeps a slip from replacing a file of data."""
    path = expanded(name)
    if path.suffix.lower() not in suffixes or path.is_dir():
        raise InputError(f"Cannot draw to {name}. Name a file that ends in {', '.join(suffixes)}.")
    check_outputs([path], inputs)
    return path
