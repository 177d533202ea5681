"""The edges among some of a graph's nodes."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.data.arrays import BoolArray, FloatArray, IntArray, NodeArray, frozen
from netsample.data.rows import Rows
from netsample.runtime.compiler import kernel
from netsample.runtime.threads import jobs, thread_map

PER_THREAD = 1 << 15
"""The fewest rows that repay a thread."""


def ascending(nodes: NDArray[np.integer[Any]], count: int) -> NodeArray:
    """Each of these nodes once, in order. It is ``np.unique`` without the sort."""
    if len(nodes) and not 0 <= nodes.min() <= nodes.max() < count:  # before a cast could wrap them
        raise IndexError("the graph has no node at such a position")
    present, found = np.zeros(count, bool), np.empty(min(len(nodes), count) + 1, np.int32)
    return found[: _ascending(frozen(np.ascontiguousarray(nodes, np.int32)), present, found)]


def rows_among(rows: Rows, kept: NodeArray) -> tuple[IntArray, NodeArray, FloatArray]:
    """The ``indptr``, ``indices`` and ``weights`` of the subgraph on the ascending ``kept``."""
    numbers, room = np.zeros(len(rows.starts), np.int32), np.zeros(len(kept) + 1, np.int64)
    _number(rows, kept, numbers, room)
    indptr = np.zeros_like(room)

    def copy(first: int, last: int) -> tuple[NodeArray, FloatArray]:
        indices = np.empty(room[last] - room[first] + 1, np.int32)
        weights = np.empty(len(indices) if len(rows.weights) else 0)
        count = _copy(rows, kept[first:last], numbers, indptr[first + 1 :], indices, weights)
        return indices[:count], weights[:count]

    count = min(jobs(), len(kept) // PER_THREAD) or 1
    parts = list(pairwise(len(kept) * part // count for part in range(count + 1)))
    indices, weights = zip(*thread_map(lambda part: copy(*part), parts), strict=True)
    for first, last in parts[1:]:
        indptr[first + 1 : last + 1] += indptr[first]
    return indptr, np.concatenate(indices), np.concatenate(weights)


@kernel(borrow=True)
def _ascending(nodes: NodeArray, present: BoolArray, found: NodeArray) -> int:
    for node in nodes:
        present[node] = True
    count = 0
    for node in range(len(present)):
        found[np.uint64(count)] = node
        count += present[node]
    return count


@kernel(borrow=True)
def _number(rows: Rows, kept: NodeArray, numbers: NodeArray, room: IntArray) -> None:
    """Number the kept nodes from 1, and sum their degrees as they come."""
    total = 0
    for index, node in enumerate(kept):
        total += rows.degree(node)
        numbers[np.uint32(node)], room[index + 1] = index + 1, total


@kernel(borrow=True)
def _copy(
    rows: Rows, kept: NodeArray, numbers: NodeArray,
    stops: IntArray, indices: NodeArray, weights: FloatArray,
) -> int:  # fmt: skip
    end = 0
    for index, node in enumerate(kept):
        rows.look_ahead(kept, index)
        for position in range(np.uint64(rows.starts[node]), np.uint64(rows.stops[node])):
            # Write every entry and advance past the wanted ones: no CPU predicts that branch.
            number = numbers[np.uint32(rows.indices[position])]
            indices[np.uint64(end)] = number - 1
            if len(weights):
                weights[end] = rows.weights[position]
            end += number > 0
        stops[index] = end
    return end
