"""The directions of the edges that a remote network has listed."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.data.adjacency import Adjacency
from netsample.data.arrays import NodeArray
from netsample.data.edge_list import EdgeList
from netsample.data.ids import as_ids


class ListedArcs:
    """The arcs to and from the nodes that were read. ``ids`` is the network's own, growing list."""

    directed = True

    def __init__(self, ids: list[Hashable]) -> None:
        self._ids = ids
        self._lists: list[tuple[int, NodeArray, NDArray[Any]]] = []

    def add(self, node: int, neighbors: NodeArray, weights: NDArray[Any]) -> None:
        """``weights`` has a row for each neighbour, as in ``Listing.arcs``."""
        self._lists.append((node, neighbors, weights))

    def within(self, graph: Adjacency) -> EdgeList:
        """The arcs behind a graph's edges, in the order of its ids."""
        nodes, lists, pairs = zip(*self._lists, strict=True)
        ends = np.column_stack([np.repeat(nodes, list(map(len, lists))), np.concatenate(lists)])
        weights = np.concatenate(pairs, dtype=float).ravel()
        present = weights > 0
        arcs = np.column_stack([ends.ravel(), ends[:, ::-1].ravel()])[present]
        # An arc between two nodes that were read is in both of their lists.
        _, first = np.unique(arcs[:, 0] << 32 | arcs[:, 1], return_index=True)
        sources, targets = arcs[first].T.astype(np.int32)
        listed = EdgeList(as_ids(self._ids), sources, targets, weights[present][first], None, True)
        return listed.within(graph).summed()
