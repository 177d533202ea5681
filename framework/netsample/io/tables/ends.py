"""Which columns are an edge's ends. The headings may say so, or the values may show it."""

import re
from itertools import combinations, product

from netsample.io.tables import headings
from netsample.io.tables.cells import MANY_ROWS, NUMBER, are_dates, are_distinct, are_numeric
from netsample.io.tables.head import Head

Pair = tuple[int, int]
Cells = list[str]
_UNIX_TIME = re.compile(r"1\d{9}(\d{3})?")


def candidates(head: Head, weights: int | None) -> list[int]:
    """The first columns that may hold ids: not blank ones, row names, dates or measures."""
    columns = [c for c in range(min(head.width, 20)) if c != weights]
    columns = [c for c in columns if any(head[c]) or (head.is_named and head.name(c))]
    if head.width == len(columns) == 2 and all(map(head.name, columns)):
        return columns
    row_names = [c for c, name in enumerate(head.names[:2]) if headings.is_row_name(name)]
    unlikely = [c for c in row_names if head.name(c) or are_numeric(head[c])]
    if head.is_named:
        unlikely += [c for c in columns if headings.is_time(head.name(c)) or are_dates(head[c])]
        unlikely += [c for c in columns[2:] if headings.is_measure(head.name(c))]
    likely = [c for c in columns if c not in unlikely]
    return likely[1:] if len(likely) > 2 and _is_own_key(head, *likely[:3]) else likely


def _is_own_key(head: Head, key: int, source: int, target: int) -> bool:
    """Whether a column of ids names the edges in the next two, as in ``id,user_id,friend_id``."""
    are_keys = headings.is_key(head.name(source)) and headings.is_key(head.name(target))
    are_apart = _shared(head[source], head[target]) > 0 and not _shared(head[key], head[source])
    return headings.is_node(head.name(key)) and are_distinct(head[key]) and (are_keys or are_apart)


def by_headings(head: Head) -> Pair | None:
    """The columns named like a source and a target, or like ``node1`` and ``node2``."""
    if named := headings.named_ends(head.names):
        return named
    pair = headings.numbered_ends(head.names)
    if not pair or (pair[0] > 0 and _are_entries(head[pair[0]], head[pair[1]])):
        return None
    if pair[0] == 0 or headings.is_row_name(head.name(0)):
        return pair
    # In id,friend1,friend2 they are two neighbours of the row's own node.
    stem, values = head.name(pair[0])[:-1], head[pair[0]] + head[pair[1]]
    are_listed = headings.is_relative(stem) or overlap(head[0], values) > 1 / 2
    return None if are_listed and are_distinct(head[0]) and not headings.is_node(stem) else pair


def by_values(head: Head, columns: list[int]) -> Pair | None:
    """The first two of these columns, if there are no others or the values single them out."""
    if len(columns) < 2 or (head.is_named and not head.name(columns[0])):
        return None
    source, target, *others = columns
    first, second = head[source], head[target]
    is_keyed = [c for c in columns if headings.is_key(head.name(c))] == [source, target]
    if headings.is_node(head.name(source)) and are_distinct(first) and not is_keyed:
        # A table of nodes, unless its second column names them too, as their parents.
        return (source, target) if _names_parents(head, source, target, others) else None
    if others and _are_synonyms(first, second):
        return None
    is_lone_end = headings.plain(head.name(source)) in ("source", "target")
    if others and is_lone_end and not _shared(first, second):
        return None
    is_plain = is_keyed or head.width == 2 or _stand_out(head, columns)
    return (source, target) if is_plain else None


def _names_parents(head: Head, node: int, parent: int, others: list[int]) -> bool:
    """Whether a column names other rows' nodes. Numbers do so only under a heading like parent."""
    nodes, parents, name = head[node], head[parent], head.name(parent)
    is_plural = name.endswith("s") and not name.endswith("ss")
    if not (shared := _shared(nodes, parents)) or is_plural:
        return False
    if headings.is_relative(name):
        return True
    is_alone = not any(_shared(nodes, head[column]) for column in others)
    are_others = 2 * shared > len(set(parents)) and 2 * _loops(nodes, parents) < len(nodes)
    return is_alone and are_others and not are_numeric(parents)


def likeliest(head: Head, columns: list[int]) -> list[Pair]:
    """The pairs to offer: the two that share the most values, and the first two columns."""
    ids = {c: head[c] for c in columns if _may_be_ids(head[c])}
    pairs = [(a, b) for a, b in combinations(ids, 2) if 2 * _loops(ids[a], ids[b]) < len(ids[a])]
    pairs = [(a, b) for a, b in pairs if not _are_synonyms(ids[a], ids[b])]
    shares = {(a, b): _shared(ids[a], ids[b]) for a, b in pairs}
    most = max(shares.values(), default=0)
    best = sorted((pair for pair in pairs if 2 * shares[pair] > most), key=lambda p: -shares[p])
    first = (columns[0], columns[1]) if len(columns) > 1 else (0, 1)
    return list(dict.fromkeys([*(best or pairs)[:2], first]))


