"""Whether the first two columns that may hold ids really are an edge's ends.

The main evidence is that the two ends of edges draw on the same nodes, and seldom are one node.
"""

import re
from collections.abc import Sequence
from itertools import combinations
from shlex import quote

from netsample.errors import InputError
from netsample.io.tables import headings
from netsample.io.tables.cells import MANY_ROWS, NUMBER, Rows, are_distinct, column_of, is_counting
from netsample.io.tables.readings import Reading, ambiguous, shown

ALIKE = 0.3
"""The least ``likeness`` of two columns that are taken to draw on the same nodes."""
FEW_ROWS = 50
_DATE = re.compile(r"1\d{9}(\.\d+|\d{3})?|\d{4}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{4}.*|\d\d?:\d\d.*")


def refuse_other_ends(names: Sequence[str], sample: Rows, usable: list[int]) -> None:
    """Refuse a table that may hold no edges, or hold them in other columns than ``usable[:2]``."""
    if headings.is_survey(names):
        raise InputError(
            "it looks like a survey, and not like edges. Give that file to netsample estimate. "
            "If each row is an edge after all, name the columns of its source and target."
        )
    if len(usable) > 1 and (doubt := _no_edges(names, sample, usable)):
        raise ambiguous(doubt, edges_between(names, sample, *usable[:2]))
    if len(usable) < 2 or not (doubt := _doubt(names, sample, usable)):
        return
    columns = {c: column_of(sample, c) for c in usable[:6]}
    columns = {c: cells for c, cells in columns.items() if not all(map(_DATE.fullmatch, cells))}
    pairs = [pair for pair in combinations(columns, 2) if list(pair) != usable[:2]]
    # Of the pairs that would do, the first that stand side by side.
    pairs.sort(key=lambda p: (-min(_fitness(columns[p[0]], columns[p[1]]), ALIKE), p[1] - p[0]))
    readings = [edges_between(names, sample, *pair) for pair in [*pairs[:1], usable[:2]]]
    raise ambiguous(doubt, *readings)


def edges_between(names: Sequence[str], sample: Rows, source: int, target: int) -> Reading:
    """The reading in which these two columns are the ends, with its first edges as examples."""
    pairs = zip(column_of(sample, source), column_of(sample, target), strict=True)
    examples = [f"{shown(u)} - {shown(v)}" for u, v in pairs if u and v][:2]
    options = f"--source {column_option(names, source)} --target {column_option(names, target)}"
    return Reading(f"edges such as {' and '.join(examples)}", options)


def column_option(names: Sequence[str], column: int) -> str:
    """What to type for a column. A number would be misread where some column is named so."""
    name = names[column] if column < len(names) else ""
    usable = re.match(r"\w", name) and names.count(name) == 1 and name not in ("auto", "none")
    return quote(name) if usable else str(column + 1)


def likeness(first: Sequence[str], second: Sequence[str]) -> float:
    """How alike two columns' sets of values are, from 0 to 1: their Jaccard index.

    The first rows of a large graph share few ids, so for integers the overlap of their ranges
    counts too.
    """
    one, other = set(first), set(second)
    shared = len(one & other) / len(one | other)
    if min(len(one), len(other)) < MANY_ROWS or not all(map(_is_integer, one | other)):
        return shared
    (low, high), (bottom, top) = ((min(map(int, s)), max(map(int, s))) for s in (one, other))
    return max(
        shared, (min(high, top) - max(low, bottom)) / (max(high, top) - min(low, bottom) + 1)
    )


def _no_edges(names: Sequence[str], sample: Rows, usable: list[int]) -> str | None:
    ends = {
        cell for column in headings.ends(names) or usable[:2] for cell in column_of(sample, column)
    }
    if (
        ends == {"0", "1"}
        and len(sample) > 2
        and len(usable) > 3
        and not headings.named_ends(names)
    ):
        return "it looks like a matrix, but has columns that hold no numbers. Delete those"
    if headings.ends(names):
        return None
    if list(map(headings.plain, names[:2])) == ["id", "label"]:
        return "it looks like a table of nodes, and not of edges"
    labels = column_of(sample, 0) if names and not names[0] else []
    if any(labels) and (len(names) == 2 or not all(map(NUMBER.fullmatch, labels))):
        return "its first line has nothing in its first cell. Fill that in, unless it is a header"
    return None


