"""Rows without sorting, from edges that come in order, as most programs list them."""

import numpy as np

from netsample.data.arrays import FloatArray, IntArray, NodeArray
from netsample.runtime.compiler import kernel


def ordered_rows(
    node_count: int, sources: NodeArray, targets: NodeArray, weights: FloatArray, mutual: bool
) -> tuple[IntArray, NodeArray, FloatArray] | None:
    """The ``indptr``, ``indices`` and ``weights``, if each edge comes once or once either way."""
    if not mutual and _rise(sources, targets):
        bounds = np.zeros(node_count + 2, np.int64)
        indices, doubled = np.empty(2 * len(sources), np.int32), np.empty(2 * len(weights))
        _spread(sources, targets, weights, bounds, indices, doubled)
        return bounds[:-1], indices, doubled
    for rows, others in (sources, targets), (targets, sources):
        indptr = np.zeros(node_count + 1, np.int64)
        if _bound(rows, others, indptr) and _mirror(indptr, indptr.copy(), others, weights):
            return indptr, others.copy(), weights.copy()
    return None


@kernel
def _rise(sources: NodeArray, targets: NodeArray) -> bool:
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


@kernel
def _bound(rows: NodeArray, others: NodeArray, indptr: IntArray) -> bool:
    """Fill ``indptr``, if the arcs rise strictly, row by row."""
    last = -1
    for arc in range(len(rows)):
        key = np.int64(rows[arc]) << 32 | others[arc]
        if key <= last or rows[arc] == others[arc]:
            return False
        indptr[np.uint32(rows[arc] + 1)] = arc + 1
        last = int(key)
    for node in range(1, len(indptr)):
        indptr[node] = max(indptr[node], indptr[node - 1])
    return True


@kernel
def _mirror(indptr: IntArray, unmatched: IntArray, others: NodeArray, weights: FloatArray) -> bool:
    """Whether each arc has its like leading back. A row is matched from its front."""
    for node in range(len(indptr) - 1):
        for arc in range(unmatched[node], indptr[node + 1]):
            other = np.uint32(others[arc])
            back = np.uint64(unmatched[other])
            if back == indptr[other + 1] or others[back] != node:
                return False
            if len(weights) and weights[back] != weights[arc]:
                return False
            unmatched[other] += 1
    return True
