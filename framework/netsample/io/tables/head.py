"""A table's headings and first rows, from a file, a frame or a database alike."""

import re
from collections.abc import Sequence
from itertools import compress
from shlex import quote

from netsample.io.tables import headings
from netsample.io.tables.cells import Rows, column_of, gaps
from netsample.io.tables.readings import Offer, shown
from netsample.io.text.fields import Fields

HEAD_ROWS, HEAD_CELLS = 1000, 20_000
"""Decisions about a table rest on its first rows, up to this many rows and cells."""


class Head:
    """The first rows as text. ``head[c]`` is a column of them, counted from 0.

    ``index`` has the rows' labels where a frame keeps them outside its columns. The table is
    ``ordered`` if its format says that each row begins with an edge's ends.
    """

    def __init__(
        self, names: Sequence[str], rows: Rows, index: Sequence[str] = (), *, ordered: bool = False
    ) -> None:
        self.names, self.rows, self.index, self.ordered = names, rows, index, ordered
        self.width = max(len(names), *map(len, rows), 0)
        self.is_named = bool(names) and not headings.are_numbers([name for name in names if name])

    def __getitem__(self, column: int) -> list[str]:
        return column_of(self.rows, column)

    def name(self, column: int) -> str:
        return self.names[column] if column < len(self.names) else ""

    def find(self, wanted: str) -> int:
        """The column that the user gave by name or by number."""
        return headings.column_called(self.names, wanted, self.width)

    def label(self, column: int) -> str:
        """What a note calls a column."""
        return f"column {self.name(column)!r}" if self.name(column) else f"column {column + 1}"

    def option(self, column: int) -> str:
        """What to type for a column: its name, unless that could be misread."""
        name = self.name(column)
        is_plain = re.fullmatch(r"\w[^,]*", name) and name.isprintable() and ".." not in name
        is_own = self.names.count(name) == 1 and name not in ("auto", "none")
        return quote(name) if is_plain and is_own else str(column + 1)

    def span(self, columns: list[int]) -> str:
        """What to type for several columns."""
        if columns == list(range(columns[0], columns[-1] + 1)):
            return f"{self.option(columns[0])}..{self.option(columns[-1])}"
        return ",".join(map(self.option, columns))

    def edges_between(self, source: int, target: int, *, may_skip: bool = True) -> Offer:
        """The reading in which these columns are the ends, with its first edges as examples."""
        incomplete = gaps(Fields.of(self[source])) | gaps(Fields.of(self[target]))
        pairs = compress(zip(self[source], self[target], strict=True), ~incomplete)
        examples = list(dict.fromkeys(f"{shown(u)} - {shown(v)}" for u, v in pairs))[:2]
        options = f"--source {self.option(source)} --target {self.option(target)}"
        if may_skip and incomplete.any():
            options += " --skip-incomplete"
        return Offer(f"edges such as {' and '.join(examples)}" if examples else "edges", options)

    def __str__(self) -> str:
        """The top left corner, in aligned columns."""
        rows = [self.names, *self.rows[:3]] if self.names else self.rows[:3]
        columns = [list(map(shown, column_of(rows, c))) for c in range(min(self.width, 8))]
        columns += [["…"] * len(rows)] if self.width > 8 else []
        padded = ([cell.ljust(max(map(len, cells))) for cell in cells] for cells in columns)
        return "\n".join("  ".join(["", *row]).rstrip() for row in zip(*padded, strict=True))
