"""Which column of a table holds the nodes' ids.

The headings suggest one, and it is taken unless another matches the nodes better. Small numbers,
such as ages, match numbered nodes by chance, so a column of those must match most of the nodes.
"""

import re
from shlex import quote
from typing import NamedTuple

from netsample.io.joining.keys import Key
from netsample.io.joining.spellings import Spellings
from netsample.io.joining.table import NodeTable
from netsample.io.tables import headings
from netsample.io.tables.readings import Offer, ambiguous


class ColumnFit(NamedTuple):
    """How well a column matches the nodes."""

    column: str
    ids: Spellings
    found: int
    nodes: int
    overlap: float

    @property
    def is_convincing(self) -> bool:
        """Whether so many matches are no accident."""
        if 2 * self.found > self.nodes:
            return True
        mostly_nodes = 2 * self.found > len(self.ids.distinct)
        return mostly_nodes and (is_named_like_ids(self.column) or not self.ids.are_integers)


def is_named_like_ids(heading: str) -> bool:
    return headings.named_node([heading]) == 0 or bool(re.search(r"(\b|_)id$|I[dD]$", heading))


def _names_nodes(heading: str) -> bool:
    return is_named_like_ids(heading) or headings.are_kinds([heading])


def fit_of(table: NodeTable, column: str, keys: list[Key]) -> ColumnFit:
    """A column's fit to the key that suits it best."""
    ids = table.spellings(column)
    candidates = (key.spellings for key in keys)
    nodes = max(candidates, key=lambda nodes: (ids.count_among(nodes), -len(nodes.distinct)))
    return ColumnFit(column, ids, ids.count_among(nodes), len(nodes.distinct), ids.overlap(nodes))


def best_fit(table: NodeTable, keys: list[Key]) -> ColumnFit:
    """The column of ids. If no column matches, that is the one that the headings suggest."""
    usual = fit_of(table, table.usual_ids, keys)
    numbers_rows = table.is_counting(usual.column)
    only_numbers_rows = numbers_rows and headings.is_row_name(usual.column)
    if only_numbers_rows:
        least = 1
    elif numbers_rows and not _names_nodes(usual.column) and any(map(_names_nodes, table.names)):
        least = usual.found  # under X,user_id, an equal match is a rival too
    elif numbers_rows:
        least = usual.found + 1
    else:
        least = 2 * usual.found + 1
    if least > max(len(key.spellings.distinct) for key in keys):
        return usual
    others = [
        fit_of(table, column, keys)
        for column in table.names
        if column != usual.column and table.text[column].n_unique() >= least
    ]
    rivals = [
        fit
        for fit in others
        if fit.found >= least and fit.is_convincing and fit.overlap >= usual.overlap
    ]
    rivals = [fit for fit in rivals if not _is_same(fit, usual)]
    if not rivals:
        return usual
    best = max(rivals, key=lambda fit: (fit.found, is_named_like_ids(fit.column)))
    named = is_named_like_ids(best.column)
    doubts = [
        fit
        for fit in rivals
        if fit.found == best.found
        and is_named_like_ids(fit.column) == named
        and not _is_same(fit, best)
    ]
    clearly_better = best.ids.are_distinct and best.found > usual.found
    if usual.found and not clearly_better and not (named and only_numbers_rows):
        doubts.append(usual)
    if doubts:
        raise ambiguous(
            "more than one column matches the graph's ids",
            *(column_reading(table, fit.column) for fit in (best, *doubts)),
        )
    return best


def column_reading(table: NodeTable, column: str) -> Offer:
    name = column or str(table.names.index(column) + 1)
    return Offer(f"the ids in column {name}", f"--join-column {quote(name)}")


def _is_same(one: ColumnFit, other: ColumnFit) -> bool:
    """Whether two columns give each row the same node, as Gephi's Id and Label often do."""
    first, second = (fit.ids.texts.str.to_lowercase() for fit in (one, other))
    return first.equals(second)
