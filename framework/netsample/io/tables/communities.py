"""Known communities in a file: a node,label table, or one community a line."""

import numpy as np

from netsample.data.arrays import NodeArray
from netsample.data.graph import Graph
from netsample.data.truth import Truth
from netsample.errors import InputError
from netsample.io.tables import formulas, headings
from netsample.io.tables.node_tables import NodeTable, labels
from netsample.io.tables.table import Table, open_table
from netsample.io.text.fields import Fields
from netsample.runtime.journal import note


class _TextTruth(Truth):
    """Its ids are as a file spells them, so "7" finds the node 7."""

    def find_in(self, graph: Graph) -> NodeArray:
        return _find(self.ids.tolist(), graph)


def read_communities(
    path: str, column: str | None, graph: Graph | None, encoding: str | None
) -> Truth:
    """Read either layout. ``graph``, if it is at hand, tells the two apart in hard cases."""
    with open_table(path, encoding=encoding) as table:
        blocks = list(table.blocks())
        rows = [row for block in blocks for row in block.texts()]
        if not (table.names or column) and _lists_members(rows, graph, path):
            note(f"Read {path} as {len(rows):,} communities, one a line.")
            members = [(cell, line) for line, row in enumerate(rows) for cell in row if cell]
            return _TextTruth([cell for cell, _ in members], [line for _, line in members])
        key = headings.key_column(table.names)
        label = _label_column(table, key, column, path)
        ids, texts = [], []
        for block in blocks:
            table.check_width(block)
            ids += block.column(key).texts()
            texts += block.column(label).texts()
    ids = formulas.unguarded(Fields.of(ids).text).to_list()
    if table.dialect.may_be_from_pandas and "0" in ids[1:] and len(set(ids)) == len(ids) - 1:
        ids, texts = ids[1:], texts[1:]  # it is a header, as no node but 0 has two rows
    return _TextTruth(ids, labels(texts))


def _label_column(table: Table, key: int, column: str | None, path: str) -> int:
    if column:
        return headings.column_called(table.names, column, table.width)
    if table.width <= 2:
        return 1 - key
    others = [n for c, n in enumerate(table.names) if c != key and not headings.is_row_name(n)]
    if len(others) != 1:
        raise InputError(
            f"any of its columns {', '.join(others)} may hold the communities. "
            f"Name one, as in {path}:{others[-1] if others else 2}."
        )
    return table.names.index(others[0])


def _lists_members(rows: list[list[str]], graph: Graph | None, path: str) -> bool:
    """Whether rows with no header are communities, and not nodes with their labels."""
    widths = set(map(len, rows))
    if graph is None:
        return max(widths) != 2
    firsts, others = [row[0] for row in rows], [cell for row in rows for cell in row[1:]]
    if not others:
        raise InputError("each line has one field. Give node,label rows, or a community a line.")
    first_share, other_share = (np.mean(_find(cells, graph) >= 0) for cells in (firsts, others))
    if max(widths) == 2:  # a table, unless it pairs off nodes with no label used twice
        return bool(other_share == 1) and len({*firsts, *others}) == len(firsts) + len(others)
    a_row_a_node = len(widths) == 1 and len(set(firsts)) == len(rows) > 0.9 * graph.node_count
    if a_row_a_node or other_share < 0.6 * first_share:
        raise InputError(
            "it has more than two columns, but does not look like one community a line. If it is "
            f"a table, name the labels' column, as in {path}:2, and quote labels that hold spaces."
        )
    return True


def _find(texts: list[str], graph: Graph) -> NodeArray:
    return NodeTable(texts, {}).find_in(graph)
