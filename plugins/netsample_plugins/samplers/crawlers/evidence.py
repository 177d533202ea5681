"""What the lists read so far suggest about a node that has not been queried.

A node's *witnesses* are the queried nodes that listed it. Each witness gives the same clues about
all of its neighbours, and a node's features are the square roots of its clues' sums.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import netsample as ns

RECORD = np.dtype(
    [
        ("sightings", np.int32),  # how many witnesses it has
        ("witness", np.int32),  # the latest of them
        ("apart", np.int32),  # witnesses not adjacent to the one before: a clique counts once
        ("queried", np.int32),
        ("chosen", np.int32),  # whether it was queried on its merits, and not at random
        ("novelty", np.float32),  # the share of its list that was new
        ("reward", np.float32),
        ("degree", np.float32),  # where lists show degrees
    ]
)
Records = NDArray[Any]
"""A ``RECORD`` for each seen node."""
Features = NDArray[np.float32]

CLUES = 10
FEATURES = CLUES + 2
PRIOR = np.zeros(FEATURES)
"""Before anything is learned, prefer nodes with many witnesses that showed much that was new."""
PRIOR[:2] = 1, 2


class Findings(NamedTuple):
    """What each of some queries found."""

    degrees: ns.FloatArray
    new_edges: ns.FloatArray
    new_nodes: ns.FloatArray


@ns.kernel
def read_lists(rows: ns.Rows, fresh: ns.NodeArray, records: Records, found: Findings) -> None:
    """Enter the lists of the ``fresh`` queries in ``records``, and count what each one found."""
    for index, node in enumerate(fresh):
        listed = rows.indices[rows.starts[node] : rows.stops[node]]
        found.degrees[index] = len(listed)
        for other in listed:
            record = records[other]
            if record.queried:
                record.witness = node  # which marks it as adjacent, for the loop below
            else:
                found.new_edges[index] += 1
                found.new_nodes[index] += record.sightings == 0
        for other in listed:
            record = records[other]
            if not record.queried:
                record.apart += record.sightings == 0 or records[record.witness].witness != node
                record.witness = node
            record.sightings += 1
        records[node].queried = 1
        records[node].novelty = found.new_nodes[index] / max(len(listed), 1)


@ns.kernel
def gather_clues(rows: ns.Rows, queried: ns.NodeArray, records: Records, sums: Features) -> None:
    """Add each witness's clues to its neighbours' ``sums``, which start at zero."""
    for witness in queried:
        listed = rows.indices[rows.starts[witness] : rows.stops[witness]]
        unqueried, lonely, tried, rewards = 0, 0, 0, 0.0
        for other in listed:
            ns.prefetch(sums, other * FEATURES)  # for the loop below
            record = records[other]
            unqueried += 1 - record.queried
            lonely += (1 - record.queried) * (record.sightings == 1)
            tried += record.chosen
            rewards += record.reward
        if unqueried == 0:
            continue
        degree, novelty = len(listed), records[witness].novelty
        single = np.float32
        clues = (
            single(1),
            novelty,
            single(lonely / degree),  # novelty as it stands now
            single(novelty / np.sqrt(degree)),
            single(1 / np.sqrt(degree)),  # a short list says more about each node on it
            single(1 / degree),
            single(np.log(degree)),
            single(unqueried * (1 - novelty) ** 2),  # what is left of a dense group
            single(rewards / (tried + 1)),  # how its other neighbours turned out
            single(1 / (tried + 1)),  # and how little that says
        )
        for other in listed:
            row = sums[other]
            for clue in range(CLUES):
                row[clue] += clues[clue]


@ns.kernel(fastmath=True)
def predict(
    nodes: ns.NodeArray, records: Records, features: Features, coefficients: Features,
    scores: ns.FloatArray,
) -> None:  # fmt: skip
    """Fill in the last two features of ``nodes``, and write what a linear model makes of them."""
    for index, node in enumerate(nodes):
        record, row = records[node], features[node]
        row[CLUES] = record.apart / record.sightings
        row[CLUES + 1] = 1
        total = np.float32(0)
        for feature in range(FEATURES):
            total += row[feature] * coefficients[feature]
        scores[index] = total
