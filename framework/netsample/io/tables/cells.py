"""What cells look like, and the one rule that gives a column its type."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from netsample.data import meanings
from netsample.data.arrays import BoolArray
from netsample.data.meanings import FAILED_FORMULA as FAILED_FORMULA
from netsample.data.meanings import GAP as GAP
from netsample.data.meanings import NUMBER as NUMBER
from netsample.data.meanings import without_gaps
from netsample.data.values import as_objects
from netsample.io.text.fields import Fields

Rows = Sequence[Sequence[str]]
MANY_ROWS = 10
"""Enough rows for a pattern in all of them to be no accident."""

_DATE = re.compile(r"\d{4}[-/]\d\d[-/]\d\d.*|\d\d?[/.]\d\d?[/.]\d{4}.*|\d\d?:\d\d.*")
TOTAL = re.compile(r"(grand |row |column )?(totals?|sum|mean|average):?", re.IGNORECASE)


def as_written(texts: pl.Series) -> pl.Series:
    """A column as numbers if each cell would be written back the same, and otherwise as text.

    An empty cell becomes null. Nothing is lost, so a file's blocks may be typed one by one.

    >>> [as_written(pl.Series(["2", "", last])).to_list() for last in ("7", "007", "1.10")]
    [[2, None, 7], ['2', None, '007'], ['2', None, '1.10']]
    """
    texts = texts.replace("", None)
    for kind in pl.Int64, pl.Float64:
        numbers = texts.cast(kind, strict=False)
        if numbers.cast(pl.String).equals(texts) and _have_one_spelling(numbers):
            return numbers
    return texts


def node_values(texts: pl.Series) -> NDArray[Any]:
    """A column of a node table as an attribute, typed by ``as_written``.

    A mark such as NA is a gap among numbers. Among words it may be a value, and so it stays.
    """
    if (column := as_written(texts)).dtype == pl.String:
        distinct = column.drop_nulls().unique()
        known = meanings.without_gaps(distinct).drop_nulls()
        if not meanings.are_numerals(known):
            return as_objects(column)
        column = as_written(column.set(~column.is_in(known.implode()).fill_null(True), None))
    if column.dtype == pl.String:
        return _integers_and_floats(column)
    if column.dtype == pl.Int64 and column.has_nulls():  # as floats, 7 would be written as 7.0
        return np.array(column.to_list(), object)
    return column.to_numpy(writable=True)


def _integers_and_floats(texts: pl.Series) -> NDArray[Any]:
    """R and spreadsheets write 2 beside 2.5. Each reads back if it keeps a type of its own."""
    has_point = texts.str.contains(".", literal=True).fill_null(False)
    integers, floats = as_written(texts.filter(~has_point)), as_written(texts.filter(has_point))
    if pl.String in (integers.dtype, floats.dtype) or (floats % 1 == 0).any():
        return as_objects(texts)
    values = np.empty(len(texts), object)
    values[~has_point.to_numpy()] = integers.to_list()
    values[has_point.to_numpy()] = floats.to_list()
    return values


def _have_one_spelling(numbers: pl.Series) -> bool:
    """Writers differ on when a float takes an exponent, and on how to spell infinity."""
    if numbers.dtype.is_integer():
        return True
    return bool(((numbers == 0) | numbers.abs().is_between(1e-4, 1e16, closed="left")).all())


def column_of(rows: Rows, position: int) -> list[str]:
    """One cell of each row, which is empty where the row is too short."""
    return [row[position] if position < len(row) else "" for row in rows]


def gaps(cells: Fields, among: Sequence[str] = ()) -> BoolArray:
    """Which cells are empty or hold a mark such as NA, judged ``among`` more of their column."""
    column = pl.concat([Fields.of(among).text, cells.text])
    return without_gaps(column).is_null().to_numpy()[len(among) :]


def are_distinct(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells)


def are_numeric(cells: Sequence[str]) -> bool:
    """Whether there are numbers, and otherwise only gaps."""
    given = {cell for cell in set(cells) if not GAP.fullmatch(cell)}
    return bool(given) and all(map(NUMBER.fullmatch, given))


def are_dates(cells: Sequence[str]) -> bool:
    return all(map(_DATE.fullmatch, cells))


def is_counting(rows: Rows, position: int = 0) -> bool:
    """Whether a column goes up by one from row to row."""
    cells = column_of(rows, position)
    start = int(cells[0]) if len(cells) > 1 and re.fullmatch(r"\d{1,9}", cells[0]) else None
    return start is not None and cells == [str(start + step) for step in range(len(cells))]


def ends_in_a_total(labels: Sequence[str]) -> bool:
    """Whether the last label is a word like Total. In a list of lower-case words it is a name."""
    if len(labels) < 2 or not TOTAL.fullmatch(last := labels[-1]):
        return False
    return not (last.islower() and labels[-2].isalpha())
