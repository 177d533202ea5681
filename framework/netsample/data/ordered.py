"""Neighbour lists without sorting, from edges that are sorted already, as in most files."""

import numpy as np

from netsample.data.arrays import FloatArray, IntArray, NodeArray, frozen
from netsample.data.checking import rows_fault
from netsample.data.rows import Rows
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
        if _bound(rows, others, indptr):
            bounds, indices, values = frozen(indptr), frozen(others.copy()), frozen(weights.copy())
            if not rows_fault(Rows(bounds[:-1], bounds[1:], indices, values)):
                return bounds, indices, values
    return None


@kernel(borrow=True)
def _rise(sources: NodeArray, targets: NodeArray) -> bool:
    """Whether the edges are sorted, by lower or by higher end, with no repeat or self-loop."""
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


@kernel(borrow=True)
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


@kernel(borrow=True)
def _bound(rows: NodeArray, others: NodeArray, indptr: IntArray) -> bool:
    """Fill ``indptr``, and return whether the arcs are sorted by row and have no repeat."""
    last = -1
    for arc in range(len(rows)):
        key = np.int64(rows[arc]) << 32 | others[arc]
        if key <= last:
            return False
        indptr[np.uint32(rows[arc] + 1)] = arc + 1
        last = int(key)
    for node in range(1, len(indptr)):
        indptr[node] = max(indptr[node], indptr[node - 1])
    return True
