"""Neighbour lists in the form that kernels read."""

from typing import NamedTuple

import numpy as np

from netsample.data.arrays import FloatArray, IntArray, NodeArray
from netsample.runtime.compiler import kernel, kernel_methods, prefetch

AHEAD = 8
"""How many rows ahead a kernel prefetches."""
ABREAST = 256
"""How many binary searches run side by side, so that their cache misses overlap."""


class Rows(NamedTuple):
    """Node ``v``'s neighbours are ``indices[starts[v]:stops[v]]``, in the order of their ids.

    The methods work in Python and in kernels. ``weights`` is empty when there are none, so that
    one compilation serves both kinds of graph.
    """

    starts: IntArray
    stops: IntArray
    indices: NodeArray
    weights: FloatArray

    def degree(self, node: int) -> int:
        """The length of a node's list."""
        return int(self.stops[node] - self.starts[node])

    def degrees(self, nodes: NodeArray) -> IntArray:
        """The degrees of many nodes. Unlike the other methods, it does not work in kernels."""
        return self.stops[nodes] - self.starts[nodes]

    def neighbor(self, node: int, rank: int) -> int:
        """The neighbour at position ``rank`` of a node's list, counted from 0."""
        return int(self.indices[self.starts[node] + rank])

    def neighbors(self, node: int) -> NodeArray:
        """A node's list, as a view of ``indices``."""
        return self.indices[self.starts[node] : self.stops[node]]

    def weight(self, position: int) -> float:
        """The weight of the edge at ``indices[position]``."""
        return float(self.weights[position]) if len(self.weights) else 1.0

    def look_ahead(self, nodes: NodeArray, index: int) -> None:
        """In a kernel that reads these nodes' lists in turn, start to load the next ones."""
        last = len(nodes) - 1
        prefetch(self.starts, nodes[min(index + 2 * AHEAD, last)])
        start = self.starts[min(max(nodes[min(index + AHEAD, last)], 0), len(self.starts) - 1)]
        prefetch(self.indices, start)
        prefetch(self.indices, start + 16)


class Arcs(NamedTuple):
    """Each node's lists by direction, as ``Graph.arcs`` gives them. Without any, both are alike."""

    outward: Rows
    """The nodes that it links to."""
    inward: Rows
    """The nodes that link to it."""


kernel_methods(Rows.degree, Rows.neighbor, Rows.neighbors, Rows.weight, Rows.look_ahead)


@kernel(borrow=True)
def search_rows(rows: Rows, pairs: IntArray, places: IntArray) -> None:
    """Bisect the first node's list, which must ascend, for the second node of each pair."""
    for index in range(len(pairs)):
        node, wanted = pairs[index, 0], pairs[index, 1]
        low, high = rows.starts[node], rows.stops[node]
        while low < high:
            middle = (low + high) >> 1
            low, high = (middle + 1, high) if rows.indices[middle] < wanted else (low, middle)
        places[index] = low if low < rows.stops[node] and rows.indices[low] == wanted else -1


@kernel(borrow=True)
def list_edges(rows: Rows, sources: NodeArray, targets: NodeArray, weights: FloatArray) -> int:
    """List the arcs that lead to a higher node, as far as there is room, and count them."""
    count = 0
    for node in range(len(rows.starts)):
        for position in range(np.uint64(rows.starts[node]), np.uint64(rows.stops[node])):
            if count == len(sources):
                return count
            # Write every arc and advance past the wanted ones: no CPU predicts that branch.
            place, other = np.uint64(count), rows.indices[position]
            sources[place], targets[place] = node, other
            if len(weights):
                weights[place] = rows.weights[position]
            count += other > node
    return count


@kernel(borrow=True)
def edges_at(rows: Rows, places: IntArray, edges: NodeArray) -> None:
    """Write the owner and the neighbour at each place in ``indices``. ``starts`` must ascend."""
    owners = np.empty(ABREAST, np.int64)
    for first in range(0, len(places), ABREAST):
        some, span = places[first : first + ABREAST], len(rows.starts)
        for index in range(len(some)):
            owners[index] = 0
        while span > 1:
            half = span >> 1
            for index in range(len(some)):
                # The sign, as a mask. In this form the loop is vectorised, and has no branch.
                reached = (rows.starts[np.uint64(owners[index] + half)] - some[index] - 1) >> 63
                owners[index] += half & reached
            span -= half
        for index, place in enumerate(some):
            edges[first + index, 0], edges[first + index, 1] = owners[index], rows.indices[place]
