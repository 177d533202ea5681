"""What cells look like, and the one rule that gives a column its type."""

import re
from collections.abc import Sequence

import polars as pl

from netsample.data.meanings import FAILED_FORMULA as FAILED_FORMULA
from netsample.data.meanings import GAP as GAP
from netsample.data.meanings import NUMBER as NUMBER

Rows = Sequence[Sequence[str]]
MANY_ROWS = 10
"""Enough rows for a pattern in all of them to be no accident."""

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


def _have_one_spelling(numbers: pl.Series) -> bool:
    """Writers differ on when a float takes an exponent, and on how to spell infinity."""
    if numbers.dtype.is_integer():
        return True
    return bool(((numbers == 0) | numbers.abs().is_between(1e-4, 1e16, closed="left")).all())


def column_of(rows: Rows, position: int) -> list[str]:
    """One cell of each row, which is empty where the row is too short."""
    return [row[position] if position < len(row) else "" for row in rows]


def are_distinct(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells)


def are_numeric(cells: Sequence[str]) -> bool:
    """Whether there are numbers, and otherwise only gaps."""
    given = {cell for cell in set(cells) if not GAP.fullmatch(cell)}
    return bool(given) and all(map(NUMBER.fullmatch, given))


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
