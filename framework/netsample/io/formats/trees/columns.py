"""The attribute values of a document that is read as a stream."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from netsample.io.formats.trees.attributes import Given
from netsample.io.text.fields import Fields

_SCHEMA = {"row": pl.Int64, "text": pl.String, "line": pl.Int64}


@dataclass
class Column:
    """The values that nodes, or edges, state for one attribute."""

    name: str
    kind: str
    dynamic: bool = False
    wanted: bool = True
    default: tuple[str, int] | None = None
    """Its text and its line."""
    stated: list[tuple[int, str, int]] = field(default_factory=list)
    """The row, text and line of each value that is not packed yet."""
    _packed: list[pl.DataFrame] = field(default_factory=list)

    def pack(self) -> None:
        if self.stated and self.wanted:
            self._packed.append(pl.DataFrame(self.stated, _SCHEMA, orient="row"))
        self.stated.clear()

    def defaults(self, count: int) -> Iterator[Given]:
        if self.default and self.wanted:
            text, line = self.default
            values = Fields.of(pl.repeat(text, count, eager=True), np.full(count, line))
            yield Given(self.name, self.kind, np.arange(count), values)

    def values(self) -> Iterator[Given]:
        if self._packed:
            stated = pl.concat(self._packed)
            if not (self.default and self.kind == "string"):  # then an empty value is a gap
                stated = stated.filter(pl.col("text") != "")
            values = Fields.of(stated["text"], stated["line"].to_numpy())
            yield Given(self.name, self.kind, stated["row"].to_numpy(), values, self.dynamic)


class AttributeColumns(dict[object, Column]):
    """The columns of the nodes or of the edges, by key. One that is not declared holds text."""

    def __missing__(self, key: object) -> Column:
        return self.setdefault(key, Column(str(key), "string"))

    def declare(self, key: object, column: Column) -> Column:
        """Values may come before their declaration, and are then kept."""
        if (early := self.get(key)) is not None:
            column.stated, column._packed = early.stated, early._packed
        self[key] = column
        return column

    def pack(self) -> None:
        for column in self.values():
            column.pack()

    def given(self, count: int) -> Iterator[Given]:
        """For ``count`` rows: the defaults, and then the values that override them."""
        for column in self.values():
            yield from column.defaults(count)
        for column in self.values():
            yield from column.values()
