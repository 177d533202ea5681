"""Whether a table is plainly a matrix, and which nodes its rows and columns stand for."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from netsample.errors import InputError
from netsample.io.tables import headings
from netsample.io.tables.cells import (
    GAP,
    NUMBER,
    Rows,
    are_distinct,
    column_of,
    ends_in_a_total,
    is_counting,
)
from netsample.io.tables.head import Head
from netsample.io.tables.readings import Offer, ambiguous
from netsample.io.tables.weights import YES
from netsample.runtime.journal import note

NO_EDGE = re.compile(rf"(?i){GAP.pattern}|0+([.,]0*)?|false|no")


class Grid(NamedTuple):
    across: Sequence[str] | None
    """The columns' labels, if the first row holds them."""
    label: int | None
    """The column of the rows' labels, or -1 for a frame's index."""
    entries: Sequence[int]
    """The columns of the entries."""


def as_asked(head: Head) -> Grid:
    """How a table is labelled, given that it is a matrix."""
    return with_same_labels(head) or _parts(head)[0]


def _layout(head: Head, across: Sequence[str] | None, labelled: bool) -> Grid:
    label = -1 if head.index else 0 if labelled else None
    first = int(label == 0)
    return Grid(across, label, range(first, first + len(across) if across else head.width))


def with_same_labels(head: Head) -> Grid | None:
    """The layout of a matrix most of whose rows begin with a column's label."""
    top, *rows = _all_rows(head)
    if not rows or len(rows) > 2 * len(top):
        return None
    cornerless = bool(top[0]) and max(map(len, rows)) > len(top)
    across, down = top if cornerless else top[1:], column_of(rows, 0)
    body, layout = [row[1:] for row in rows], _layout(head, across, True)
    unnamed = headings.are_numbers(across) or list(across[:2]) == ["V1", "V2"]
    if unnamed and not top[0] and len(across) < 4 and not _is_hollow(body):
        return None  # a few edges from pandas or R
    if top[0] and not cornerless and _are_entries([top]):
        # A symmetric matrix's first row is its first column, so these must look like ids.
        are_ids = len(across) > 3 and are_distinct(across) and all(map(str.isdecimal, across))
        return layout if are_ids and down == list(across) else None
    shared = len(set(map(_key, down)) & set(map(_key, across)))
    if len(across) < (2 if cornerless or not top[0] else 3) or 2 * shared <= len(rows):
        return None
    numeric = sum(_are_entries([row]) for row in body)
    return layout if 2 * numeric > len(rows) and (len(across) > 2 or len(rows) < 4) else None


def plain(head: Head, two_mode: bool | None) -> Grid | None:
    """The layout of a table of 0 and 1, of a square, or of labelled rows that are mostly 0."""
    layout, labels, body = _parts(head)
    size = max(map(len, body))
    if not _is_grid(labels, body):
        return None
    if not layout.across and size > 5 and len(body) == size + 1 and headings.are_numbers(body[0]):
        raise InputError("it looks like a matrix below its columns' numbers. Add --header.")
    if _is_binary(body) and (has_labels(head) or (size > 2 and len(body) > 2 - bool(labels))):
        return layout
    if has_labels(head):
        entries = sum(not NO_EDGE.fullmatch(cell) for row in body for cell in row)
        return layout if two_mode or (size > 3 and 2 * entries < size * len(body)) else None
    # A few edges with a weight and a time form a square too, so that alone is no evidence. And of
    # a large matrix, only the first rows are at hand.
    is_square = size > 2 and min(size, 5) <= len(body) <= size and not (layout.across and labels)
    is_likely = len(body) == size > 5 or _is_hollow(body) or _is_symmetric(body)
    return layout if is_square and is_likely else None


def has_labels(head: Head) -> bool:
    """Whether named rows hold only numbers, and too many of them for an edge and its weight."""
    layout, labels, body = _parts(head)
    is_cornered = bool(layout.across) and (bool(head.index) or not head.name(0))
    are_names = not _are_entries([labels]) or (is_cornered and not is_counting(_all_rows(head)[1:]))
    is_wide = max(map(len, body)) > (1 if is_cornered else 3)
    return bool(labels) and are_names and is_wide and _is_grid(labels, body)


def readings(head: Head) -> list[Offer]:
    """The matrix that a table may be."""
    _, labels, body = _parts(head)
    meaning, options = "a matrix with other nodes down than across", "--matrix --two-mode"
    if _is_grid(labels, body) and (head.width > 3 or has_labels(head)):
        return [Offer(meaning, options)]
    key = headings.key_column(head.names)
    marks = [c for c in range(key + 1, head.width) if any(head[c]) and _is_binary([head[c]])]
    if len(marks) < 3 or not (head.is_named and are_distinct(head[key])):
        return []
    columns = f"--source {head.option(key)} --neighbors {head.span(marks)}"
    return [Offer(f"{meaning}, in the columns of 0 and 1", f"{options} {columns}")]


