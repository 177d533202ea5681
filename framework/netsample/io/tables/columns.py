"""What a table holds, and in which columns: one decision for files, frames and databases."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from netsample.errors import InputError
from netsample.io.tables import ends, headings, lists, matrix
from netsample.io.tables.cells import GAP, Rows, are_distinct, are_numeric
from netsample.io.tables.head import Head
from netsample.io.tables.options import Asked
from netsample.io.tables.readings import Offer, ambiguous
from netsample.io.tables.weights import guessed_column
from netsample.runtime.journal import note

_NOBODY = re.compile(rf"(?i){GAP.pattern}|0|-1|seed")


class ChosenColumns(NamedTuple):
    """Where an edge's parts stand, counted from 0."""

    source: int
    target: int
    weight: int | None
    guessed: bool
    """Whether the weights were neither asked for nor headed weight, and so may remove no edge."""
    two_kinds: bool | None
    """Whether the ends' headings name two kinds of node, or ``None`` if only the rows can tell."""


def layout_of(head: Head, options: Asked) -> ChosenColumns | matrix.Grid | lists.Lists:
    """What the options say that a table holds, or else what it plainly holds, or a refusal."""
    if options.neighbors:
        node, listed, _ = as_lists = lists.as_named(head, options.source, options.neighbors)
        across = [head.name(column) for column in listed] if head.names else None
        return matrix.Grid(across, node, listed) if options.matrix else as_lists
    if options.matrix:
        return matrix.as_asked(head)
    if head.width < 2:
        remedy = "If they are separated by something unusual, name it with --separator."
        raise InputError(f"an edge needs two columns, and there is one. {remedy}")
    weights = headings.named_weight(head.names)
    if options.weight not in ("auto", "none"):
        weights = head.find(options.weight)
    columns, named = ends.candidates(head, weights), ends.by_headings(head)
    if options.source or options.target or head.ordered:
        return _edges(head, _given_ends(head, options, named or columns), weights, options)
    any_shape = options.matrix is None
    if any_shape and (layout := matrix.with_same_labels(head)):
        return layout
    if headings.is_survey(head.names):
        survey = "it looks like a survey, and not like edges. Give it to netsample estimate"
        raise ambiguous(survey, _as_edges(head, columns, options)[0], rows=head)
    # Two of a matrix's many labels may happen to be a numbered pair.
    may_be_other = any_shape and not (headings.named_ends(head.names) or named == (0, 1))
    if may_be_other and (layout := matrix.plain(head, options.two_mode)):
        return layout
    if named:
        return _edges(head, named, weights, options)
    offers = _as_survey(head) if any_shape else []
    has_labels = any_shape and matrix.has_labels(head)
    if not (offers or has_labels) and (shown := ends.by_values(head, columns)):
        return _edges(head, shown, weights, options)
    as_edges = _as_edges(head, columns, options)
    shapes = (lists.readings(head) or matrix.readings(head)) if any_shape and not offers else []
    # Nearly any table of numbers could be a matrix, so without headings that comes last.
    is_bare = not (head.is_named or has_labels) and are_numeric(head[0])
    offers += as_edges + shapes if is_bare else shapes + as_edges
    raise ambiguous("neither its headings nor its values show what it holds", *offers, rows=head)


def edge_columns(
    names: Sequence[str],
    sample: Rows,
    source: str | None = None,
    target: str | None = None,
    weight: str = "auto",
    *,
    doubting: bool = True,
) -> ChosenColumns:
    """Choose the columns of an edge's ends and weight as for a file, and note the choice.

    ``names`` are the headings, if any, and ``sample`` is the first rows as text. ``source``,
    ``target`` and ``weight`` are the user's options. The result has the positions, from 0, as
    ``source``, ``target`` and ``weight``. If ``doubting``, a table that does not plainly hold edges
    is refused.
    """
    head = Head(names, sample, ordered=not doubting)
    chosen = layout_of(head, Asked(source, target, weight))
    assert isinstance(chosen, ChosenColumns)
    if chosen.two_kinds is None and not (source and target):  # only all the rows could tell
        return chosen._replace(two_kinds=are_numeric(head[chosen.source]))
    return chosen


def _given_ends(head: Head, options: Asked, likely: Sequence[int]) -> ends.Pair:
    """The ends that the user named. The likeliest other column stands in for one that is not."""
    given = [head.find(name) if name else None for name in (options.source, options.target)]
    free = iter(dict.fromkeys(c for c in [*likely, 0, 1] if c not in given))
    source, target = (next(free) if column is None else column for column in given)
    if source == target:
        raise InputError("an edge needs two columns of nodes. Give --target another than --source.")
    return source, target


def _edges(head: Head, pair: ends.Pair, weights: int | None, options: Asked) -> ChosenColumns:
    if head.names or options.source or options.target:
        note(f"Took edges from {head.label(pair[0])} to {head.label(pair[1])}.")
    if options.weight == "none" or (options.weight == "auto" and weights in pair):
        weights = None
    if guessed := weights is None and options.weight == "auto":
        weights = guessed_column(head, pair)
    if weights is not None:
        note(f"Took {head.label(weights)} as weights. --weight none ignores them.")
    two_kinds = headings.are_two_kinds(*map(head.name, pair))
    return ChosenColumns(*pair, weights, guessed and not head.ordered, two_kinds)


def _as_edges(head: Head, columns: list[int], options: Asked) -> list[Offer]:
    may_skip = options.skip_incomplete is not None
    return [head.edges_between(*pair, may_skip=may_skip) for pair in ends.likeliest(head, columns)]


def _as_survey(head: Head) -> list[Offer]:
    """A row for each person, a column that names an earlier one or nobody, and one of counts."""
    key = headings.key_column(head.names)
    if not head.is_named or not are_distinct(head[key]):
        return []
    rows = {person: row for row, person in enumerate(head[key])}
    columns = {c: head[c] for c in range(min(head.width, 50)) if c != key}
    for column, cells in columns.items():
        seeds = {cell for row, cell in enumerate(cells) if rows.get(cell, row) >= row}
        if len(set(cells)) < 3 or not all(map(_NOBODY.fullmatch, seeds)):
            continue
        if counts := [c for c, given in columns.items() if c != column and _are_counts(given)]:
            options = f"--recruiter {head.option(column)} --degree {head.option(counts[0])}"
            meaning = f"a survey in netsample estimate, with degrees in {head.label(counts[0])}"
            return [Offer(meaning, options)]
    return []


def _are_counts(cells: list[str]) -> bool:
    given = {cell for cell in cells if not GAP.fullmatch(cell)}
    return len(given) > 2 and all(map(str.isdecimal, given))
