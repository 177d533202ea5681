"""Bounds on each node's closeness, from searches that start at pivots or at the node itself."""

from functools import cached_property
from math import ceil
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

import netsample as ns
from netsample_plugins.common.distances import LANES, moments, search
from netsample_plugins.metrics.centralities.searching import Components

Z = 4
"""Standard errors. They are so many because a node that falls short is never looked at again."""


class Distances:
    """What is known of the distances to each node.

    A pivot is far from most nodes if it is far from the centre. So in the centre's own strong
    component, only the difference between those two distances is estimated (a control variate).
    """

    def __init__(self, graph: ns.Graph, rng: Generator) -> None:
        self.graph, self.rng, self.parts = graph, rng, Components.of(graph)
        self.pivots, self.work, self.batch_work = 0, 0.0, 1.0
        count = graph.node_count
        self._sums, self._exact = np.zeros((4, count)), np.full(count, np.nan)
        self._near_centre, self._reaches_centre = np.zeros((2, count), bool)
        self._remoteness = np.zeros(count)
        self._sizes = self.parts.sizes[self.parts.labels]
        self._ranks = self._random_ranks()

    def add_pivots(self, count: int) -> None:
        """So many more in each component, or all that it has."""
        firsts, end = range(self.pivots, self.pivots + count, LANES), self.pivots + count

        def batch(first: int) -> tuple[ns.FloatArray, int]:
            ranks = self._ranks
            sources = np.flatnonzero((ranks >= first) & (ranks < min(first + LANES, end)))
            lanes = ranks[sources] - first
            factors = np.bincount(lanes, self._remoteness[sources], LANES).astype(float)
            return moments(self.graph.arcs.outward, sources.astype(np.int32), lanes, factors)

        with ns.kit.progress(f"Searching from {count:,} pivots", len(firsts)) as advance:
            for sums, levels in ns.kit.thread_stream(batch, firsts):
                self._sums += sums
                self._charge(levels)
                advance()
        self.pivots = end

    def settle(self, nodes: ns.IntArray) -> ns.IntArray:
        """Find these nodes' closeness exactly. Returns each node's summed distance to them."""
        batches = np.array_split(nodes.astype(np.int32), ceil(len(nodes) / LANES))
        searches = ns.kit.thread_stream(lambda some: search(self.graph.arcs.inward, some), batches)
        totals = np.zeros(self.graph.node_count, np.int64)
        with ns.kit.progress(f"Searching from {len(nodes):,} contenders", len(batches)) as advance:
            for some, (counts, distances) in zip(batches, searches, strict=True):
                total = counts @ np.arange(counts.shape[1])
                self._exact[some] = self._closeness(counts.sum(axis=1), total)
                totals += distances
                self._charge(counts.shape[1])
                advance()
        return totals

    def find_centre(self) -> None:
        """Settle the nodes of the largest strong component that are nearest to a few pilots."""
        strong = self._strong_components
        self._near_centre = strong == np.bincount(strong).argmax()
        members = np.flatnonzero(self._near_centre)
        pilots = self.rng.choice(members, min(LANES, len(members)), replace=False)
        totals = search(self.graph.arcs.outward, pilots.astype(np.int32)).totals
        centre = members[np.argsort(totals[members], kind="stable")[:LANES]]
        self._remoteness = self.settle(centre) / len(centre)
        self._reaches_centre = self._near_centre | (self._remoteness > 0)

    def estimate(self) -> ns.Estimate:
        found, totals, squares, products = self._sums
        tried, near = np.minimum(self._sizes, self.pivots), self._near_centre
        unseen = 1 - tried / self._sizes
        reach = self._sizes * found / tried
        doubt = np.zeros(len(reach))
        if self.graph.directed:
            share = (found + Z * Z / 2) / (tried + Z * Z)
            middle = np.sqrt(share * (1 - share) / (tried + Z * Z))
            doubt = self._sizes * np.sqrt(unseen) * (Z * middle + abs(share - found / tried))
        mean = totals / np.maximum(found, 1)
        scatter = squares - totals * mean
        control = self._remoteness[self._reaches_centre & (self._ranks < self.pivots)]
        if len(control):
            everyone = self._remoteness[self._reaches_centre]
            reach[near], doubt[near] = len(everyone), 0
            covariance = products[near] - totals[near] * control.mean()
            scatter[near] += control.var() * len(control) - 2 * covariance
            mean[near] += everyone.mean() - control.mean()
        # As if two more pivots had each differed by 1, since a few alike prove little.
        error = Z * np.sqrt(unseen * (scatter.clip(0) + 2)) / np.maximum(found, 1e-9)
        inward = self.graph.arcs.inward
        adjacent = inward.stops - inward.starts
        fewest, most = adjacent + 1, np.where(adjacent, self._sizes, 1)

        def closeness(nodes: ns.FloatArray, distance: ns.FloatArray) -> ns.FloatArray:
            nodes = nodes.clip(fewest, most)
            least = 2 * (nodes - 1) - adjacent  # all but its neighbours are two steps away
            value = self._closeness(nodes, np.maximum(nodes * distance, least))
            return np.where(np.isnan(self._exact), value, self._exact)

        low, high = closeness(reach - doubt, mean + error), closeness(reach + doubt, mean - error)
        return ns.Estimate(closeness(reach, mean).clip(low, high), low, high)

    def _closeness(self, reach: NDArray[Any], total: NDArray[Any]) -> ns.FloatArray:
        """``reach`` counts the node itself."""
        others = max(self.graph.node_count - 1, 1)
        return np.asarray((reach - 1) ** 2 / np.maximum(total, 1) / others)

    def _charge(self, levels: int) -> None:
        """Searches that arrive at a node together read its list once, as in a small world."""
        self.batch_work = self.parts.searches.sum() * min(levels / 4, LANES)
        self.work += self.batch_work

    def _random_ranks(self) -> ns.IntArray:
        """Each node's place in a shuffle of its component."""
        shuffled = self.rng.permutation(self.graph.node_count)
        grouped = shuffled[np.argsort(self.parts.labels[shuffled], kind="stable")]
        ranks = np.empty(len(grouped), np.int64)
        ranks[grouped] = ns.kit.unrolled(self.parts.sizes)[1]
        return ranks

    @cached_property
    def _strong_components(self) -> ns.NodeArray:
        if not self.graph.directed:
            return self.parts.labels
        from scipy.sparse import csgraph, csr_array

        starts, stops, indices, _ = self.graph.arcs.outward
        arrays = np.ones(len(indices)), indices, np.append(starts, stops[-1])
        matrix = csr_array(arrays, shape=(len(starts), len(starts)))
        return np.asarray(csgraph.connected_components(matrix, connection="strong")[1], np.int32)
