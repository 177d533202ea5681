"""Neighbour lists in the form that kernels read."""

from typing import NamedTuple

import numpy as np

from netsample.data.arrays import FloatArray, IntArray, NodeArray
from netsample.runtime.compiler import kernel, kernel_methods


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
        return int(self.stops[node] - self.starts[node])

    def degrees(self, nodes: NodeArray) -> IntArray:
        """Many at once, outside kernels."""
        return self.stops[nodes] - self.starts[nodes]

    def neighbor(self, node: int, rank: int) -> int:
        return int(self.indices[self.starts[node] + rank])

    def neighbors(self, node: int) -> NodeArray:
        return self.indices[self.starts[node] : self.stops[node]]

    def weight(self, position: int) -> float:
        """The weight of the edge at ``indices[position]``."""
        return float(self.weights[position]) if len(self.weights) else 1.0


kernel_methods(Rows.degree, Rows.neighbor, Rows.neighbors, Rows.weight)


@kernel
def search_rows(rows: Rows, pairs: IntArray, places: IntArray) -> None:
    """Bisect the first node's list, which must ascend, for the second node of each pair."""
    for index in range(len(pairs)):
        node, wanted = pairs[index, 0], pairs[index, 1]
        low, high = rows.starts[node], rows.stops[node]
        while low < high:
            middle = (low + high) >> 1
            low, high = (middle + 1, high) if rows.indices[middle] < wanted else (low, middle)
        places[index] = low if low < rows.stops[node] and rows.indices[low] == wanted else -1


@kernel
def list_edges(rows: Rows, sources: NodeArray, targets: NodeArray, weights: FloatArray) -> int:
    """List the arcs that lead to a higher node, as far as there is room, and count them."""
    count = 0
    for node in range(len(rows.starts)):
        first = stop = rows.stops[node]
        while first > rows.starts[node] and rows.indices[np.uint64(first - 1)] > node:
            first -= 1
        for position in range(first, min(stop, first + len(sources) - count)):
            place, arc = np.uint64(count), np.uint64(position)
            sources[place], targets[place] = node, rows.indices[arc]
            if len(weights):
                weights[place] = rows.weights[arc]
            count += 1
    return count
