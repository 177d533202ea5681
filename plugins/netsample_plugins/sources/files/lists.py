"""Adjacency lists."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import netsample as ns
from netsample_plugins.sources.files import writing
from netsample_plugins.sources.files.lines import Picked, row_lines

# What follows a neighbour in networkx's multi-line adjacency lists.
_MULTILINE = re.compile(rb"^[^\s\"]+ \{('.*)?\}\r?$", re.MULTILINE)


class AdjacencyList(ns.FileFormat):
    """A line for each node: its id, perhaps with a colon, and then those of its neighbours."""

    separator: str | None = None
    """One character, or tab, comma, semicolon, pipe or space."""

    holds = frozenset({"isolated nodes"})

    def read(self, file: ns.File, graph: ns.GraphBuilder) -> None:
        if _MULTILINE.search(file.head[:4096]):
            raise ns.InputError("it has a line for each edge. Save it as a table of edges.")
        separator = self.separator or file.likely_separator()
        colons = None
        for block in file.blocks(separator, comments="#"):
            block = block.without(block.widths == 0)
            heads = block.column(0)
            if colons is None and len(block):
                colons = _has_colon(heads.take(slice(1)).texts()[0], block)
            if colons:
                heads.require(heads.data[heads.ends - 1] == ord(":"), "an id and a colon.")
                heads = heads._replace(ends=heads.ends - 1)
            nodes = graph.nodes(heads)
            cells, row, _ = block.columns_from(1)
            graph.edges(nodes[row], graph.nodes(cells))

    def write(self, graph: ns.Graph, name: Path) -> Iterator[str | bytes]:
        cells = np.insert(graph.indices, graph.indptr[:-1], np.arange(graph.node_count))
        bounds = graph.indptr + np.arange(graph.node_count + 1)
        yield from row_lines(bounds, Picked(writing.spellings(graph.ids, writing.quoted), cells))


def _has_colon(first: str, block: ns.Block) -> bool:
    if block.begins_with('"')[0]:
        return False
    if re.search(r"^\S+:\s", first):
        raise ns.InputError(f"{first!r} joins a node to a neighbour. Use one separator throughout.")
    return first.endswith(":")
