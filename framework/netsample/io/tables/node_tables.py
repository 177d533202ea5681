"""Tables with a row for each node or draw, from a file or from Python."""

from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from netsample.data import meanings
from netsample.data.arrays import NodeArray
from netsample.data.graph import Graph
from netsample.errors import InputError
from netsample.io.spellings import normalized
from netsample.io.tables import formulas, headings
from netsample.io.tables.cells import GAP, ends_in_a_total
from netsample.io.tables.table import open_table
from netsample.io.text.fields import Fields
from netsample.runtime.journal import journal, note

MOST_SLIPS = 0.05
"""If one cell of a column, or up to this share, is no number, that is taken for a typing error."""


class NodeTable(NamedTuple):
    """The columns of a table as text, by name. Without a header, the names are "1", "2", ..."""

    ids: list[str]
    columns: dict[str, list[str]]

    def find_in(self, graph: Graph) -> NodeArray:
        """The position in ``graph`` of each row's node, or -1 where it has none so spelt."""
        ids = Fields.of(self.ids)
        if graph.ids.dtype != object:
            return graph.find(Fields.of(normalized(ids.text)).integers())
        names = list(map(str, graph.ids.tolist()))
        exact = dict(zip(names, range(len(names)), strict=True))
        if set(self.ids) <= exact.keys():
            return np.array([exact[text] for text in self.ids], np.int32)
        alike = dict(zip(normalized(Fields.of(names).text), range(len(names)), strict=True))
        pairs = zip(self.ids, normalized(ids.text), strict=True)
        return np.array([exact.get(text, alike.get(plain, -1)) for text, plain in pairs], np.int32)


def read_table(given: Any, **options: Any) -> pl.DataFrame:
    """A file, a workbook or a data frame as a polars frame of text, in which a blank is ``""``.

    ``options`` are a file's ``encoding``, ``separator``, ``header`` and ``sheet``. Without a
    header, the columns are named "1", "2" and so on. A last row of totals is refused.
    """
    if isinstance(given, str | PathLike):
        with open_table(given, **options) as table:
            names = table.names or [str(number + 1) for number in range(table.width)]
            for block in (blocks := list(table.blocks())):
                table.check_width(block)
        parts = ([block.column(c).text for block in blocks] for c in range(len(names)))
        columns = [formulas.unguarded(pl.concat(column)) for column in parts]
    elif hasattr(given, "columns"):
        names = list(map(str, given.columns))
        columns = [Fields.of(_texts(given[name].to_list())).text for name in given.columns]
        if hasattr(given, "iloc"):
            names, columns = ["", *names], [Fields.of(_texts(given.index)).text, *columns]
    else:
        raise InputError(
            f"A {type(given).__name__} is no table of nodes. Give a file, a data frame, or a "
            'mapping such as {"age": {"ann": 31, "bob": 45}}.'
        )
    for column in columns[0], columns[headings.key_column(names)]:
        if ends_in_a_total(last := column.tail(2).to_list()):
            raise InputError(
                f"The table's last row, {last[-1]!r}, looks like a summary of the others. "
                "Delete it or, if that is a node's name, move it up."
            )
    return pl.DataFrame(dict(zip(headings.made_distinct(names), columns, strict=True)))


def node_table(given: Any, encoding: str | None = None) -> NodeTable:
    """What ``read_table`` takes, or a mapping from each column's name to its ``{id: value}``.

    The ids are in the column called ``id``, ``node`` or ``name``, or else in the first.
    """
    if isinstance(given, Mapping) and all(isinstance(each, Mapping) for each in given.values()):
        if empty := [name for name, values in given.items() if not any(_texts(values.values()))]:
            raise InputError(f"The attribute {empty[0]!r} has no values. Give some, by node.")
        ids = list({node: None for each in given.values() for node in each})
        return NodeTable(_texts(ids), {str(k): _texts(map(v.get, ids)) for k, v in given.items()})
    columns = read_table(given, encoding=encoding).to_dict(as_series=False)
    first, key = next(iter(columns)), list(columns)[headings.key_column(list(columns))]
    ids = columns.pop(key)
    if headings.is_row_name(first):
        columns.pop(first, None)
    return NodeTable(ids, columns)


def holds_a_survey(source: Any, read: Mapping[str, Any]) -> bool:
    """Whether a file or a frame, given these reading options, has a row for each respondent."""
    names = [str(name) for name in getattr(source, "columns", ())]
    if isinstance(source, str | PathLike):
        options = {key: read.get(key) for key in ("encoding", "separator", "sheet")}
        # What cannot be read is left for the reader of graphs to report.
        with suppress(InputError, OSError), journal(quiet=True):
            if Path(source).expanduser().is_file():
                with open_table(source, header=True, **options) as table:
                    names = table.names
    return headings.is_survey(names) and not read.keys() & {"source", "target"}


def typed(name: str, texts: list[str]) -> NDArray[Any]:
    """Convert a column of text to floats, with NaN for gaps, or else to objects, with ``None``.

    ``name`` is for messages. Decimal commas, marks between thousands and the usual marks for a gap
    are understood. Codes such as 02134 stay text, and so does a column with both 1.10 and 1.1.
    A stray word among numbers is an ``InputError``.
    """
    column = Fields.of(labels(texts)).text.replace("", None)
    if (plain := meanings.quantities(column)) is not None:
        numbers = plain.cast(pl.Float64)
        if numbers.n_unique() == plain.n_unique() or (numbers % 1 == 0).all():
            return numbers.to_numpy(writable=True)
        return plain.to_numpy()
    if not column.count():
        return np.full(len(texts), np.nan)
    if not meanings.are_codes(column):
        _check_numbers(name, column)
    return column.to_numpy()


def _check_numbers(name: str, column: pl.Series) -> None:
    """Refuse a column that is meant to hold numbers, and cannot be read so."""
    words = (
        ~meanings.numerals(column) & ~meanings.matches(column, f"(?i){GAP.pattern}")
    ).arg_true()
    if meanings.are_numerals(column):
        cell = column.filter(column.str.contains(",")).sort()[0]
        raise InputError(
            f"The comma in {cell!r}, in the column {name!r}, may mark thousands or decimals. "
            "Write numbers without it."
        )
    if 0 < len(words) < meanings.numerals(column).sum():
        row = words[0]
        cause = f"Row {row + 1:,} has {column[row]!r} in the column {name!r}, among numbers."
        if len(words) <= max(1, MOST_SLIPS * column.count()):
            raise InputError(f"{cause} Give a number there, or leave the cell blank.")
        note(f"{cause} So that column is read as categories.")


def labels(texts: list[str]) -> list[str | None]:
    """A column as text with ``None`` gaps, in which what looks alike is spelt alike."""
    return meanings.without_gaps(normalized(Fields.of(texts).text).str.strip_chars()).to_list()


def _texts(values: Any) -> list[str]:
    """Values as a file would hold them. Data frames turn integers with gaps into floats."""
    return [
        ""
        if value is None or str(value) in ("nan", "<NA>")
        else str(int(value) if isinstance(value, float) and value.is_integer() else value)
        for value in values
    ]
