"""Random graphs with a given graph's degrees."""

import numpy as np
from numpy import uint64
from numpy.random import Generator
from numpy.typing import NDArray

import netsample as ns
from netsample_plugins.common.distances import spread

SWAPS_PER_EDGE = 3
"""A swap moves two edges, so about one edge in e⁶ = 400 is left where it was."""
MOST_ROUNDS = 20
"""Some graphs, such as stars and cliques, allow few swaps or none."""
ALIKE = np.zeros(0, bool)
MODEL_EDGES = 250_000
"""A scale model has at least this many edges. The smaller it is, the further off its modularity."""


def shuffled(graph: ns.Graph, rng: Generator, kinds: ns.BoolArray = ALIKE) -> ns.Graph:
    """A random simple graph with the same degrees and weights, made by swapping edges' ends.

    If the nodes are of two ``kinds``, each keeps its number of neighbours of each kind.
    """
    sources, targets, weights = graph.edges()
    ends, count, swaps = np.column_stack([sources, targets]).ravel(), graph.edge_count, 0
    for _ in range(MOST_ROUNDS):
        if swaps >= SWAPS_PER_EDGE * count:
            break
        taken = np.zeros(2 ** count.bit_length(), np.uint32)
        salt = rng.integers(2**64, dtype=np.uint64) | uint64(1)
        swaps += _swap(ends, rng.integers(2 * count, size=count), taken, salt, kinds)
    if weights is not None:  # in a dense graph few edges can move, so their weights do
        unmoved = (ends[0::2] == sources) & (ends[1::2] == targets)
        weights[unmoved] = rng.permutation(weights[unmoved])
    return ns.graph_from_positions(graph.ids, ends[0::2], ends[1::2], weights)


def scale_model(graph: ns.Graph, rng: Generator) -> ns.Graph | None:
    """A random graph with the same shares of degrees and at most half the edges, if one is fair.

    Edge ends are paired at random, which seldom repeats an edge while no degree is above the
    root of their number (the structural cutoff). A graph with larger hubs gets no model. Nor does
    a weighted one, as its few heaviest edges can decide its modularity, and a model may miss them.
    """
    edges = max(MODEL_EDGES, int(graph.degrees.max(initial=0)) ** 2 // 2)
    if graph.weights is not None or 2 * edges > graph.edge_count:
        return None
    nodes = graph.node_count * edges // graph.edge_count
    degrees = graph.degrees[spread(graph.degrees, nodes, rng)]
    ends = rng.permutation(np.repeat(rng.permutation(nodes), degrees))
    sources, targets = ends[: len(ends) // 2 * 2].reshape(2, -1)
    return ns.graph_from_positions(np.arange(nodes), sources, targets)


@ns.kernel_helper
def _bit(a: int, b: int, words: int, salt: uint64) -> tuple[uint64, uint64]:
    """The word and the mask that stand for the edge a - b."""
    key = (uint64(min(a, b)) << uint64(32) | uint64(max(a, b))) * salt
    key = (key ^ key >> uint64(32)) * salt
    return key >> uint64(20) & uint64(words - 1), uint64(1) << (key >> uint64(59))


@ns.kernel(borrow=True)
def _swap(
    ends: ns.NodeArray,
    partners: ns.IntArray,
    taken: NDArray[np.uint32],
    salt: uint64,
    kinds: ns.BoolArray,
) -> int:
    """Try to turn each edge a - b and a random c - d into a - d and c - b. Count the successes.

    ``taken`` holds one hashed bit for each edge. A collision only refuses a swap, so the graph
    stays simple, and the next round's salt gives other collisions.
    """
    for edge in range(len(partners)):
        word, mask = _bit(ends[2 * edge], ends[2 * edge + 1], len(taken), salt)
        taken[word] |= mask
    swaps = 0
    for edge, end in enumerate(partners):
        ns.kit.prefetch(ends, partners[min(edge + 16, len(partners) - 1)])
        a, b, c, d = ends[2 * edge], ends[2 * edge + 1], ends[end ^ 1], ends[end]
        if len(kinds) and (kinds[b] != kinds[d] or kinds[a] != kinds[c]):
            continue
        word, mask = _bit(a, d, len(taken), salt)
        other_word, other_mask = _bit(c, b, len(taken), salt)
        if a != d and c != b and not (taken[word] & mask | taken[other_word] & other_mask):
            taken[word] |= mask
            taken[other_word] |= other_mask
            ends[2 * edge + 1], ends[end] = d, b
            swaps += 1
    return swaps
