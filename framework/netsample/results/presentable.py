"""What every kind of result can do: show itself, plot itself and write a report."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from netsample.errors import InputError
from netsample.interfaces.chart import Chart
from netsample.runtime.atomic import atomic_path
from netsample.runtime.guard import check_outputs, expanded
from netsample.runtime.progress import progress
from netsample.runtime.terminal import as_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from rich.console import RenderableType

    from netsample.results.report.page import Page

PAGES, PICTURES = (".html", ".htm"), (".png", ".svg", ".pdf")


class Presentable(ABC):
    inputs: frozenset[Path]
    """The files that were read for it, which it refuses to write over."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What ``--json`` prints."""

    @abstractmethod
    def save(self, folder: str | PathLike[str]) -> None:
        """What ``--out`` does."""

    @abstractmethod
    def view(self, details: bool = False) -> RenderableType:
        """What a terminal shows, for the library rich to print."""

    def __rich__(self) -> RenderableType:
        return self.view()

    @abstractmethod
    def _page(self) -> Page: ...

    @abstractmethod
    def _charts(self) -> list[Chart]: ...

    def __repr__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        """For notebooks: the verdict and the tables. The figures wait for ``plot``."""
        return self._page().fragment()

    def to_json(self) -> str:
        """``to_dict`` as JSON text."""
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)

    def plot(self, path: str | PathLike[str] | None = None) -> Figure:
        """The report's charts as a matplotlib figure, also saved if a path is given."""
        from netsample.results.report.canvas import figure_of

        target = None if path is None else checked_path(path, PICTURES, self.inputs)
        return figure_of(self._charts(), target)

    def report(self, path: str | PathLike[str]) -> None:
        """Write one self-contained HTML page, or only its figures as PNG, SVG or PDF."""
        target = checked_path(path, inputs=self.inputs)
        with progress(f"Drawing {target.name}"):
            if target.suffix.lower() in PICTURES:
                self.plot(target)
                return
            document = self._page().document(self._charts())
        with atomic_path(target) as scratch:
            scratch.write_text(document, "utf-8")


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