def overlap(one: Cells, other: Cells) -> float:
    """How alike two columns' sets of values are, from 0 to 1: their Jaccard index."""
    return _shared(one, other) / max(len({*one, *other} - {""}), 1)


def _stand_out(head: Head, columns: list[int]) -> bool:
    """Whether the first two of several columns are plainly the ends."""
    first, second, *others = (head[column] for column in columns)
    if others and _are_entries(first, second):
        return False
    if not (_may_be_ids(first) and _may_be_ids(second)) or _are_times(first, second):
        return False
    ids = [cells for cells in others if _may_be_ids(cells) and not _are_times(cells, second)]
    # A near copy of an end, as a match's country is of its home team, is no end of its own.
    ids = [c for c in ids if 2 * max(_loops(c, first), _loops(c, second)) <= len(c)]
    unexplained = [cells for cells in ids if not _describes(cells, first, second)]
    if len(first) >= MANY_ROWS and are_distinct(first) and first[1:] != second[:-1]:
        # Unless it is a path, such a column may number the rows, or begin lists of neighbours.
        if unexplained:
            return False
    elif len(ids) <= 1 and _are_sorted(first, second):
        return True
    pairs = [*combinations(ids, 2), *product([first, second], unexplained)]
    if any(_are_rivals(*pair, first, second) for pair in pairs):
        return False
    kinds = [c for c in columns if headings.are_kinds([head.name(c)])]
    if _shared(first, second) or kinds == columns[:2]:
        return True
    if head.is_named:
        ids = [cells for cells in ids if not _has_few_values(cells, second)]
    return (head.is_named or len(others) <= 2) and len(ids) <= 1 and not unexplained


def _are_synonyms(one: Cells, other: Cells) -> bool:
    """Whether two columns always recur together, as an id and its name do."""
    pairs = len(set(zip(one, other, strict=True)))
    return pairs == len(set(one)) == len(set(other)) and len(one) - pairs >= MANY_ROWS


def _are_entries(first: Cells, second: Cells) -> bool:
    """Whether they look like two columns of a matrix: only 0 and 1, or mostly the same number."""
    are_binary = {*first, *second} == {"0", "1"}
    return len(first) > 2 and (are_binary or 2 * _loops(first, second) > len(first))


def _describes(cells: Cells, first: Cells, second: Cells) -> bool:
    """Whether a column holds weights or kinds of edge: few values, or another type than the ends'.

    Words that are also nodes are neither.
    """
    is_numeric = are_numeric(cells)
    if not is_numeric and _shared(cells, first + second):
        return False
    is_of_another_type = is_numeric not in (are_numeric(first), are_numeric(second))
    return is_of_another_type or _has_few_values(cells, second)


def _has_few_values(cells: Cells, ids: Cells) -> bool:
    return len(set(cells)) <= max(1, len(set(ids)) / 2)


def _are_rivals(one: Cells, other: Cells, first: Cells, second: Cells) -> bool:
    """Whether two columns share enough values to be the ends in place of the first two."""
    shared, own = _shared(one, other), _shared(first, second)
    if not are_numeric(one):
        return 2 * shared > own
    # A few numbers coincide by chance, and weights are equal to an end more often than ends are.
    shares_more = shared > (own if shared >= MANY_ROWS else 2 * own)
    return shares_more and _loops(one, other) <= _loops(first, second)


def _are_sorted(first: Cells, second: Cells) -> bool:
    """Whether they begin a sorted list of edges, whose two ends need not share a value so early."""
    are_integers = all(cell.isdecimal() and len(cell) < 20 for cell in first + second)
    if not are_integers or _loops(first, second):
        return False
    edges = list(zip(map(int, first), map(int, second), strict=True))
    return edges == sorted(set(edges)) and edges[-1][0] <= max(map(int, second))


def _may_be_ids(cells: Cells) -> bool:
    """Whether they are neither dates, fractions nor networkx's dictionaries."""
    has_fractions = are_numeric(cells) and any(
        NUMBER.fullmatch(cell) and re.search(r"[.,]\d*[1-9]", cell) for cell in cells
    )
    return not (has_fractions or are_dates(cells) or cells[0].startswith("{"))


def _are_times(cells: Cells, ids: Cells) -> bool:
    """Whether they are seconds or milliseconds since 1970, and the ids look different."""
    return all(map(_UNIX_TIME.fullmatch, cells)) and not all(map(_UNIX_TIME.fullmatch, ids))


def _shared(one: Cells, other: Cells) -> int:
    return len({*one} & {*other} - {""})


def _loops(one: Cells, other: Cells) -> int:
    return sum(u == v for u, v in zip(one, other, strict=True))
