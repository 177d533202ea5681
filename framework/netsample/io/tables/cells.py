"""What a single cell looks like."""

import re
from collections.abc import Sequence

Rows = Sequence[Sequence[str]]
MANY_ROWS = 10
"""Enough rows for a pattern in all of them to be no accident."""

NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?")
FAILED_FORMULA = re.compile(r"#N/A|#[A-Z/0]+[!?]")
"""What a spreadsheet shows in place of a value, such as #DIV/0!."""
GAP_AMONG_WORDS = re.compile(rf"|NA|N/A|n/a|<NA>|NaN|nan|NULL|{FAILED_FORMULA.pattern}")
"""Missing values as programs write them. In a column of words, "none" or "-" may be a value."""
GAP = re.compile(rf"{GAP_AMONG_WORDS.pattern}|none|-+|\.|\?", re.IGNORECASE)
TOTAL = re.compile(r"(grand |row |column )?(totals?|sum|mean|average):?", re.IGNORECASE)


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
