"""The node of each row of a table, and what to tell the user about it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from netsample.data.arrays import IntArray
from netsample.data.meanings import without_gaps
from netsample.errors import InputError
from netsample.io.joining import numbered
from netsample.io.joining.id_column import (
    ColumnFit,
    best_fit,
    column_reading,
    fit_of,
    is_named_like_ids,
)
from netsample.io.joining.keys import Key, Nodes, key_for, side_reading
from netsample.io.joining.options import JoinOptions
from netsample.io.joining.spellings import Spellings, near_miss
from netsample.io.joining.table import NodeTable
from netsample.io.spellings import ROUNDED
from netsample.io.tables import headings
from netsample.io.tables.readings import ambiguous

LABEL = "label"
"""The name of a lone column without a heading."""


@dataclass(frozen=True)
class Match:
    """A table's ``column`` of ids, matched with a ``key`` of the nodes."""

    table: NodeTable
    column: str
    key: Key
    first_row: int | None = None
    """The first row's node, if the table has no ids."""

    @property
    def ids(self) -> Spellings:
        return self.table.spellings(self.column)

    @property
    def others(self) -> list[str]:
        """The columns that describe the nodes: not their ids, nor the names of the rows."""
        first = self.table.names[0]
        unnamed = headings.is_row_name(first) and not self.table.fixed_ids
        skipped = self.column, first if unnamed else None
        return [name for name in self.table.names if name not in skipped]

    @cached_property
    def nodes(self) -> IntArray:
        """For each row, the position of its node, or -1."""
        return self.ids.node_of_each(self.key.spellings)

    @cached_property
    def strangers(self) -> pl.Series:
        """The distinct ids that are no node's."""
        if (self._found >= 0).all():
            return self.ids.distinct.clear()
        return without_gaps(self.ids.distinct).filter(self._found < 0).drop_nulls()

    @property
    def is_plain(self) -> bool:
        """Whether every row matched by the column that its headings suggest, letter for letter."""
        as_expected = self.column == self.table.usual_ids and self.key[1:] == (None, None, "")
        return as_expected and bool((self.nodes >= 0).all()) and not len(self._respelt)

    def summary(self, *, are_all: bool) -> str:
        """How many rows and nodes matched, and by what. ``are_all`` is as for ``Nodes``."""
        key, rows = self.key, np.count_nonzero(self.nodes >= 0)
        nodes = f"{self.ids.count_among(key.spellings):,} of the {key.spellings.texts.count():,}"
        nodes += " nodes" if are_all else " nodes seen"
        if key.side:
            nodes += f" on the side {key.side!r}"
        by = f"its column {self.column!r}" if self.column else "its row names"
        if self.table.fixed_ids:
            by = f"its {self.table.fixed_ids}"
        if self.first_row is not None:
            by = f"their order, from node {self.first_row}"
        if key.attribute:
            by += f" and the nodes' attribute {key.attribute!r}"
        said = [
            f"Matched {rows:,} of the {self.table.height:,} rows of {self.table.name} "
            f"to {nodes}, by {by}."
        ]
        if len(respelt := self._respelt):
            text, node = respelt.row(0)
            said.append(
                f"{len(respelt):,} id(s) are spelt otherwise, such as {text!r} for {node!r}."
            )
        return " ".join([*said, *self._near_miss()])

    def require_some(self) -> None:
        if (self._found >= 0).any():
            return
        theirs, ours = (
            ", ".join(map(repr, each.distinct.head(3))) or "nothing"
            for each in (self.ids, self.key.spellings)
        )
        said = [
            f"No id in {self.table.name} is a node of the graph, so it labels no node. Its ids "
            f"look like {theirs}, and the graph's like {ours}.",
            *self._near_miss(),
            "Spell them alike or, if the ids are in another column, name it with --join-column.",
        ]
        if (first := numbered.exact_start(self.table.height, self.key)) is not None:
            said.append("For {}, add {}.".format(*numbered.row_reading(first)))
        raise InputError(" ".join(said))

    def require_values(self) -> None:
        if not self.others:
            raise InputError(
                f"There are only ids in {self.table.name}. Add a column for each attribute."
            )

    @property
    def _found(self) -> IntArray:
        return self.ids.nodes_among(self.key.spellings)

    @cached_property
    def _respelt(self) -> pl.DataFrame:
        matched = self._found >= 0
        ids = self.ids.distinct.filter(matched)
        nodes = self.key.spellings.texts[self._found[matched]]
        return pl.DataFrame({"id": ids, "node": nodes}).filter(ids != nodes)

    def _near_miss(self) -> list[str]:
        if len(rounded := self.strangers.filter(self.strangers.str.contains(ROUNDED))):
            return [f"The id {rounded[0]} looks rounded by a spreadsheet."]
        free = np.ones(len(self.key.spellings.texts), bool)
        free[self._found[self._found >= 0]] = False
        nodes = self.key.spellings.texts.filter(free).drop_nulls()
        if miss := near_miss(self.strangers, nodes):
            return ["The id {!r} is near the node {!r}, which has no row.".format(*miss)]
        return []


