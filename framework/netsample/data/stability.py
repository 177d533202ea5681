"""How far communities recur in replicas: other runs, or runs on parts of the same sample."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from netsample.data.arrays import BoolArray, FloatArray, IntArray
from netsample.data.partition import Partition
from netsample.runtime.threads import thread_map

SOLID = 0.8
"""The least stability of a solid community."""


@dataclass(frozen=True, eq=False)
class Stability:
    """How far to believe each community of a partition, and each node's place in it."""

    communities: FloatArray
    """By label: the F1 score with its best match in a replica, as a mean over the replicas."""
    confidence: FloatArray
    """For each node: the share of the replicas that put it in that match."""
    solid: BoolArray
    """By label: whether its stability is 0.8 or more, and it is neither one node nor chance."""

    @classmethod
    def of(
        cls, partition: Partition, replicas: Sequence[IntArray], beats_chance: bool = True
    ) -> "Stability":
        """A replica has a label for each of the partition's nodes, or -1 for one that it lacks."""
        matches = thread_map(lambda replica: _matched(partition, replica), replicas)
        scores, kept = (np.mean(each, axis=0) for each in zip(*matches, strict=True))
        return cls(scores, kept, (scores >= SOLID) & (partition.sizes > 1) & beats_chance)


def _matched(partition: Partition, replica: IntArray) -> tuple[FloatArray, BoolArray]:
    """Each community's best F1 on the nodes that both have, and the nodes in that best match."""
    shared, width = replica >= 0, replica.max(initial=0) + 1
    ours, theirs = partition.labels[shared], replica[shared]
    pairs, common = np.unique(ours * width + theirs, return_counts=True)
    own, other = np.divmod(pairs, width)
    scores = 2 * common / (np.bincount(ours)[own] + np.bincount(theirs)[other])
    best, matches = np.zeros(partition.count), np.full(partition.count, width)
    np.maximum.at(best, own, scores)
    np.minimum.at(matches, own, np.where(scores == best[own], other, width))
    return best, replica == matches[partition.labels]
