"""Checks that need the whole table: for two kinds of node, and for a header taken for an edge."""

import re
from collections.abc import Sequence

import numpy as np

from netsample.data.arrays import IntArray, NodeArray, grown
from netsample.io.tables import headings
from netsample.io.tables.cells import MANY_ROWS
from netsample.io.tables.head import Head
from netsample.io.tables.readings import Offer, ambiguous, shown
from netsample.io.tables.table import TextTable
from netsample.runtime.journal import note

WATCHED_ROWS = 200
_KINDS = (
    Offer("two kinds of node, each with ids of its own", "--two-mode"),
    Offer("one kind, so that equal ids are one node", "--one-mode"),
)


class EndCounts:
    """How often each node is a source and a target, from the codes of edges that pass by."""

    def __init__(self) -> None:
        self.edges = self.loops = 0
        self.as_source = self.as_target = np.zeros(0, np.int32)
        self._first_rows = np.empty((2, 0), np.int64)

    def add(self, sources: NodeArray, targets: NodeArray) -> None:
        ends = np.array([sources, targets], np.int64)
        ends = np.where(ends < 0, -2 * ends - 1, 2 * ends)  # codes may be negative
        size = max(int(ends.max(initial=0)) + 1, len(self.as_source))
        self.as_source = grown(self.as_source, size)
        self.as_target = grown(self.as_target, len(self.as_source))
        np.add.at(self.as_source, ends[0], np.int32(1))
        np.add.at(self.as_target, ends[1], np.int32(1))
        self._first_rows = np.hstack([self._first_rows, ends[:, :WATCHED_ROWS]])[:, :WATCHED_ROWS]
        self.edges += len(sources)
        self.loops += int(np.count_nonzero(sources == targets))

    @property
    def loops_by_chance(self) -> float:
        """How many rows would have one id twice, if the two ends had nothing in common."""
        return float(self.as_source @ self.as_target.astype(float)) / max(self.edges, 1)

    @property
    def has_accidental_loops(self) -> bool:
        is_mirrored = self.edges >= 20 and np.array_equal(self.as_source, self.as_target)
        return 0 < self.loops <= 3 * self.loops_by_chance + 3 and not is_mirrored

    def mentions(self) -> IntArray:
        """How often each end of the first rows occurs in the whole table."""
        return np.asarray(self.as_source[self._first_rows] + self.as_target[self._first_rows])


def refuse_two_kinds(names: Sequence[str], counts: EndCounts, *, numbers: bool) -> None:
    """Refuse to merge the ids that two columns share, unless the edges show one kind of node.

    If users and films are each numbered from 1, some rows have the same id twice by chance. A table
    with one kind of node has far fewer such rows, or lists every edge both ways.
    """
    sources, targets = np.flatnonzero(counts.as_source), np.flatnonzero(counts.as_target)
    if not len(both := np.intersect1d(sources, targets, assume_unique=True)):
        return
    keyed = bool(headings.are_two_kinds(*names))
    if counts.loops and (numbers or keyed):
        doubtful = keyed or counts.has_accidental_loops
    else:
        # The codes of the integers 0, 1 and 2 are 0, 2 and 4.
        counted = all(ids[-1] == sources[0] + 2 * len(ids) - 2 for ids in (sources, targets))
        rare = MANY_ROWS * len(both) <= min(len(sources), len(targets))
        hinted = keyed or rare or (numbers and counted and len(sources) != len(targets))
        is_mirrored = counts.edges >= 6 and np.array_equal(counts.as_source, counts.as_target)
        doubtful = hinted and counts.loops_by_chance < MANY_ROWS and not is_mirrored
    shared = f"{len(both):,} id(s) stand under both {names[0]!r} and {names[1]!r}"
    if doubtful:
        raise ambiguous(shared, *_KINDS)
    note(f"{shared}, and each is one node. For two kinds of node, add --two-mode.")


def may_be_ratings(head: Head) -> bool:
    """Whether it is laid out like MovieLens: no headings, two ids, up to five stars, and a time."""
    if head.names or head.ordered or head.width != 4:
        return False
    stars = set(head[2])
    return len(stars) > 2 and all(re.fullmatch(r"[0-5](\.[05])?", cell) for cell in stars)


def refuse_ratings(counts: EndCounts) -> None:
    """Nobody rates themselves, so a few such rows show that users and items are numbered apart."""
    if counts.has_accidental_loops:
        doubt = f"it looks like ratings, and {counts.loops:,} row(s) have the same id at both ends"
        raise ambiguous(doubt, *_KINDS)


def may_have_a_header(table: TextTable) -> bool:
    """Whether ``refuse_first_row`` needs to see the edges."""
    first = table.sample[0]
    return not table.names and (_is_worded(first) or _is_numbered(table) or _may_count(table))


def refuse_first_row(table: TextTable, counts: EndCounts) -> None:
    """Refuse a first row that passed for an edge, and may be none."""
    first, lone = table.sample[0], counts.mentions() == 1
    alone, many = lone.all(axis=0), counts.edges >= MANY_ROWS
    if many and _may_count(table) and first[1] == str(counts.edges - 1):
        doubt = "its first line looks like the counts of nodes and edges"
    elif _is_worded(first) and alone[0] and alone[1:].sum() < len(alone[1:]) / 2:
        doubt = "its first row shares no node with another, and so may be a header"
    elif not _is_numbered(table) or counts.edges < 2:
        return
    elif _leads_the_rest(table, zero_recurs=not lone[0, 0], many=many):
        note("Took the first row for the edge 0 - 1. If pandas wrote it, add --header.")
        return
    else:
        doubt = "its first row may be pandas's numbers for the columns"
    edge = Offer(f"the edge {shown(first[0])} - {shown(first[1])}", "--no-header")
    raise ambiguous(doubt, Offer("the edges below it", "--header"), edge)


def _is_worded(row: list[str]) -> bool:
    return all(re.fullmatch(r"\D*[^\W\d]\D+|\D+[^\W\d]", cell) for cell in row[:2])


def _is_numbered(table: TextTable) -> bool:
    """Whether the first row may be pandas's header for unnamed columns: 0, 1 and so on."""
    dialect = table.dialect  # pandas writes no comments above its header
    is_on_top = not table.names and dialect.start == dialect.first_row
    return is_on_top and dialect.separator != " " and headings.are_numbers(table.sample[0])


def _may_count(table: TextTable) -> bool:
    """Whether the first cell could be a count of the nodes, since no later id is larger."""
    cells = [cell for row in table.sample for cell in row[:2]]
    numbers = all(cell.isdecimal() and len(cell) < 20 for cell in cells)
    return numbers and len(cells) > 2 and int(cells[0]) >= max(map(int, cells[2:]))


def _leads_the_rest(table: TextTable, *, zero_recurs: bool, many: bool) -> bool:
    """Whether 0, 1 fits as the first edge of a list that is sorted, or numbered as nodes appear."""
    second = set(table.sample[1][:2])
    if not (second & {"0", "1"} or second == {"2", "3"}):
        return False
    path = all(row[0] == str(place) for place, row in enumerate(table.sample[:MANY_ROWS]))
    return not many or ((path or zero_recurs) and len(table.sample[0]) == 2)
