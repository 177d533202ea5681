"""Rows without sorting, from edges that come once each and in order, as most programs list them."""

import numpy as np

from netsample.data.arrays import FloatArray, IntArray, NodeArray
from netsample.runtime.compiler import kernel


@kernel
def are_in_order(sources: NodeArray, targets: NodeArray) -> bool:
    """Whether the edges rise strictly, by their lower ends or by their higher ends."""
    by_lower = by_higher = True
    last_low = last_high = -1
    for edge in range(len(sources)):
        low, high = min(sources[edge], targets[edge]), max(sources[edge], targets[edge])
        by_lower &= (low > last_low) | ((low == last_low) & (high > last_high))
        by_higher &= (high > last_high) | ((high == last_high) & (low > last_low))
        if low == high or not (by_lower | by_higher):
            return False
        last_low, last_high = low, high
    return True


def spread(
    node_count: int, sources: NodeArray, targets: NodeArray, weights: FloatArray
) -> tuple[IntArray, NodeArray, FloatArray]:
    """The ``indptr``, ``indices`` and ``weights`` of edges that ``are_in_order``."""
    bounds = np.zeros(node_count + 2, np.int64)
    indices, doubled = np.empty(2 * len(sources), np.int32), np.empty(2 * len(weights))
    _spread(sources, targets, weights, bounds, indices, doubled)
    return bounds[:-1], indices, doubled


@kernel
def _spread(
    sources: NodeArray, targets: NodeArray, weights: FloatArray,
    bounds: IntArray, indices: NodeArray, doubled: FloatArray,
) -> None:  # fmt: skip
    counts, places = bounds[2:], bounds[1:]
    for edge in range(len(sources)):
        counts[np.uint32(sources[edge])] += 1
        counts[np.uint32(targets[edge])] += 1
    for node in range(1, len(counts)):
        counts[node] += counts[node - 1]
    for edge in range(len(sources)):
        row, other = np.uint32(sources[edge]), np.uint32(targets[edge])
        for _ in range(2):
            place = np.uint64(places[row])
            places[row] += 1
            indices[place] = other
            if len(weights):
                doubled[place] = weights[edge]
            row, other = other, row
