"""Seeded graphs with heavy-tailed degrees and planted communities."""

from typing import Any

import numpy as np
from numpy.random import Generator
from pydantic import Field

import netsample as ns

MOST_EDGES = 500_000_000


class Planted(ns.Source):
    """A graph with known communities, which are its node attribute ``community``.

    Expected degrees follow a Pareto law of the second kind. Each edge joins a node to the end of
    a random other edge, within its community or, with probability ``mixing``, anywhere.
    """

    nodes: int = Field(10_000, ge=2, le=100_000_000)
    """How many nodes."""
    degree: float = Field(24, ge=2)
    """The mean degree."""
    size: int = Field(500, ge=2)
    """The mean size of a community."""
    mixing: float = Field(0.1, ge=0, le=1)
    """The share of edges that ignore communities."""
    tail: float = Field(4, gt=1)
    """The exponent of the degrees' tail. A smaller one gives larger hubs."""
    seed: int = Field(0, ge=0)
    """One seed gives one graph."""

    def open(self, location: Any) -> ns.Graph:
        if self.nodes * self.degree / 2 > MOST_EDGES:
            raise ns.InputError(f"That is over {MOST_EDGES:,} edges. Lower nodes or degree.")
        rng = np.random.default_rng(self.seed)
        communities = self._communities(rng)
        degrees = self._degrees(rng)
        # A hub spends outside what its community has no room for.
        inside = np.minimum((1 - self.mixing) * degrees, np.bincount(communities)[communities] / 4)
        local = _wire(inside, communities, rng, at_least=1)
        anywhere = _wire(degrees - inside, np.zeros_like(communities), rng, at_least=0)
        shuffled = rng.permutation(self.nodes).astype(np.int32)  # ids must not betray communities
        sources, targets = (
            shuffled[np.concatenate(ends)] for ends in zip(local, anywhere, strict=True)
        )
        graph = ns.graph_from_positions(np.arange(self.nodes), sources, targets)
        graph.attributes["community"] = labels = np.empty_like(communities)
        labels[shuffled] = communities
        return graph

    def _communities(self, rng: Generator) -> ns.IntArray:
        """Consecutive runs of nodes, whose lengths differ by up to a factor of three."""
        shares = np.cumsum(rng.uniform(0.5, 1.5, max(1, round(self.nodes / self.size))))
        bounds = np.rint(shares / shares[-1] * self.nodes).astype(np.int64)
        return np.repeat(np.arange(len(bounds)), np.diff(bounds, prepend=0))

    def _degrees(self, rng: Generator) -> ns.FloatArray:
        """Evenly spaced quantiles, so that the largest degree does not depend on luck."""
        excess = ((np.arange(self.nodes) + 0.5) / self.nodes) ** (-1 / self.tail) - 1
        floor = max(1, self.degree / 8)
        return rng.permutation(floor + excess * (self.degree - floor) / excess.mean())


class Callers(Planted):
    """A stand-in for the degree paper's phone network, with towns as communities.

    At its default 3.7 million nodes, the mean degree is 12 and the largest is over 3,000.
    """

    nodes: int = Field(3_700_000, ge=2, le=100_000_000)
    """How many nodes."""
    degree: float = Field(12, ge=2)
    """The mean degree."""
    size: int = Field(2000, ge=2)
    """The mean size of a community."""
    mixing: float = Field(0.3, ge=0, le=1)
    """The share of edges that ignore communities."""
    tail: float = Field(3, gt=1)
    """The exponent of the degrees' tail. A smaller one gives larger hubs."""


def _wire(
    degrees: ns.FloatArray, groups: ns.IntArray, rng: Generator, at_least: int
) -> tuple[ns.NodeArray, ns.NodeArray]:
    """Edges within each run of ``groups``: a node starts half of its own, and receives the rest."""
    started = np.maximum((degrees / 2 + rng.random(len(degrees))).astype(np.int64), at_least)
    sources = np.repeat(np.arange(len(degrees), dtype=np.int32), started)
    counts = np.bincount(groups, started).astype(np.int64)
    firsts = np.cumsum(counts) - counts
    picks = np.repeat(firsts, counts) + rng.integers(np.repeat(counts, counts))
    return sources, sources[picks]
