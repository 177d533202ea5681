"""The options that overrule each decision about a table."""

from typing import Any, Literal, NamedTuple

from pydantic import field_validator

from netsample.io.file_format import EdgeSource, FileFormat, MaybeTwoMode


class Asked(NamedTuple):
    """The options that bear on what a table holds. The defaults suit a source of edges alone."""

    source: str | None
    target: str | None
    weight: str
    matrix: bool | None = False
    neighbors: str | None = None
    two_mode: bool | None = None
    skip_incomplete: bool | None = None
    """``None`` if the source has no such option."""


class EdgeColumns(EdgeSource):
    """The options of every source whose edges are rows."""

    source: str | None = None
    """The column of each edge's first end, by name or by number from 1."""
    target: str | None = None
    """The column of each edge's second end."""

    @field_validator("source", "target", mode="before")
    @classmethod
    def _column_as_text(cls, value: Any) -> Any:
        return str(value) if isinstance(value, int) else value


class Shape(EdgeColumns, MaybeTwoMode):
    """The options of a table that may hold an edge in each row, a matrix, or lists."""

    matrix: bool | None = None
    """Whether the table is a matrix. Default: only if it plainly is."""
    neighbors: str | None = None
    """The columns that list the neighbours of each row's source, as in a,b,c or a..c. A single
    column may list several in each cell."""
    skip_incomplete: bool = False
    """Skip the rows in which an end or the weight is missing."""

    @property
    def asked(self) -> Asked:
        return Asked(*(getattr(self, option) for option in Asked._fields))

    @field_validator("neighbors", mode="before")
    @classmethod
    def _with_commas(cls, value: Any) -> Any:
        return ",".join(map(str, value)) if isinstance(value, list | tuple) else value


class TableOptions(Shape, FileFormat):
    """The options of a table of text."""

    separator: str | None = None
    """One character, ``::``, or tab, comma, semicolon, pipe or space."""
    quotes: bool | None = None
    """Whether a field may be enclosed in quotes. Default: unless a table with tabs shows not."""
    header: bool | None = None
    """Whether the first row names the columns."""
    decimal: Literal[".", ","] | None = None
    """The weights' decimal mark. Given this, the other mark may group thousands."""
    as_typed: bool = False
    """Take ids such as n/a or 7.0 for names, even where the other ids are integers."""
