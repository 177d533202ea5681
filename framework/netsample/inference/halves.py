"""Resampling a crawl: what it would have shown with half of its lists. It costs no query."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from netsample.data.arrays import IntArray
from netsample.data.graph import Graph
from netsample.inference.sample import Sample
from netsample.runtime.threads import thread_map

SPLITS = 4
"""Both halves of each split are used, so every list is in exactly half of the replicas."""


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
    queried = graph.find(sample.source.ids_of(sample.probe.log))
    queried = queried[queried >= 0]
    always = queried[np.isin(queried, kept)]
    halves = [half for _ in range(SPLITS) for half in np.array_split(rng.permutation(queried), 2)]

    def measured(half: IntArray, stream: Generator) -> IntArray:
        listed = np.zeros(graph.node_count, bool)
        listed[half] = listed[always] = True
        shown = graph.reweighted(np.repeat(listed, graph.degrees) | listed[graph.indices])
        nodes = np.flatnonzero(listed | (shown.degrees > 0))
        values = np.full(graph.node_count, -1)
        if len(nodes):
            values[nodes] = measure(shown.subgraph(nodes), stream)
        return values

    pairs = zip(halves, rng.spawn(len(halves)), strict=True)
    return thread_map(lambda pair: measured(*pair), pairs)
