"""One partition from several runs of any clusterer (after Lancichinetti and Fortunato, 2012)."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from netsample.data.arrays import FloatArray, IntArray
from netsample.data.graph import Graph
from netsample.data.partition import Partition
from netsample.data.rows import Rows
from netsample.interfaces.clusterer import Clusterer
from netsample.pipeline.outputs import checked_partition
from netsample.runtime.compiler import kernel
from netsample.runtime.threads import thread_map

LEAST_AGREEMENT = 1 / 3
"""An edge is dropped if a smaller share of the runs has it inside a community."""


def vote(clusterer: Clusterer, graph: Graph, rng: Generator, *start: Partition) -> Partition:
    return checked_partition(clusterer.vote(graph, rng, *start), graph)


def consensus(
    clusterer: Clusterer, graph: Graph, runs: int, rng: Generator
) -> tuple[Partition, list[IntArray]]:
    """The communities of the graph weighted by the runs' agreement, and each run's labels."""
    votes = thread_map(lambda stream: vote(clusterer, graph, stream).labels, rng.spawn(runs))
    return vote(clusterer, graph.reweighted(_agreement(graph, votes)), rng).by_size(), votes


def _agreement(graph: Graph, votes: Sequence[IntArray]) -> FloatArray:
    """For each entry of the lists, the share of the votes that join its ends, or 0 to drop it.

    A node that the votes disagree on keeps its best edges, so that it is not left alone.
    """
    counts, most = np.zeros(len(graph.indices), np.uint8), np.zeros(graph.node_count, np.uint8)
    _count(graph.rows, np.stack(votes, axis=1, dtype=np.int32), counts, most)
    least = np.minimum(most, round(LEAST_AGREEMENT * len(votes)))
    counts *= counts >= np.minimum(np.repeat(least, graph.degrees), least[graph.indices])
    return counts / len(votes)


@kernel(borrow=True)
def _count(
    rows: Rows, votes: NDArray[np.int32], counts: NDArray[np.uint8], most: NDArray[np.uint8]
) -> None:
    for node in range(len(most)):
        for position in range(rows.starts[node], rows.stops[node]):
            other, count = np.uint32(rows.indices[position]), 0
            for run in range(votes.shape[1]):
                count += votes[node, run] == votes[other, run]
            counts[position], most[node] = count, max(most[node], count)
