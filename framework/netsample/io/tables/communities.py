"""Known communities in a file: a table of nodes, a label a line, or a community a line."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from netsample.data import meanings
from netsample.data.arrays import IntArray
from netsample.data.graph import Graph
from netsample.data.truth import Truth
from netsample.errors import InputError
from netsample.io.files import suffix_of
from netsample.io.joining.keys import Nodes
from netsample.io.joining.match import Match, match
from netsample.io.joining.numbered import ROW_NUMBERS
from netsample.io.joining.options import JoinOptions
from netsample.io.joining.spellings import Spellings
from netsample.io.joining.table import NodeTable, are_phrases, from_blocks, node_table
from netsample.io.tables.headings import is_row_name
from netsample.io.tables.table import TextTable, open_table
from netsample.io.text.blocks import Block
from netsample.runtime.journal import note


class Communities(Truth):
    """A file's communities. Without the whole graph, they are joined to each part that is seen."""

    def __init__(self, table: NodeTable, path: str, column: str | None, options: JoinOptions):
        super().__init__([], [])
        self._table, self._path, self._column = table, path, column
        # The options may be meant for the table of attributes.
        is_own = not table.fixed_ids and options.join_column in (*table.names, *ROW_NUMBERS)
        is_own |= not table.headed and (options.join_column or "").isdecimal()
        self._options = options if is_own else replace(options, join_column=None)
        if table.headed:  # to refuse a doubt before a crawl, and not after it
            self._label_column(table, [name for name in table.names if name != table.usual_ids])

    def on(self, graph: Graph) -> IntArray:
        found = match(self._table, Nodes(graph.ids, graph.attributes, are_all=False), self._options)
        return self._of(found, graph).on(graph)

    def of_full_graph(self, graph: Graph) -> Truth:
        """The communities under the graph's own ids."""
        found = match(self._table, Nodes(graph.ids, graph.attributes), self._options)
        found.require_some()
        if not found.is_plain:
            note(found.summary(are_all=True))
        return self._of(found, graph)

    def _of(self, found: Match, graph: Graph) -> Truth:
        found.require_values()
        labels = found.table.text[self._label_column(found.table, found.others)]
        return labelled(graph, found.nodes, labels)

    def _label_column(self, table: NodeTable, others: list[str]) -> str:
        if self._column:
            return table.column_called(self._column)
        others = [name for name in others if not is_row_name(name)] or table.names[-1:]
        if len(others) > 1:
            raise InputError(
                f"In {table.name}, any of the columns {', '.join(others)} may hold the "
                f"communities. Name one, as in {self._path}:{others[-1]}."
            )
        return others[0]


def labelled(graph: Graph, nodes: IntArray, texts: pl.Series) -> Truth:
    """The truth from a node, or -1, and a label in each row. A label may be several."""
    labels = meanings.without_gaps(meanings.tidied(texts))
    if (lists := meanings.several_values(labels)) is not None:
        nodes = np.repeat(nodes, lists.list.len().fill_null(0).to_numpy())
        labels = lists.explode(empty_as_null=False, keep_nulls=False)
    known = (nodes >= 0) & labels.is_not_null().to_numpy()
    return Truth(graph.ids[nodes[known]], labels.filter(known).to_list())


def read_communities(
    path: str,
    column: str | None,
    graph: Graph | None,
    encoding: str | None,
    options: JoinOptions | None = None,
) -> Truth:
    """Read any layout. ``graph``, if it is at hand, tells them apart in hard cases."""
    if column or suffix_of(path) == ".parquet":
        table = node_table(path, encoding=encoding)
    else:
        table = _table_or_members(path, graph, encoding)
    communities = Communities(table, path, column, options or JoinOptions())
    return communities if graph is None else communities.of_full_graph(graph)


def _table_or_members(path: str, graph: Graph | None, encoding: str | None) -> NodeTable:
    with open_table(path, encoding=encoding) as opened:
        blocks, name = list(opened.blocks(keep_doubtful=True)), Path(path).name
        if _may_list_members(opened, blocks):
            members = _members(name, blocks)
            if _lists_members(members, np.concatenate([b.widths for b in blocks]), graph, path):
                note(f"Read {path} as {sum(map(len, blocks)):,} communities, one a line.")
                return members
        return from_blocks(name, opened, blocks)


def _may_list_members(table: TextTable, blocks: list[Block]) -> bool:
    has_several = any((block.widths > 1).any() for block in blocks)
    return has_several and not table.names and not are_phrases(table)


def _members(name: str, blocks: list[Block]) -> NodeTable:
    """A row for each cell, with its line as its community."""
    cells = [block.columns_from(0)[0] for block in blocks]
    ids = pl.concat(part.text for part in cells).replace("", None)
    lines = pl.Series(np.concatenate([part.lines for part in cells])).cast(pl.String)
    return NodeTable(name, pl.DataFrame({"members": ids, "line": lines}), fixed_ids="members")


def _lists_members(members: NodeTable, widths: IntArray, graph: Graph | None, path: str) -> bool:
    """Whether rows with no header are communities, and not nodes with their labels."""
    if graph is None:
        return bool(widths.max() != 2)
    cells, is_first = members.text["members"], np.zeros(members.height, bool)
    is_first[np.cumsum(widths) - widths] = True
    if widths.max() == 2 and cells.n_unique() < len(cells):
        return False  # a table, unless it pairs off nodes with no label used twice
    firsts, others = cells.filter(is_first), cells.filter(~is_first)
    nodes = Nodes(graph.ids).by_id.spellings
    first_share, other_share = (
        float(np.mean(Spellings(each).node_of_each(nodes) >= 0)) for each in (firsts, others)
    )
    if widths.max() == 2:
        return other_share == 1
    a_row_a_node = np.ptp(widths) == 0 and firsts.n_unique() == len(firsts) > 0.9 * graph.node_count
    if a_row_a_node or other_share < 0.6 * first_share:
        raise InputError(
            "it has more than two columns, but does not look like one community a line. If it is "
            f"a table, name the labels' column, as in {path}:2, and quote labels that hold spaces."
        )
    return True