def _all_rows(head: Head) -> Rows:
    """The rows with any headings above them, and any index before them."""
    if head.index:
        rows = zip(head.index, head.rows, strict=True)
        return [["", *head.names], *([label, *row] for label, row in rows)]
    return [head.names, *head.rows] if head.names else head.rows


def _parts(head: Head) -> tuple[Grid, list[str], Rows]:
    """A table taken for a matrix: its layout, any labels of its rows, and its entries."""
    top, *rows = table = _all_rows(head)
    headed = bool(rows) and (bool(head.names) or not top[0] or not _are_entries([top[1:]]))
    rows = rows if headed else list(table)
    width, firsts = max(map(len, table)), column_of(rows, 0)
    labelled = (headed and (not top[0] or len(top) < width)) or not _are_entries([firsts])
    if are_distinct(firsts) and all(map(str.isdecimal, firsts)) and not _is_binary([firsts]):
        by_shape = len(rows) != width if headed else width > 5 and is_counting(rows)
        labelled |= by_shape or (headed and _is_binary(rows, 1))
    layout = _layout(head, top[len(top) - width + labelled :] if headed else None, labelled)
    return layout, firsts if labelled else [], [row[labelled:] for row in rows]


def _is_grid(labels: list[str], body: Rows) -> bool:
    return max(map(len, body)) > 1 and are_distinct(labels) and _are_entries(body)


def nodes_of(
    down: list[str] | None, across: list[str] | None, shape: tuple[int, int], two_mode: bool | None
) -> tuple[list[str], list[str], bool]:
    """The ids of a whole matrix's rows and columns, and whether those are two kinds of node."""
    if shape[0] == shape[1] and not (two_mode and (down or across)):
        down, across = down or across, across or down
    labelled = bool(down or across)
    down, across = down or _numbers(shape[0]), across or _numbers(shape[1])
    for kind, labels in ("row", down), ("column", across):
        if not are_distinct(labels) or not all(labels):
            odd = next(label for label in labels if not label or labels.count(label) > 1)
            raise InputError(f"a matrix needs a label of its own for each {kind}, unlike {odd!r}.")
        if ends_in_a_total(labels):
            raise InputError(f"its last {kind}, {labels[-1]!r}, sums up the others. Delete it.")
    spelt = _spelt_as(down, across)
    shared = len(set(down) & set(spelt))
    if two_mode is None and not shared == len(down) == len(across):
        two_mode = _are_two_modes(down, spelt, shared, labelled)
    kind = "a two-mode" if two_mode else "an adjacency"
    note(f"Read {kind} matrix of {shape[0]:,} by {shape[1]:,}.")
    return down, across if two_mode else spelt, bool(two_mode)


def _is_hollow(rows: Rows) -> bool:
    """Whether the diagonal is empty."""
    return all(NO_EDGE.fullmatch("".join(row[i : i + 1])) for i, row in enumerate(rows))


def _is_symmetric(rows: Rows) -> bool:
    """Whether the square at the left is."""
    return all(column_of(rows, i) == list(row[: len(rows)]) for i, row in enumerate(rows))


def _are_two_modes(down: list[str], across: list[str], shared: int, labelled: bool) -> bool:
    """Whether rows and columns with different labels are two kinds of node. Refuses if unclear."""
    numbered = all(map(str.isdecimal, down)) and all(map(str.isdecimal, across))
    cut_short = down == across[: len(down)]
    if not shared or (not labelled and not cut_short):
        return True
    if not numbered and not cut_short and 2 * shared >= min(len(down), len(across)):
        return False
    doubt = f"it is a matrix of {len(down):,} rows and {len(across):,} columns"
    readings = [
        Offer("two kinds of node", "--two-mode"),
        Offer(f"one kind, with {len({*down, *across}):,} nodes", "--one-mode"),
    ]
    doubt += ", and may be cut short" if cut_short else ""
    raise ambiguous(doubt, *(readings if numbered else reversed(readings)))


def _spelt_as(down: list[str], across: list[str]) -> list[str]:
    """The columns' labels as the rows spell them."""
    if not all(are_distinct(list(map(_key, labels))) for labels in (down, across)):
        return across
    spellings = {_key(label): label for label in down}
    return [spellings.get(_key(label), label) for label in across]


def _key(label: str) -> str:
    """A label without the changes that R and spreadsheets make to headings, for matching."""
    label = re.sub(r"^[VX](?=\d+$)", "", unicodedata.normalize("NFC", label))
    return re.sub(r"[\W_]+", ".", label).casefold()


def _numbers(count: int) -> list[str]:
    return list(map(str, range(count)))


def _is_binary(rows: Rows, first: int = 0) -> bool:
    cells = {cell for row in rows for cell in row[first:]}
    return all(NO_EDGE.fullmatch(cell) or YES.fullmatch(cell) for cell in cells)


def _are_entries(rows: Rows) -> bool:
    cells = {cell for row in rows for cell in row}
    return all(NUMBER.fullmatch(c) or NO_EDGE.fullmatch(c) or YES.fullmatch(c) for c in cells)
