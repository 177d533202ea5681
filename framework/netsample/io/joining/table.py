"""A table of nodes, before it is known which column holds the ids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from netsample.data.arrays import IntArray
from netsample.data.attributes import attribute_array, is_gap
from netsample.data.meanings import are_numerals, numerals
from netsample.data.values import as_texts
from netsample.errors import InputError
from netsample.io.files import open_file, suffix_of
from netsample.io.joining.spellings import Spellings
from netsample.io.tables import formulas, headings, parquet
from netsample.io.tables.cells import ends_in_a_total, node_values
from netsample.io.tables.table import TextTable, open_table
from netsample.io.text.blocks import Block

FROM_PYTHON = "the table of nodes"


@dataclass(frozen=True)
class NodeTable:
    name: str
    """What messages call it."""
    text: pl.DataFrame
    """The cells, with null for a blank. Without a header, the columns are "1", "2" and so on."""
    headed: bool = True
    lines: IntArray | None = None
    """The line of each row, if it is from a file."""
    given: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    """The values behind the text, if it is from Python."""
    fixed_ids: str | None = None
    """The column of ids, if there can be no other."""
    _spellings: dict[str, Spellings] = field(default_factory=dict, init=False, repr=False)

    @property
    def names(self) -> list[str]:
        return self.text.columns

    @property
    def height(self) -> int:
        return self.text.height

    @property
    def usual_ids(self) -> str:
        """The column that the headings suggest for the ids."""
        return self.fixed_ids or self.names[headings.key_column(self.names)]

    def column_called(self, wanted: str) -> str:
        return self.names[headings.column_called(self.names, wanted, len(self.names))]

    def spellings(self, column: str) -> Spellings:
        if column not in self._spellings:
            self._spellings[column] = Spellings(self.text[column])
        return self._spellings[column]

    def is_counting(self, column: str) -> bool:
        """Whether a column counts the rows, from 0 or from 1."""
        numbers = self.text[column].cast(pl.Int64, strict=False)
        return numbers[0] in (0, 1) and bool(numbers.diff().slice(1).eq_missing(1).all())

    def values(self, column: str, rows: IntArray) -> NDArray[Any]:
        """A column's values in these rows, as they were given. The row -1 gives a gap."""
        if column not in self.given:
            return node_values(
                self.text[column].gather(pl.Series(rows).set(pl.Series(rows < 0), None))
            )
        values, kept = self.given[column][rows], np.flatnonzero(rows >= 0).astype(np.int32)
        if values.dtype.kind == "f":
            return np.where(rows >= 0, values, np.nan)
        if values.dtype != object and len(kept) == len(rows):
            return values
        return attribute_array(len(rows), kept, values[kept].tolist())

    def may_begin_with_a_header(self, ids: str, *, is_node: bool) -> bool:
        """Whether the first row, whose id may be a node's, reads like the names of the columns."""
        top, below = self.text.row(0), self.text.slice(1)
        if list(top) == list(map(str, range(len(top)))):  # pandas's header for unnamed columns
            return top[0] in below[ids] and below[ids].n_unique() == below.height
        if is_node or numerals(pl.Series(top, dtype=pl.String)).any():
            return False
        return not any(cell in column for cell, column in zip(top, below, strict=True) if cell)

    @property
    def first_row_as_names(self) -> list[str]:
        first, *others = (cell or "" for cell in self.text.row(0))
        return headings.made_distinct([first.lstrip("#%"), *others])

    def with_first_row_as_header(self) -> Self:
        names = self.first_row_as_names
        text = self.text.slice(1).rename(dict(zip(self.names, names, strict=True)))
        lines = None if self.lines is None else self.lines[1:]
        return replace(self, text=text, headed=True, lines=lines)

    def with_header_as_first_row(self) -> Self:
        columns = [
            pl.Series([each.name or None], dtype=pl.String).append(each) for each in self.text
        ]
        lines = None if self.lines is None else np.append(self.lines[0] - 1, self.lines)
        return replace(self, text=_frame([], columns), headed=False, lines=lines)


