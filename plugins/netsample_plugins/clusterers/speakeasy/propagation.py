"""One run of SpeakEasy's label propagation."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

import netsample as ns

MEMORY = 5
WINDOW = 256
"""Nodes take turns in a random order within windows of this size, which stay in the CPU's cache."""
NODES_PER_CALL = 1 << 17
CACHED_NODES = 500_000
"""On a graph with more nodes than this, the labels' counts miss the CPU's cache, so they are
prefetched a turn ahead."""

Labels = NDArray[np.uint32]  # unsigned, so that indexing by them needs no check of the sign


class Propagation(NamedTuple):
    rows: ns.Rows
    strengths: ns.FloatArray
    total: float
    memory: Labels
    """The last ``MEMORY`` labels of each node."""
    labels: Labels
    """Each node's latest choice."""
    lead: ns.FloatArray
    """A lower bound on the margin of each node's label over any other, in neighbours' votes."""
    popularity: ns.FloatArray
    """The total strength of the memory slots that hold each label."""
    salt: int
    """Ranks the labels at random, to break ties."""
    votes: ns.FloatArray
    """Scratch space: each label's weight in the memories of one node's neighbours."""
    touched: Labels
    """Scratch space: the labels that have votes."""


def propagate(graph: ns.Graph, steps: int, synchronous: bool, rng: Generator) -> ns.IntArray:
    """Each node's label after ``steps`` steps, or as soon as nothing can change."""
    run, order = begin(graph, rng)
    turns = np.split(order, range(NODES_PER_CALL, len(order), NODES_PER_CALL))
    passes = [(True, False), (False, True)] if synchronous else [(True, True)]
    quiet = 0
    for step in range(steps):
        changes = sum(_step(run, nodes, step % MEMORY, *both) for both in passes for nodes in turns)
        quiet = 0 if changes else quiet + 1
        if quiet == MEMORY:
            break
    return run.labels.astype(np.int64)


def begin(graph: ns.Graph, rng: Generator) -> tuple[Propagation, Labels]:
    """A run whose nodes remember random neighbours, and the order in which they take turns."""
    size = graph.node_count
    popularity, votes = np.zeros((size, 2)).T  # side by side, to share a cache miss
    run = Propagation(
        graph.rows,
        strengths=np.zeros(size),
        total=float(len(graph.indices) if graph.weights is None else graph.weights.sum()),
        memory=rng.integers(1 << 32, size=(size, MEMORY), dtype=np.uint32),
        labels=np.arange(size, dtype=np.uint32),
        lead=np.full(size, -np.inf),
        popularity=popularity,
        salt=int(rng.integers(1 << 31)) | 1,
        votes=votes,
        touched=np.zeros(size + 1, np.uint32),
    )
    _remember_neighbors(run)
    order = (np.arange(0, size, WINDOW)[:, None] + rng.permutation(min(WINDOW, size))).ravel()
    order = order[order < size]
    return run, order[graph.degrees[order] > 0].astype(np.uint32)


@ns.kernel(borrow=True)
def _remember_neighbors(run: Propagation) -> None:
    """Turn the random bits in ``memory`` into neighbours, and add up the strengths."""
    rows, memory = run.rows, run.memory
    for node in range(len(memory)):
        start, stop = rows.starts[node], rows.stops[node]
        for position in range(start, stop):
            run.strengths[node] += rows.weight(position)
        for slot in range(MEMORY if stop > start else 0):
            label = rows.indices[start + (memory[node, slot] * (stop - start) >> 32)]
            memory[node, slot] = label
            run.popularity[label] += run.strengths[node]


@ns.kernel(borrow=True)
def _step(run: Propagation, nodes: Labels, slot: int, choose: bool, adopt: bool) -> int:
    """Let nodes choose a label, or adopt their choice, or both. Counts the changed slots."""
    rows, strengths, total, memory, labels, lead, popularity, salt, votes, touched = run
    starts, stops, indices, weights = rows
    changes = 0
    for turn in range(len(nodes)):
        node, soon = nodes[turn], nodes[min(turn + 4, len(nodes) - 1)]
        ns.kit.prefetch(indices, starts[nodes[min(turn + 8, len(nodes) - 1)]])
        if lead[soon] <= 0:
            for position in range(starts[soon], stops[soon]):
                ns.kit.prefetch(memory, indices[position] * MEMORY + MEMORY // 2)
        if len(labels) > CACHED_NODES:
            _look_ahead(run, nodes[min(turn + 1, len(nodes) - 1)])
        best, share = labels[node], strengths[node] / total
        # A label whose margin exceeds its popularity penalty must win again, so skip the count.
        if choose and lead[node] <= share * popularity[best]:
            count = 0
            for position in range(starts[node], stops[node]):
                other = np.uint32(indices[position])
                weight = weights[position] if len(weights) else 1.0
                for held in range(MEMORY):
                    label = memory[other, held]
                    touched[np.uint32(count)] = label
                    vote = votes[label]
                    count += vote == 0
                    votes[label] = vote + weight
            best_score, best_vote, most, runner_up = -np.inf, 0.0, 0.0, 0.0
            for index in range(count):
                label = touched[index]
                vote = votes[label]
                votes[label] = 0.0
                runner_up = max(runner_up, min(most, vote))
                most = max(most, vote)
                score = vote - share * popularity[label]
                if score > best_score or (
                    score == best_score and np.uint32(label * salt) < np.uint32(best * salt)
                ):
                    best, best_score, best_vote = label, score, vote
            labels[node] = best
            lead[node] = best_vote - (runner_up if best_vote == most else most)
        oldest = memory[node, slot]
        if adopt and oldest != best:
            changes += 1
            memory[node, slot] = best
            popularity[oldest] -= strengths[node]
            popularity[best] += strengths[node]
            for position in range(starts[node], stops[node]):
                other = np.uint32(indices[position])
                weight = weights[position] if len(weights) else 1.0
                gain = 2 * (labels[other] == best) - 1 - (labels[other] == oldest)
                lead[other] += gain * weight
    return changes


@ns.kernel_helper
def _look_ahead(run: Propagation, node: int) -> None:
    """Start loading what a node's turn will read. Each label has a pair of numbers in memory."""
    if run.lead[node] <= 0:
        for other in run.rows.neighbors(node):
            ns.kit.prefetch(run.labels, other)
            ns.kit.prefetch(run.lead, other)
            for held in range(MEMORY):
                ns.kit.prefetch(run.votes, 2 * np.int64(run.memory[np.uint32(other), held]))