def match(table: NodeTable, nodes: Nodes, options: JoinOptions) -> Match:
    """Find what the ``options`` do not say. Where two joins fit, the error offers both."""
    try:
        return _match(table, nodes, options)
    except InputError as error:
        raise InputError(f"Cannot join {table.name} to the graph: {error}") from None


def _match(table: NodeTable, nodes: Nodes, options: JoinOptions) -> Match:
    keys, named = nodes.keys(options.join_side, options.join_attribute), options.join_column
    if named in numbered.ROW_NUMBERS or (named is None and _has_only_labels(table, keys)):
        return _by_order(table, keys, numbered.ROW_NUMBERS.get(named or ""))
    if named and not table.headed and named in table.first_row_as_names and not named.isdecimal():
        table = table.with_first_row_as_header()
    column = table.fixed_ids or (named and table.column_called(named))

    def fit_to(keys: list[Key]) -> ColumnFit:
        return best_fit(table, keys) if column is None else fit_of(table, column, keys)

    fit = fit_to(keys)
    if not fit.is_convincing and not (options.join_attribute or options.join_side):
        for key in nodes.other_names(table.names):
            if (other := fit_to([key])).is_convincing and other.found > fit.found:
                fit, keys = other, [key]
    found = Match(table, fit.column, key_for(fit.ids, fit.column, keys))
    if column is None and nodes.are_all:
        _refuse_row_numbers(fit, found)
    return _with_right_header(found)


def _has_only_labels(table: NodeTable, keys: list[Key]) -> bool:
    """Whether it has one column, and that is not a list of the nodes."""
    if len(table.names) > 1:
        return False
    fit = fit_of(table, table.names[0], keys)
    return not (fit.ids.are_distinct and 2 * fit.found > fit.nodes)


def _by_order(table: NodeTable, keys: list[Key], first: int | None) -> Match:
    key, *halves = keys
    if halves:
        raise ambiguous("it has no ids, and the graph has two sides", *map(side_reading, halves))
    if len(table.names) == 1 and not table.headed:
        table = replace(table, text=table.text.rename({"1": LABEL}))
    table, first = numbered.with_numbers(table, key, first)
    return Match(table, numbered.IDS, key, first)


def _refuse_row_numbers(fit: ColumnFit, found: Match) -> None:
    """Refuse a table with a row for each numbered node, if its "ids" may be something else."""
    table = found.table
    first = numbered.exact_start(table.height, found.key)
    if first is None or not fit.found or table.height != fit.nodes:
        return
    if table.is_counting(fit.column) and fit.found == table.height - 1:
        doubt = f"its ids count from {fit.ids.texts[0]}, and as many nodes count from {first}"
    elif 2 * len(fit.ids.distinct) <= table.height and not is_named_like_ids(fit.column):
        doubt = "it has as many rows as there are nodes, but its first column repeats"
    else:
        return
    raise ambiguous(doubt, numbered.row_reading(first), column_reading(table, fit.column))


def _with_right_header(found: Match) -> Match:
    """Correct the guess about a header, now that it shows whether the first row names a node."""
    table, place = found.table, found.table.names.index(found.column)
    if table.lines is None or table.height < 2 or is_named_like_ids(found.column):
        return found
    if table.headed:
        heading = Spellings(pl.Series([found.column]))
        node = heading.nodes_among(found.key.spellings)[0]
        if node < 0 or node in found.nodes:
            return found
        table = table.with_header_as_first_row()
    elif table.may_begin_with_a_header(found.column, is_node=found.nodes[0] >= 0):
        table = table.with_first_row_as_header()
    else:
        return found
    return Match(table, table.names[place], found.key)