def node_table(given: Any, **options: Any) -> NodeTable:
    """From text, a workbook, Parquet, a frame, or a mapping from each name to its ``{id: value}``.

    ``options`` are a file's ``encoding``, ``separator``, ``header`` and ``sheet``.
    """
    if isinstance(given, str | PathLike) and suffix_of(given) == ".parquet":
        with open_file(given) as file:
            frame = parquet.with_index(file)
        return replace(node_table(frame), name=Path(given).name)
    if isinstance(given, str | PathLike):
        with open_table(given, **options) as table:
            return from_blocks(Path(given).name, table, list(table.blocks(keep_doubtful=True)))
    if isinstance(given, Mapping) and all(hasattr(each, "items") for each in given.values()):
        return _from_mappings({str(name): dict(each.items()) for name, each in given.items()})
    if not hasattr(given, "columns"):
        raise InputError(
            f"A {type(given).__name__} is no table of nodes. Give a file, a data frame, or a "
            'mapping such as {"age": {"ann": 31, "bob": 45}}.'
        )
    names = list(map(str, given.columns))
    if hasattr(given, "iloc"):
        index = given.index.name
        names.insert(0, "" if index is None else str(index))
        columns = [given.index, *(given.iloc[:, c] for c in range(given.shape[1]))]
    else:
        columns = [given[name] for name in given.columns]
    return _without_a_total(_from_arrays(names, list(map(_array, columns))))


def from_blocks(name: str, table: TextTable, blocks: list[Block]) -> NodeTable:
    """The rows of an open table."""
    if are_phrases(table):
        columns = [pl.Series([" ".join(row) for block in blocks for row in block.texts()])]
    else:
        for block in blocks:
            table.check_width(block)
        parts = ([block.column(c).text for block in blocks] for c in range(table.width))
        columns = [formulas.unguarded(pl.concat(column)).replace("", None) for column in parts]
    lines = np.concatenate([block.lines for block in blocks])
    names = table.names or _names_in(table.dialect.last_comment, len(columns))
    return _without_a_total(NodeTable(name, _frame(names, columns), bool(names), lines))


def _names_in(comment: str, width: int) -> list[str]:
    """The words of a comment such as ``# id kind``, if it has one for each column."""
    words = comment.replace(",", " ").split()
    return words if len(words) == width > 1 and headings.is_node(words[0]) else []


def are_phrases(table: TextTable) -> bool:
    """Whether each line is one label, and its spaces separate nothing, as in ``Mr. Hi``."""
    firsts = pl.Series([row[0] for row in table.sample])
    is_ragged = len(set(map(len, table.sample))) > 1 and not table.names
    repeats = 2 * firsts.n_unique() <= len(firsts) and not are_numerals(firsts)
    return table.dialect.separator == " " and is_ragged and repeats


def _frame(names: Sequence[str], columns: Sequence[pl.Series]) -> pl.DataFrame:
    names = names or [str(number + 1) for number in range(len(columns))]
    return pl.DataFrame(dict(zip(headings.made_distinct(names), columns, strict=True)))


def _without_a_total(table: NodeTable) -> NodeTable:
    if not table.height:
        raise InputError(f"There are no rows in {table.name}.")
    for column in table.names[0], table.usual_ids:
        if ends_in_a_total(last := table.text[column].tail(2).fill_null("").to_list()):
            raise InputError(
                f"The table's last row, {last[-1]!r}, looks like a summary of the others. "
                "Delete it or, if that is a node's name, move it up."
            )
    return table


def _from_mappings(columns: Mapping[str, Mapping[Any, Any]]) -> NodeTable:
    for name, values in columns.items():
        if all(map(is_gap, values.values())):
            raise InputError(f"The attribute {name!r} has no values. Give some, by node.")
    ids = list({node: None for each in columns.values() for node in each})
    arrays = [_objects([each.get(node) for node in ids]) for each in columns.values()]
    table = _from_arrays([*columns, "keys"], [*arrays, np.fromiter(ids, object, len(ids))])
    return replace(table, fixed_ids=table.names[-1])


def _from_arrays(names: list[str], arrays: list[NDArray[Any]]) -> NodeTable:
    text = _frame(names, list(map(as_texts, arrays)))
    return NodeTable(FROM_PYTHON, text, given=dict(zip(text.columns, arrays, strict=True)))


def _array(column: Any) -> NDArray[Any]:
    """A frame's column as an array. Integers with gaps stay integers, and do not become floats."""
    array = np.asarray(column)
    are_floats = array.dtype.kind == "f" and "float" in str(column.dtype).lower()
    is_plain = array.ndim == 1 and (array.dtype.kind in "bi" or are_floats)
    return array if is_plain else _objects(column.to_list())


def _objects(values: list[Any]) -> NDArray[Any]:
    """Numbers, truth values and text as they are, ``None`` for a gap, and the rest as text."""
    array = np.fromiter(values, object, len(values))
    if set(map(type, values)) <= {str, int, bool, type(None)}:
        return array
    for row, (value, text) in enumerate(zip(values, as_texts(array), strict=True)):
        plain = value.item() if isinstance(value, np.number | np.bool_) else value
        array[row] = plain if text is not None and isinstance(plain, int | float) else text
    return array
