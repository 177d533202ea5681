"""The graph between groups of nodes, in a size that does not grow with the edges."""

from typing import Any

import numpy as np
from numpy.random import Generator

import netsample as ns
from netsample_plugins.clusterers.leiden.arrays import Arrays, Unsigned, coming_neighbour, weight_of
from netsample_plugins.clusterers.leiden.level import Level

MOST_EDGES, NODES_PER_EXTRA_EDGE = 2_000_000, 8
"""A summary takes about 100 bytes for each edge that it keeps."""


def room_for(level: Level) -> int:
    """How many edges a summary of this graph may keep."""
    return MOST_EDGES + level.size // NODES_PER_EXTRA_EDGE


def summary(level: Level, groups: Unsigned, count: int, rng: Generator) -> Level:
    """The graph with a node for each group, made by reading the rows in order.

    If there is no room for all the edges between groups, it keeps a sample of them, each weighted
    by the inverse of its chance. Every group gets the same quota, so small ones keep all theirs.
    """
    from scipy.sparse import csr_array  # slow to import, and only refining needs it

    graph = level.graph
    chances = _chances(_leaving_edges(level, groups, count), room_for(level))
    offset = rng.random()

    def draw(first: Any, end: Any) -> tuple[ns.NodeArray, ns.FloatArray]:
        most = int((graph.ends[first:end] - graph.starts[first:end]).sum()) + 1
        ends, weights = np.empty((2, most), np.int32), np.empty(most)
        kept = _draw(graph, first, end, groups, chances, offset, ends, weights)
        return ends[:, :kept].copy(), weights[:kept].copy()

    ends, weights = map(np.hstack, zip(*level.map_rows(draw), strict=True))
    one_way = csr_array((weights, tuple(ends)), shape=(count, count))  # adds up repeats
    between = (one_way + one_way.T).astype(np.float32)
    indptr, indices = between.indptr.astype(np.uint64), between.indices.astype(np.uint32)
    strengths = np.asarray(np.bincount(groups, graph.strengths, count), float)
    return Level(Arrays(indptr[:-1], indptr[1:], indices, between.data, strengths))


def _leaving_edges(level: Level, groups: Unsigned, count: int) -> ns.FloatArray:
    leaving = np.empty(len(groups))
    level.map_rows(lambda first, end: _count_leaving(level.graph, first, end, groups, leaving))
    return np.asarray(np.bincount(groups, leaving, count), float)


def _chances(leaving: ns.FloatArray, room: int) -> ns.FloatArray:
    """The share of its edges that each group keeps, under the highest quota that fits."""
    if leaving.sum() <= 2 * room:  # an edge leaves two groups
        return np.ones(len(leaving))
    ascending = np.sort(leaving)
    left = room - (np.cumsum(ascending) - ascending)
    quota = (left / np.arange(len(leaving), 0, -1)).max()
    return np.asarray(quota / np.maximum(leaving, quota))


@ns.kernel(borrow=True)
def _count_leaving(
    graph: Arrays, first: Any, end: Any, groups: Unsigned, leaving: ns.FloatArray
) -> None:
    for node in range(first, end):
        count = 0
        for edge in range(graph.starts[node], graph.ends[node]):
            ns.kit.prefetch(groups, coming_neighbour(graph, edge))
            count += groups[graph.indices[edge]] != groups[node]
        leaving[node] = count


@ns.kernel(borrow=True)
def _draw(
    graph: Arrays,
    first: Any,
    end: Any,
    groups: Unsigned,
    chances: ns.FloatArray,
    offset: float,
    ends: ns.NodeArray,
    weights: ns.FloatArray,
) -> int:
    """Systematic sampling: keep an edge whenever the chances so far pass a whole number."""
    kept, due = 0, offset
    for node in range(first, end):
        own = groups[node]
        for edge in range(graph.starts[node], graph.ends[node]):
            ns.kit.prefetch(groups, coming_neighbour(graph, edge))
            other = graph.indices[edge]
            # Both ends list an edge. The lower group takes it, so that repeats run one way and add.
            if own < groups[other]:
                chance = max(chances[own], chances[groups[other]])
                ends[0, kept], ends[1, kept] = own, groups[other]
                weights[kept] = weight_of(graph, edge) / chance
                due += chance
                kept += due >= 1
                due -= due >= 1
    return kept
