"""Which columns of a table hold an edge's ends and its weight."""

import re
from collections.abc import Sequence
from shlex import quote
from typing import NamedTuple

from netsample.errors import InputError
from netsample.io.tables import headings
from netsample.io.tables.cells import (
    GAP,
    NUMBER,
    Rows,
    are_numeric,
    column_of,
    is_counting,
)
from netsample.io.tables.ends import column_option, refuse_other_ends
from netsample.io.tables.readings import Reading, ambiguous
from netsample.runtime.journal import note

# Seconds or finer since 1970, a date's digits, or a year.
_TIME = re.compile(r"\d{9,}(\.\d*)?|(19|20)\d\d([01]\d[0-3]\d)?")
_UNUSED = "Did not take {} as weights{}. --weight {} does."
_DOUBLE_COLONS = (
    "For fields with :: between them, add --separator : --source 1 --target 3. For the ratings of "
    "MovieLens, also add --weight 5 --two-mode."
)


class ChosenColumns(NamedTuple):
    """Where an edge's parts stand, counted from 0."""

    source: int
    target: int
    weight: int | None
    guessed: bool
    """Whether the weight column was chosen only for its position, with no heading to confirm it."""
    two_kinds: bool | None
    """Whether the ends' headings name two kinds of node, or ``None`` if only the rows can tell."""


def edge_columns(
    names: Sequence[str],
    sample: Rows,
    source: str | None = None,
    target: str | None = None,
    weight: str = "auto",
    *,
    doubting: bool = True,
) -> ChosenColumns:
    """Choose the columns of an edge's ends and weight, and note the choice.

    ``names`` are the headings, if any, and ``sample`` is the first rows as text. ``source``,
    ``target`` and ``weight`` are the user's options. The result has the positions, from 0, as
    ``source``, ``target`` and ``weight``. If ``doubting``, a table whose first columns do not look
    like an edge's ends is refused.
    """
    width = max(len(names), *map(len, sample), 0)
    if width < 2:
        remedy = "If they are separated by something unusual, name it with --separator."
        if sample and "::" in "".join(sample[0]):
            remedy = _DOUBLE_COLONS
        raise InputError(f"an edge needs two columns, and there is one. {remedy}")
    given = [
        None if c is None else headings.column_called(names, c, width) for c in (source, target)
    ]
    weights = headings.named_weight(names)
    if weight not in ("auto", "none"):
        weights = headings.column_called(names, weight, width)
    usable = _usable(names, sample, width, weights)
    if doubting and not (source or target):
        refuse_other_ends(names, sample, usable)
    free = (c for c in [*(headings.ends(names) or ()), *usable, 0, 1] if c not in given)
    first = next(free) if given[0] is None else given[0]
    ends = first, next(c for c in free if c != first) if given[1] is None else given[1]
    if ends[0] == ends[1] or (
        len(usable) < 2 and not (headings.ends(names) or all([source, target]))
    ):
        raise InputError("an edge needs two columns of nodes, and there is one.")
    if names or source or target:
        note(f"Took edges from {_label(names, ends[0])} to {_label(names, ends[1])}.")
    two_kinds = _are_two_kinds(names, sample, ends)
    if weight == "none" or (weight == "auto" and weights in ends):
        return ChosenColumns(*ends, None, False, two_kinds)
    guessed = weights is None
    if guessed:
        weights = _unnamed_weights(names, sample, ends, width)
    if weights is not None:
        note(f"Took {_label(names, weights)} as weights. --weight none ignores them.")
    return ChosenColumns(*ends, weights, guessed, two_kinds)


def _are_two_kinds(names: Sequence[str], sample: Rows, ends: tuple[int, int]) -> bool | None:
    """With unknown headings, equal names are one node, but equal numbers may be two."""
    if max(ends) >= len(names):
        return False
    named = headings.are_two_kinds(names[ends[0]], names[ends[1]])
    return named if are_numeric(column_of(sample, ends[0])) else bool(named)


def _usable(names: Sequence[str], sample: Rows, width: int, weights: int | None) -> list[int]:
    """The columns that may hold ids: not blank ones on the left, row numbers, times or weights."""
    blank = min((next((c for c, cell in enumerate(row) if cell), 0) for row in sample), default=0)
    usable, first = list(range(blank, width)), headings.plain(names[0]) if names else None
    keyed = first == "id" and sum(headings.plain(name).endswith("id") for name in names[1:3]) == 2
    numbered = (
        first in ("id", "x", "1", "no") and is_counting(sample) and not headings.is_tree(names)
    )
    unlikely = [c for c, name in enumerate(names[:2]) if headings.is_row_name(name)]
    unlikely += [0] * (keyed or numbered or first == "t")
    for column in [weights, *unlikely, *(c for c, n in enumerate(names) if headings.is_time(n))]:
        surely_not = column == weights and "weight" in map(headings.plain, names)
        if column in usable and (len(usable) > 2 or surely_not):
            usable.remove(column)
    return usable


def _unnamed_weights(
    names: Sequence[str], sample: Rows, ends: tuple[int, int], width: int
) -> int | None:
    """The column after the ends, if it has no name and holds numbers that are not times."""
    for column, name in enumerate(names):
        cells = column_of(sample, column) if headings.is_sign(name) and column not in ends else []
        if are_numeric(cells) and any(re.match(r"-.*\d", cell) for cell in cells):
            raise ambiguous(
                f"its column {name!r} has negative numbers",
                Reading("only the positive edges", f"--weight {quote(name)} --drop-negative"),
                Reading("all edges alike", "--weight none"),
            )
    if (spare := max(ends) + 1) >= width:
        return None
    known = [cell for cell in column_of(sample, spare) if not GAP.fullmatch(cell)]
    named = names and not headings.are_numbers([name for name in names if name])
    label, option = _label(names, spare), column_option(names, spare)
    if 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in known) < len(known):
        note(f"Ignored {label}, which holds text.")
    elif named or spare != ends[0] + 2:
        note(_UNUSED.format(label, "", option))
    elif known and all(map(_TIME.fullmatch, known)):
        note(_UNUSED.format(label, ", since it looks like times", option))
    else:
        return spare
    return None


def _label(names: Sequence[str], column: int) -> str:
    return f"column {names[column]!r}" if column < len(names) else f"column {column + 1}"
