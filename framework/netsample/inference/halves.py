"""Resampling a crawl: what it would have shown with half of its lists. It costs no query."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from netsample.data.arrays import BoolArray, IntArray, NodeArray
from netsample.data.graph import Graph
from netsample.inference.sample import Sample
from netsample.runtime.threads import thread_map

SPLITS = 4
"""Both halves of each split are used, so every list is in exactly half of the replicas."""

Half = Callable[[], tuple[BoolArray, BoolArray]]
"""Gives the nodes whose lists it has, and the entries of the graph's lists that it shows."""


def on_halves(
    sample: Sample,
    graph: Graph,
    measure: Callable[[Graph, Generator], IntArray],
    rng: Generator,
    kept: ArrayLike = (),
) -> list[IntArray]:
    """``measure`` of each node of ``graph``, for each half. A node that a half lacks has -1.

    The lists of any queried nodes at the positions ``kept`` are in every half.
    """
    halves = _of_edges(graph, rng) if sample.thinning else _of_lists(sample, graph, kept, rng)

    def measured(half: Half, stream: Generator) -> IntArray:
        listed, entries = half()
        shown = graph.reweighted(entries)
        nodes = np.flatnonzero(listed | (shown.degrees > 0))
        values = np.full(graph.node_count, -1)
        if len(nodes):
            values[nodes] = measure(shown.subgraph(nodes), stream)
        return values

    pairs = zip(halves, rng.spawn(len(halves)), strict=True)
    return thread_map(lambda pair: measured(*pair), pairs)


def _of_lists(sample: Sample, graph: Graph, kept: ArrayLike, rng: Generator) -> list[Half]:
    queried = sample.queried_in(graph)
    always = queried[np.isin(queried, kept)]

    def shown_by(half: NodeArray) -> tuple[BoolArray, BoolArray]:
        listed = np.zeros(graph.node_count, bool)
        listed[half] = listed[always] = True
        return listed, np.repeat(listed, graph.degrees) | listed[graph.indices]

    splits = (np.array_split(rng.permutation(queried), 2) for _ in range(SPLITS))
    return [partial(shown_by, half) for split in splits for half in split]


def _of_edges(graph: Graph, rng: Generator) -> list[Half]:
    """Where no list is whole, the edges are halved instead."""
    sources, targets, _ = graph.edges()
    sides, bits = np.zeros(len(graph.indices), np.uint8), rng.integers(2**SPLITS, size=len(sources))
    sides[graph.find_edges(sources, targets)] = sides[graph.find_edges(targets, sources)] = bits

    def shown_by(split: int, side: int) -> tuple[BoolArray, BoolArray]:
        return np.zeros(graph.node_count, bool), sides >> split & 1 == side

    return [partial(shown_by, split, side) for split in range(SPLITS) for side in (0, 1)]