def _doubt(names: Sequence[str], sample: Rows, usable: list[int]) -> str | None:
    if headings.ends(names) or (headings.is_tree(names) and usable[0] == 0):
        return None
    if len(names) > 2 and any(headings.is_time(names[c]) for c in usable[:2] if c < len(names)):
        return "only one column is neither times nor weights"
    if (lone := headings.lone_end(names)) is not None and len(usable) > 2:
        return f"no column is plainly the partner of {names[lone]!r}"
    if len(usable) < 3:
        return None
    first, second, third = (column_of(sample, column) for column in usable[:3])
    if all(map(_DATE.fullmatch, first)) and not (
        first[0].isdecimal() and _DATE.fullmatch(second[0])
    ):
        return "its first column looks like times"
    if not all(third):
        return None
    if _describes_edges(second, first, third):
        return "its second column looks like the edges' kinds"
    if len(sample) >= MANY_ROWS and is_counting(sample, usable[0]):
        path = is_counting(sample[:-1], usable[1])
        weights = all(map(NUMBER.fullmatch, third)) and not all(map(str.isdecimal, third))
        if not (path or weights) and len({*second} & {*third}) > 1:
            return "its first column looks like row numbers"
    if _are_ends(second, third, rather_than=first) and not _may_be_sorted_edges(
        first, second, third
    ):
        return "its first column may hold times or records, as the next two share their values"
    return None


def _describes_edges(middle: list[str], left: list[str], right: list[str]) -> bool:
    """Whether a column stands between the ends, as in ``ann likes bob``."""
    shared = len({*left} & {*right})
    if shared < (MANY_ROWS if any(map(NUMBER.fullmatch, right)) else 1):
        return False
    has_few_values = len({*middle}) < shared / 3
    if not {*middle}.isdisjoint([*left, *right]):
        return has_few_values and _are_ends(left, right, rather_than=middle)
    # The first two columns may also be two kinds of node, and the third whole-numbered weights.
    all_whole = all(map(_is_integer, middle + right)) and not all(map(_DATE.fullmatch, middle))
    return has_few_values or not all_whole or likeness(left, right) > 0.7


def _are_ends(one: list[str], other: list[str], rather_than: list[str]) -> bool:
    """Whether ``one`` pairs with ``other`` far better than with a third column."""
    if (alike := _fitness(one, other)) < ALIKE:
        return False
    if len({*rather_than}) == 1:  # a hub would name each neighbour once, unlike a layer or a time
        return len(one) >= MANY_ROWS and not are_distinct(one)
    if not _loops(one, other) and _loops(one, rather_than) > min(4, max(1, len(one) / 3)):
        return True
    if len(one) < FEW_ROWS:  # among a few small numbers, much is alike by chance
        return {*rather_than}.isdisjoint([*one, *other]) and not _are_consecutive(one + rather_than)
    return alike > 2 * likeness(one, rather_than)


def _fitness(one: list[str], other: list[str]) -> float:
    """How well two columns would do as ends: alike, but seldom equal in a row."""
    return 0 if 20 * _loops(one, other) > len(one) else likeness(one, other)


def _may_be_sorted_edges(first: list[str], second: list[str], third: list[str]) -> bool:
    """Whether the first two columns may be the start of a sorted list of edges.

    Such a list begins with its lowest nodes, and has no pair twice. If the third column has almost
    exactly the same wide range as the second, it holds ids and not weights.
    """
    if len(first) < FEW_ROWS or not all(map(_is_integer, {*first, *second})):
        return False
    sources, targets = list(map(int, first)), list(map(int, second))
    if max(targets) > 1000 and likeness(second, third) > 0.9:
        return False
    lowest = max(sources) <= max(targets) and sources == sorted(sources)
    return lowest and len({*zip(sources, targets, strict=True)}) == len(sources)


def _are_consecutive(cells: list[str]) -> bool:
    """Whether the cells are the numbers from 0 or 1 up, with none left out."""
    return {*cells} - {"0"} == {str(number + 1) for number in range(len({*cells} - {"0"}))}


def _loops(one: list[str], other: list[str]) -> int:
    return sum(u == v for u, v in zip(one, other, strict=True))


def _is_integer(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 20
