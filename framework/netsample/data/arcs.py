"""Arcs packed into keys that sort by row, then by neighbour, then by direction."""

import numpy as np

from netsample.data.arrays import FloatArray, IntArray, NodeArray
from netsample.runtime.compiler import kernel

NODE_BITS = 0x7FFFFFFF
BOTH_WAYS, LOOPS, REPEATS = 2, 3, 4
"""The columns of a tally. Columns 0 and 1 count the pairs joined in no direction and in one."""


@kernel(borrow=True)
def deal(
    sources: NodeArray, targets: NodeArray, weights: FloatArray, shift: int,
    bounds: IntArray, keys: IntArray, doubled: FloatArray,
) -> None:  # fmt: skip
    for edge in range(len(sources)):
        bounds[(sources[edge] >> shift) + 2] += 1
        bounds[(targets[edge] >> shift) + 2] += 1
    for bucket in range(2, len(bounds)):
        bounds[bucket] += bounds[bucket - 1]
    for edge in range(len(sources)):
        row, other = np.int64(sources[edge]), np.int64(targets[edge])
        for backward in range(2):
            place = bounds[(row >> shift) + 1]
            bounds[(row >> shift) + 1] = place + 1
            keys[place] = row << 32 | other << 1 | backward
            if len(weights):
                doubled[place] = weights[edge]
            row, other = other, row


@kernel(borrow=True)
def merge(
    keys: IntArray, weights: FloatArray, mutual: bool,
    degrees: IntArray, indices: NodeArray, tally: IntArray, directed_degrees: IntArray,
) -> int:  # fmt: skip
    """Merge sorted arcs, moving their weights to the front. ``tally`` counts each case twice.

    ``directed_degrees`` has no rows if they are not wanted.
    """
    count = start = 0
    while start < len(keys):
        pair, stop = keys[start] >> 1, start + 1
        while stop < len(keys) and keys[stop] >> 1 == pair:
            stop += 1
        row, other = pair >> 31, pair & NODE_BITS
        outward, inward, weight = keys[start] & 1 == 0, keys[stop - 1] & 1 == 1, 1.0
        if len(weights):
            forward = backward = 0.0
            for arc in range(start, stop):
                forward += 0.0 if keys[arc] & 1 else weights[arc]
                backward += weights[arc] if keys[arc] & 1 else 0.0
            outward, inward, weight = forward > 0, backward > 0, max(forward, backward)
        directions = outward + inward
        if row == other:
            tally[LOOPS] += stop - start
        else:
            tally[directions] += 1
            tally[REPEATS] += stop - start - 1 - (keys[start] != keys[stop - 1])
            if directions > mutual:
                if len(weights):
                    weights[count] = weight
                indices[count] = other
                degrees[row] += 1
                count += 1
                if len(directed_degrees):
                    directed_degrees[row, 0] += inward
                    directed_degrees[row, 1] += outward
                    directed_degrees[row, 2] += inward & outward
        start = stop
    return count
