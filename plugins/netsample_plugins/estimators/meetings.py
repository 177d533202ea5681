"""The number of nodes, from how often independent draws coincide or are neighbours."""

import numpy as np

import netsample as ns
from netsample_plugins.estimators.ratio import Tally, ratio

FEWEST_MEETINGS = 10


def nodes_by_meetings(sample: ns.Sample) -> tuple[ns.FloatArray, bool]:
    """A draw of degree d meets a uniform node with probability ``(d + 1) / N``. Solve for N.

    Returns N with its replicates, and whether enough groups of draws met for it to mean much.
    """
    import scipy.sparse

    tally, seen = Tally(sample), sample.probe.seen()
    queries = np.empty(len(seen.nodes), np.int64)
    queries[seen.queried] = np.arange(len(seen.queried))
    lengths = seen.rows.degrees(seen.queried)  # 0 if only degrees were recorded
    lists = scipy.sparse.csr_array(
        (np.ones(lengths.sum()), seen.rows.indices, np.append(0, np.cumsum(lengths))),
        shape=(len(lengths), len(queries)),
    )
    near = lists[:, seen.queried] + scipy.sparse.eye_array(len(lengths))
    cells = tally.groups - 1, queries[seen.local(tally.nodes)]
    # Only one of a pair must be uniform. Weighting both would let rare pairs of leaves decide.
    drawn, uniform = (
        scipy.sparse.csr_array((weights, cells), (tally.group_count, len(lengths)))
        for weights in (np.ones(len(tally.weights)), tally.weights)
    )
    meetings = (drawn @ near @ uniform.T).toarray()
    chances = np.outer(drawn @ (lengths + 1), uniform.sum(axis=1))
    for pairs in (meetings, chances):
        np.fill_diagonal(pairs, 0)  # draws of one group are not independent
    enough = np.count_nonzero(meetings) >= min(2 * FEWEST_MEETINGS, meetings.size // 2 + 1)
    if not meetings.any():  # as if one typical pair had
        return np.append(
            max(chances.sum() / tally.weights.mean() / 2, 1),
            np.full(tally.group_count, np.nan),
        ), False
    # Weights may rest on the mean degree, which each replicate has its own estimate of. A draw
    # meets others in proportion to its degree, so the count moves against the weighted degree.
    held = ratio(tally.sum(tally.weights * (tally.degrees + 1)), tally.sum(tally.weights))
    moved = ratio(tally.total(tally.degrees + 1), tally.total())
    return ratio(_without_each(chances) * held, _without_each(meetings) * moved), bool(enough)


def _without_each(pairs: ns.FloatArray) -> ns.FloatArray:
    return np.asarray(pairs.sum() - np.append(0, pairs.sum(axis=0) + pairs.sum(axis=1)))
