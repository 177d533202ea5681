"""Estimating the targets, where the graph cannot be read whole."""

from functools import cached_property

import numpy as np
from numpy.random import Generator

import netsample as ns
from netsample_plugins.common.edges import Edges
from netsample_plugins.common.profile import Distribution, EdgeEnds, Profile
from netsample_plugins.samplers.listed import thinned_lists
from netsample_plugins.samplers.miniature.reading import (
    read,
    seen_graph,
    were_read,
    with_node_attributes,
)
from netsample_plugins.samplers.walks.non_backtracking import NonBacktracking

WALKERS = 10
MOST_NEIGHBORS = 12
"""Up to this many of a node's neighbours are read, to estimate its clustering."""


class EstimatedProfile(Profile):
    """A profile that is estimated from a sample.

    Degrees and labels come from all draws. The rest comes from the ``egos``: equally likely nodes
    among the draws, some of whose neighbours were read. Core numbers and distances are not known.
    """

    about = "an estimated "
    core = distance = None
    largest_share: float | None = None  # until the pool has been read

    def __init__(self, probe: ns.Probe, queries: int, rng: Generator) -> None:
        """Read until the probe has spent ``queries`` in all."""
        self.sample = ns.Sample(probe, _draws(probe, queries - probe.spent, rng))
        egos = _equally_likely(self.sample, queries - probe.spent, rng)
        owners, tails, _ = thinned_lists(probe, egos, rng, MOST_NEIGHBORS)
        read(probe, tails, queries)

        self._read = were_read(probe)
        graph = with_node_attributes(seen_graph(probe), probe, probe.seen().nodes, self._read)
        super().__init__(graph, rng)
        self.nodes = probe.seen().local(self.sample.nodes)
        self.weights = 1 / np.asarray(self.sample.probabilities)
        self.egos = probe.seen().local(egos)
        self._owners, self._tails = owners[self._read[tails]], tails[self._read[tails]]
        self._taken = np.bincount(self._owners, minlength=len(egos)).clip(1)

    @cached_property
    def arcs(self) -> EdgeEnds:
        heads = self.egos[self._owners]
        return EdgeEnds(heads, self._tails, self.graph.degrees[heads] / self._taken[self._owners])

    @cached_property
    def clustering(self) -> Distribution:
        edges, others = Edges(self.graph), (self.graph.degrees[self.egos] - 1).clip(1)
        triangles = edges.triangles[edges.at[self.graph.find_edges(*self.arcs[:2])]]
        closed = np.bincount(self._owners, triangles, len(self.egos))
        return Distribution.of(closed / (self._taken * others))


def _draws(probe: ns.Probe, queries: int, rng: Generator) -> ns.Trace:
    """Spend a part of ``queries`` on uniform nodes if they are on offer, or else on a walk."""
    if "nodes" in probe.access:
        drawn = probe.random_nodes(queries // 4 + 1, rng)
        return ns.Trace(drawn[: probe.query_many(drawn)], 1, ns.Independent())
    starts = np.resize(probe.starts(rng), WALKERS)
    walk = NonBacktracking().walk(probe, starts, rng, queries // 2 + 1)
    kept = np.arange(len(walk) // 5, len(walk))
    return ns.Trace(walk[kept], probe.degrees(walk[kept]), ns.Walks(kept % WALKERS))


def _equally_likely(sample: ns.Sample, queries: int, rng: Generator) -> ns.NodeArray:
    """Resample the draws to be equally likely, and as many as ``queries`` can read around."""
    # In the order of the degrees, so that resampling adds almost no error to their distribution.
    order = np.argsort(sample.degrees, kind="stable")
    weights = 1 / np.asarray(sample.probabilities)[order]
    each = np.average(sample.degrees[order].clip(1, MOST_NEIGHBORS), weights=weights)
    count = int(np.clip(0.9 * queries / each, 1, len(sample)))
    places = (np.arange(count) + rng.random()) / count * weights.sum()
    return np.asarray(sample.nodes[order[np.searchsorted(np.cumsum(weights)[:-1], places)]])
