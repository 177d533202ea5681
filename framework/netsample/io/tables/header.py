"""Whether a table's first row names its columns."""

import re

from netsample.io.tables import headings
from netsample.io.tables.cells import (
    GAP,
    MANY_ROWS,
    NUMBER,
    are_dates,
    are_distinct,
    are_numeric,
    column_of,
)


def is_standard(cells: list[str]) -> bool:
    """Whether the row has both source and target."""
    return {"source", "target"} <= set(map(headings.plain, cells))


def is_header(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a row names the columns. In doubt it does not, so that no edge is lost."""
    if below and headings.are_numbers(cells):
        return _is_from_pandas(cells, below)
    if len(cells) < 2 or (cells[0] and any(NUMBER.fullmatch(c.lstrip("'")) for c in cells[:2])):
        return False
    if is_standard(cells):
        return True
    if not cells[0] and (not below or any(column_of(below, 0))):
        return _heads_row_names(cells[1:], below)
    ids = {cell for row in below if row != cells for cell in row[:2] if cell}
    if ids.intersection(cells[:2]):
        return False
    if headings.named_ends(cells) or any(map(headings.is_node, cells[:2])):
        return True
    has_an_end = len(cells) > 2 and {"source", "target"} & set(map(headings.plain, cells))
    if has_an_end or headings.are_kinds(cells[:2]):
        return True
    if any(NUMBER.fullmatch(cell) or GAP.fullmatch(cell) for cell in cells if cell):
        return False
    if ends := headings.numbered_ends(cells):
        stem = cells[ends[0]][:-1]
        alike = re.compile(re.escape(stem) + r"(\d+|\w)")
        if not any(map(alike.fullmatch, ids)) and (below or len(stem) > 1):
            return True
    if "".join(cells[:2]).lower() in ("uv", "ij", "xy", "ab") and min(map(len, ids), default=0) > 1:
        return True
    if not below or len(cells) != len(below[0]):
        return False
    columns = [(cell, column_of(below, c)) for c, cell in enumerate(cells)]
    if has_numbers(below) or any(cell.isalpha() and are_dates(rest) for cell, rest in columns):
        return True
    return all(_is_unlike(*column) for column in columns[:2])


def has_numbers(rows: list[list[str]], first: int = 0) -> bool:
    """Whether some column, from the ``first`` on, holds numbers."""
    return any(are_numeric(column_of(rows, c)) for c in range(first, max(map(len, rows))))


def _is_unlike(cell: str, column: list[str]) -> bool:
    """Whether it is words, and alone in its column in having or in lacking a capital or a digit.

    In a long column, a space counts too.
    """
    marks = [str.isdigit, str.isupper, *([str.isspace] if len(column) >= MANY_ROWS else [])]
    return re.sub("[ _]", "", cell).isalpha() and any(
        all(any(map(mark, other)) != any(map(mark, cell)) for other in column) for mark in marks
    )


def _heads_row_names(names: list[str], below: list[list[str]]) -> bool:
    """Whether a row with an empty first cell is a header over row names, and not a broken edge."""
    if not below or names == ["0"] or headings.are_numbers(names) or headings.ends(names):
        return True
    labels = column_of(below, 0)
    if not any(map(NUMBER.fullmatch, names)):
        unseen = names[0] not in {*labels, *column_of(below, 1)}
        return has_numbers(below, 1) or (unseen and are_distinct(labels))
    alike = set(labels) == set(names) or (
        not are_numeric(labels) and are_numeric(column_of(below, 1))
    )
    return len(names) > 1 and are_distinct(labels) and alike


def _is_from_pandas(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a first row of 0, 1 and so on is surely pandas's header for unnamed columns.

    It is if the rows below have text ids or a column without whole numbers, or the next row repeats
    it.
    """
    if not any(NUMBER.fullmatch(cell) for row in below for cell in row[:2]):
        return True
    if any(len(row) != len(cells) for row in below) or len(below) < MANY_ROWS:
        return False
    others = list(zip(*below, strict=True))[2:]
    return below[0][:2] == cells[:2] or any(not any(map(str.isdecimal, c)) for c in others)
