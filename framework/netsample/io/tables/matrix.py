"""Whether a table is a matrix, and which nodes its rows and columns stand for."""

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
from netsample.io.tables.ends import edges_between
from netsample.io.tables.readings import Reading, ambiguous
from netsample.runtime.journal import note

NO_EDGE = re.compile(rf"{GAP.pattern}|0+([.,]0*)?|false", re.IGNORECASE)
ONE = re.compile(r"1([.,]0*)?|true", re.IGNORECASE)


class Layout(NamedTuple):
    across: Sequence[str] | None
    """The columns' labels, if the first row holds them."""
    labelled: bool
    """Whether each row begins with its label."""


def layout_of(
    header: Sequence[str], sample: Rows, *, surely: bool = False, two_mode: bool | None = None
) -> Layout | None:
    """How a matrix is labelled, or ``None`` if these first rows are no matrix."""
    top, *rows = [header, *sample] if header else sample
    if across := _labels_of_both(top, rows):
        return Layout(across, True)
    if not surely and (headings.named_ends(header) or headings.is_survey(header)):
        return None
    headed = bool(rows) and (bool(header) or not top[0] or not _are_entries([top[1:]]))
    rows = rows if headed else [top, *rows]
    width = max(map(len, [top, *rows]))
    cornered = headed and (not top[0] or len(top) < width)
    labelled = cornered or _begin_with_labels(rows, top[0] if headed else None)
    layout = Layout(top[len(top) - width + labelled :] if headed else None, labelled)
    if surely:
        return layout
    firsts, body, size = column_of(rows, 0), [row[labelled:] for row in rows], width - labelled
    if size < 2 or not _are_entries(body) or (labelled and not are_distinct(firsts)):
        return None
    if not headed and size > 5 and len(rows) == size + 1 and headings.are_numbers(top):
        raise InputError("it looks like a matrix below its columns' numbers. Add --header.")
    worded = not _are_entries([firsts])
    fewest_columns, fewest_rows = 2 if worded and cornered else 3, 2 if labelled else 3
    if _is_binary(body) and size >= fewest_columns and len(rows) >= fewest_rows:
        return layout
    # A few edges with a weight and a time are square too, but have no zeros on the diagonal.
    square = len(rows) == size > 2 and (size > 5 or is_hollow(body)) and not (headed and labelled)
    if square or (size > 50 and len(rows) >= 5):
        return layout
    if worded:
        doubtful = size > 3 or (cornered and (size > 2 or not headings.ends(top)))
    else:
        doubtful = _may_be_entries(body, size, headed=headed, two_mode=bool(two_mode))
    if doubtful and not (worded and two_mode):
        edges = edges_between(header, sample, int(cornered), cornered + 1)
        raise matrix_or_edges(edges, "--two-mode" if worded else "--matrix --two-mode")
    return layout if doubtful else None


def matrix_or_edges(edges: Reading, options: str = "--matrix --two-mode") -> InputError:
    """The refusal that offers both readings."""
    doubt = "it may be a matrix, with other nodes in its rows than in its columns"
    return ambiguous(doubt, Reading("such a matrix", options), edges)


def _begin_with_labels(rows: Rows, heading: str | None) -> bool:
    """Whether the first column, under this heading or none, holds no entries of the matrix."""
    if not _are_entries([firsts := column_of(rows, 0)]):
        return True
    if _is_binary([firsts]) or not are_distinct(firsts):
        return False
    if heading is None:
        return len(rows) > 4 and len(rows[0]) > 5 and is_counting(rows)
    return headings.are_kinds([heading]) or _is_binary(rows, 1)


def _may_be_entries(rows: Rows, size: int, *, headed: bool, two_mode: bool) -> bool:
    """Whether rows of numbers are too wide, too empty or too fractional to pass for edges."""
    empty = 1 - sum(not NO_EDGE.fullmatch(c) for row in rows for c in row) / (size * len(rows))
    fractions = any("." in cell.strip("0.") for cell in column_of(rows, 0))
    if size > 5 and (empty > 1 / 3 or (fractions and not headed)):
        return True
    return not headed and (size > 8 or (two_mode and size > 2 and (size > 5 or empty > 1 / 4)))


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


def is_hollow(rows: Rows) -> bool:
    """Whether the diagonal is empty."""
    return all(NO_EDGE.fullmatch("".join(row[i : i + 1])) for i, row in enumerate(rows))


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
        Reading("two kinds of node", "--two-mode"),
        Reading(f"one kind, with {len({*down, *across}):,} nodes", "--one-mode"),
    ]
    raise ambiguous(
        doubt + ", and may be cut short" * cut_short, *readings[:: 1 if numbered else -1]
    )


def _labels_of_both(top: Sequence[str], rows: Rows) -> Sequence[str]:
    """The columns' labels, if most rows begin with one. The corner cell may be absent."""
    if not rows or len(rows) > 2 * len(top):
        return []
    cornerless = bool(top[0]) and max(map(len, rows)) > len(top)
    across, down = top if cornerless else top[1:], column_of(rows, 0)
    body = [row[1:] for row in rows]
    unnamed = headings.are_numbers(across) or list(across[:2]) == ["V1", "V2"]
    if unnamed and not top[0] and len(across) < 4 and not is_hollow(body):
        return []  # a few edges from pandas or R
    if top[0] and not cornerless and _are_entries([top]):
        # The first row of a symmetric matrix equals its first column, so numbers must look like
        # ids.
        labels = len(across) > 3 and are_distinct(across) and all(map(str.isdecimal, across))
        return across if labels and down == list(across) else []
    shared = len(set(map(_key, down)) & set(map(_key, across)))
    if len(across) < (2 if cornerless or not top[0] else 3) or 2 * shared <= len(rows):
        return []
    numeric = sum(_are_entries([row]) for row in body)
    return across if 2 * numeric > len(rows) and (len(across) > 2 or len(rows) < 4) else []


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
    return all(NO_EDGE.fullmatch(cell) or ONE.fullmatch(cell) for cell in cells)


def _are_entries(rows: Rows) -> bool:
    cells = {cell for row in rows for cell in row}
    return all(NUMBER.fullmatch(c) or NO_EDGE.fullmatch(c) or ONE.fullmatch(c) for c in cells)
