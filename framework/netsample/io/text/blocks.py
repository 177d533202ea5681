"""A run of rows, split into fields."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from netsample.data.arrays import BoolArray, Bytes, IntArray, unrolled
from netsample.io.text.fields import Fields, Selection


@dataclass(frozen=True)
class Block:
    """Some rows of a file, split into fields.

    Row ``r`` stands on line ``lines[r]``, begins with the byte ``marks[r]`` and has ``widths[r]``
    fields, not counting empty ones at its end. Its field ``c`` is ``cells[first[r] + c]``.
    """

    cells: pl.Series
    first: IntArray
    widths: IntArray
    lines: IntArray
    marks: Bytes

    def __len__(self) -> int:
        return len(self.first)

    def take(self, which: Selection) -> Block:
        """Some of the rows, in their order."""
        rows = {name: getattr(self, name)[which] for name in ("first", "widths", "lines", "marks")}
        return replace(self, **rows)

    def without(self, unwanted: BoolArray) -> Block:
        """The other rows."""
        return self.take(~unwanted) if unwanted.any() else self

    def begins_with(self, marks: str) -> BoolArray:
        """Which rows begin with one of these characters, outside quotes."""
        return np.logical_or.reduce([self.marks == mark for mark in marks.encode()])  # type: ignore[no-any-return]

    def column(self, position: int) -> Fields:
        """One field of each row, which is empty where the row is too short."""
        if (short := self.widths <= position).any():
            places = pl.Series(self.first + position).scatter(np.flatnonzero(short), None)
            return Fields.of(self.cells.gather(places), self.lines)
        return Fields(self.cells[self.first + position], self.lines)

    def columns_from(self, position: int) -> tuple[Fields, IntArray, IntArray]:
        """Every field from ``position`` on, with its row and how far past ``position`` it is."""
        row, past = unrolled(np.maximum(self.widths - position, 0))
        cells = self.cells.gather(self.first[row] + position + past)
        return Fields(cells, self.lines[row]), row, past

    def texts(self) -> list[list[str]]:
        """Each row's fields."""
        cells = self.columns_from(0)[0].texts()
        ends = np.cumsum(self.widths).tolist()
        return [cells[start:end] for start, end in zip([0, *ends], ends, strict=False)]
