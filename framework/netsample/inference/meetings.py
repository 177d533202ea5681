"""The number of nodes, from how often independent draws coincide or are neighbours."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from netsample.data.arrays import FloatArray, IntArray, numbered
from netsample.inference.designs import Census, Fitted, Walks
from netsample.inference.sample import Sample
from netsample.inference.total import Total

if TYPE_CHECKING:
    from scipy.sparse import csr_array

FEWEST_MEETINGS = 10


def node_total(sample: Sample) -> tuple[Total, bool]:
    """The number of nodes that a sample describes, and whether it was long enough to tell.

    A census has it as a total. Otherwise, a draw of degree d is or neighbours a uniform node with
    probability ``(d + 1) / N``, and how often the draws of different groups do gives N.
    """
    if isinstance(sample.best.design, Census):
        return sample.best.total(), True
    if sample.whole:
        nodes, long_enough = node_total(sample.whole)
        return nodes * sample.total() / sample.whole.total(), long_enough
    weights, count = sample.replicates.weights, int(sample.replicates.cells.max())
    places, near, reach = _neighborhoods(sample)
    # Only one of a pair must be uniform. Weighting both would let rare pairs of leaves decide.
    entries = places * count + (sample.replicates.cells - 1)
    drawn, uniform = (
        np.bincount(entries, values, len(reach) * count).reshape(-1, count)
        for values in (None, weights)
    )
    meetings = drawn.T @ (near @ uniform)
    chances = np.outer(reach @ drawn, uniform.sum(axis=0))
    # Draws of one group are not independent, and nor are a walk's in consecutive batches.
    apart = abs(np.subtract.outer(np.arange(count), np.arange(count)))
    independent = apart > isinstance(sample.design, Walks)
    meetings, chances = meetings * independent, chances * independent
    if not meetings.any():  # as if one typical pair had
        guess = max(chances.sum() / weights.mean() / 2, 1)
        return Total(np.append(guess, np.full(sample.replicates.count, np.nan))), False
    enough = np.count_nonzero(meetings) >= min(2 * FEWEST_MEETINGS, independent.sum() // 2 + 1)
    nodes = sample.replicates.paired(chances) / sample.replicates.paired(meetings)
    if not isinstance(sample.design, Fitted):
        return nodes, bool(enough)
    # Fitted weights depend on the mean degree, which differs between replicates. Draws collide in
    # proportion to their degrees, so each replicate is corrected by its weighted mean degree.
    held = sample.sum(weights * (sample.degrees + 1)) / sample.sum(weights)
    moved = sample.total(sample.degrees + 1) / sample.total()
    return nodes * held / moved, bool(enough)


def _neighborhoods(sample: Sample) -> tuple[IntArray, csr_array[np.float64], FloatArray]:
    """Each draw's place among the nodes read, which of those meet, and how many each can meet."""
    from scipy.sparse import csr_array, eye_array

    if not sample.has_lists:  # then draws meet only by coinciding
        nodes, numbers = numbered(sample.nodes)
        return numbers.astype(np.int64), eye_array(len(nodes), format="csr"), np.ones(len(nodes))
    seen = sample.probe.seen()
    places = np.empty(len(seen.nodes), np.int64)
    places[seen.queried] = np.arange(len(seen.queried))
    lengths = seen.rows.degrees(seen.queried)
    lists = csr_array(
        (np.ones(lengths.sum()), seen.rows.indices, np.append(0, np.cumsum(lengths))),
        shape=(len(lengths), len(places)),
    )
    near = lists[:, seen.queried] + eye_array(len(lengths), format="csr")
    drawable = ~sample.probe.ruled_out(seen.nodes)
    return places[seen.local(sample.nodes)], near, lists @ drawable + 1
