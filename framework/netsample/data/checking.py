"""Checking a graph's arrays, before any kernel trusts them."""

import numpy as np

from netsample.data.adjacency import Adjacency
from netsample.data.arrays import IntArray, frozen
from netsample.data.rows import AHEAD, Rows
from netsample.errors import InputError
from netsample.runtime.compiler import kernel, prefetch

_FAULTS = (
    None,
    "lists a neighbour that is not one of its nodes",
    "has a self-loop",
    "has a neighbour list that is out of order, or repeats a node",
    "is not symmetric",
)


def require_sound(graph: Adjacency) -> None:
    """Refuse a graph that was made by hand and breaks a rule. Each graph is checked once."""
    if not graph.trusted and (fault := graph_fault(graph)):
        raise InputError(
            f"The graph {fault}. Build it with graph_from_edges, or load a scipy matrix."
        )
    graph.trusted = True


def graph_fault(graph: Adjacency) -> str | None:
    """What keeps a graph from being simple, symmetric and positively weighted, if anything."""
    indptr, weights, entries = graph.indptr, graph.weights, len(graph.indices)
    if any(array.ndim != 1 for array in (graph.ids, indptr, graph.indices)):
        return "has an array that is not one-dimensional"
    if any(len(values) != graph.node_count for values in graph.attributes.values()):
        return "has an attribute without one value for each node"
    if len(indptr) != graph.node_count + 1 or indptr[0] != 0 or indptr[-1] != entries:
        return "has arrays whose lengths disagree"
    if graph.degrees.min(initial=0) < 0 or (weights is not None and weights.shape != (entries,)):
        return "has arrays whose lengths disagree"
    if weights is not None and not 0 < weights.min(initial=1) <= weights.max(initial=1) < np.inf:
        return "has a weight that is not a positive number"
    if graph.ids.dtype != object and (graph.ids[1:] <= graph.ids[:-1]).any():
        return "has ids that are out of order, or repeated"
    weights = frozen(np.empty(0)) if weights is None else weights
    return rows_fault(Rows(indptr[:-1], indptr[1:], graph.indices, weights))


def rows_fault(rows: Rows) -> str | None:
    return _FAULTS[_row_fault(rows, rows.starts.copy())]


@kernel(borrow=True)
def _row_fault(rows: Rows, mirrors: IntArray) -> int:
    # Rows are sorted, so the edges into a node arrive in the order of its own list.
    indices, end = rows.indices, len(rows.indices) - 1
    for node in range(len(mirrors)):
        last, matched = -1, mirrors[node]
        if matched > rows.stops[node]:
            return 4
        for position in range(rows.starts[node], rows.stops[node]):
            prefetch(mirrors, indices[min(position + 4 * AHEAD, end)])
            soon = min(max(indices[min(position + 2 * AHEAD, end)], 0), len(mirrors) - 1)
            prefetch(indices, mirrors[soon])
            other = indices[position]
            if not 0 <= other < len(mirrors):
                return 1
            if other == node:
                return 2
            if other <= last:
                return 3
            last = other
            if position < matched:  # checked from its lower end
                continue
            mirror = mirrors[other]
            mirrors[other] += 1
            if other < node or mirror > end or indices[mirror] != node:
                return 4
            prefetch(rows.weights, mirrors[soon])
            if rows.weight(mirror) != rows.weight(position):
                return 4
    return 0
