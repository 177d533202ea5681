"""One part of a result, which every output shows."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from netsample.interfaces.chart import Chart

if TYPE_CHECKING:
    import polars

BRIEF_ROWS = 12
"""The most rows that a table has without ``--details``."""


@dataclass(frozen=True)
class Table:
    """Rows for a reader, in the terminal, a notebook or the report. Empty columns are left out."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    title: str = ""
    legend: Sequence[str] = ()
    """Lines under it that explain its columns and marks."""

    def cut(self, most: int = BRIEF_ROWS) -> Table:
        """Its first rows, with a line that counts the others."""
        if len(self.rows) <= most:
            return self
        legend = [f"And {len(self.rows) - most + 1:,} more rows.", *self.legend]
        return Table(self.header, self.rows[: most - 1], self.title, legend)


class Section(ABC):
    """One part of a result. A subclass sets ``key`` and writes ``frame``.

    The terminal, ``--json``, ``--out``, notebooks and the report each show all of
    ``result.sections``. A metric or an estimator adds its own from its method ``sections``.
    """

    key: str
    """Its name in ``--json`` and ``to_frame``, and of its CSV file, such as ``"bridges"``."""

    @property
    def title(self) -> str:
        """Its heading. The default is made from ``key``."""
        return self.key.replace("-", " ").capitalize()

    @property
    def is_detail(self) -> bool:
        """Whether the terminal and notebooks leave it to ``--details``."""
        return False

    @abstractmethod
    def frame(self) -> polars.DataFrame:
        """All its figures, with a number or a text in each cell."""

    def sentences(self) -> Sequence[str]:
        """What it found, the most important first. A result opens with its first sections'."""
        return ()

    def remarks(self) -> Sequence[str]:
        """Further sentences, which never open a result."""
        return ()

    def tables(self, details: bool) -> Iterable[Table]:
        """What a reader sees. The default is the frame or, without ``details``, its first rows."""
        frame = self.frame()
        table = Table(frame.columns, frame.rows())
        return [table if details else table.cut()]

    def charts(self) -> Iterable[Chart]:
        """Its figures, for the report and ``plot``."""
        return ()

    def to_dict(self) -> dict[str, Any]:
        """Its keys in ``--json``. The default is the frame's rows, under ``key``."""
        return {self.key: json.loads(self.frame().write_json())}

    def __repr__(self) -> str:
        return f"<Section {self.key!r}: {self.title}>"
