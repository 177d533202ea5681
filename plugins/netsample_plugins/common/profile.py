"""The properties by which a small graph is compared with a large one. Weights are ignored."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

import netsample as ns
from netsample_plugins.common.cores import core_numbers
from netsample_plugins.common.distances import pair_counts
from netsample_plugins.common.edges import Edges
from netsample_plugins.common.labels import MISSING, Labels, categorical


class Distribution(NamedTuple):
    """The values that occur, in ascending order, and the share of each."""

    values: NDArray[Any]
    shares: ns.FloatArray

    @classmethod
    def of(cls, values: NDArray[Any], weights: NDArray[Any] | None = None) -> Self:
        """The distribution of some values, which may be weighted."""
        if weights is None:
            distinct, counts = np.unique(values, return_counts=True)
        else:
            distinct, places = np.unique(values, return_inverse=True)
            counts = np.bincount(places, weights)
        return cls(distinct, counts / counts.sum())

    @property
    def mean(self) -> float:
        """The expected value."""
        return float((self.values * self.shares).sum())

    def at_most(self, limits: NDArray[Any]) -> ns.FloatArray:
        """The cumulative distribution function."""
        return np.append(0, np.cumsum(self.shares))[np.searchsorted(self.values, limits, "right")]

    def ks(self, other: "Distribution") -> float:
        """The Kolmogorov-Smirnov distance: the largest gap between the cumulative shares."""
        values = np.union1d(self.values, other.values)
        return min(float(np.abs(self.at_most(values) - other.at_most(values)).max()), 1.0)


class EdgeEnds(NamedTuple):
    """Edges by their two ends, and what each counts for unless all count alike."""

    heads: ns.NodeArray
    tails: ns.NodeArray
    weights: ns.FloatArray | None = None


class Profile:
    """A graph's properties, each worked out when first read. ``None`` means undefined."""

    about = ""
    """Words for a sentence to put before its figures, such as "an estimated "."""

    def __init__(self, graph: ns.Graph, rng: Generator) -> None:
        self.graph, self._rng = graph, rng
        self.nodes = np.arange(graph.node_count, dtype=np.int32)
        """The nodes that degrees and labels are counted over."""
        self.weights: ns.FloatArray | None = None
        """What each of them counts for, unless all count alike."""
        self._labels: dict[str, Labels] = {}

    @cached_property
    def arcs(self) -> EdgeEnds:
        """The edges that it describes."""
        return EdgeEnds(*self.graph.edges()[:2])

    @cached_property
    def degree(self) -> Distribution:
        """The distribution of the degrees."""
        return Distribution.of(self.graph.degrees[self.nodes], self.weights)

    @cached_property
    def clustering(self) -> Distribution:
        """The distribution of the local clustering coefficients, which are 0 below degree 2."""
        degrees, closed = self.graph.degrees, np.zeros(self.graph.node_count)
        edges = Edges(self.graph)
        for ends in edges.sources, edges.targets:
            closed += np.bincount(ends, edges.triangles, len(degrees))
        return Distribution.of(closed / np.maximum(degrees * (degrees - 1), 1))

    @cached_property
    def core(self) -> Distribution | None:
        """The distribution of the core numbers."""
        return Distribution.of(core_numbers(self.graph.rows))

    @cached_property
    def distance(self) -> Distribution | None:
        """The distribution of the distances between nodes that a path joins."""
        counts = pair_counts(self.graph, self._rng)
        distances = np.flatnonzero(counts)
        return Distribution.of(distances, counts[distances]) if len(distances) else None

    @cached_property
    def assortativity(self) -> float | None:
        """The Pearson correlation of the degrees at an edge's two ends."""
        heads, tails, weights = self.arcs
        ends = self.graph.degrees[np.stack([heads, tails])].astype(float)
        if ends.size == 0 or ends.min() == ends.max():
            return None
        ends -= np.average(ends.mean(axis=0), weights=weights)
        covariance = np.average(ends[0] * ends[1], weights=weights)
        return float(covariance / np.average((ends**2).mean(axis=0), weights=weights))

    @cached_property
    def components(self) -> ns.NodeArray:
        """The component of each node of ``graph``."""
        return self.graph.components()

    @cached_property
    def component_shares(self) -> ns.FloatArray:
        """Each component's share of the nodes."""
        return np.bincount(self.components) / len(self.components)

    @cached_property
    def largest_share(self) -> float | None:
        """The largest component's share of the nodes."""
        return float(self.component_shares.max())

    @cached_property
    def categorical(self) -> list[str]:
        """The names of the attributes that sort nodes into classes."""
        return categorical(self.graph.attributes)

    def labels(self, name: str) -> Labels:
        """The class of each node of ``graph``, by one attribute."""
        if name not in self._labels:
            if name not in (attributes := self.graph.attributes):
                known = (
                    f"They have: {', '.join(attributes)}." if attributes else "Add --attributes."
                )
                raise ns.InputError(f"The nodes have no attribute {name!r}. {known}")
            self._labels[name] = Labels.of(attributes[name])
        return self._labels[name]

    def label_shares(self, name: str) -> dict[Hashable, float]:
        """Each class's share of the nodes. Those without a label are the class ``None``."""
        classes, codes = self.labels(name)
        counts = np.bincount(codes[self.nodes], self.weights, len(classes))
        return dict(zip(classes, (counts / counts.sum()).tolist(), strict=True))

    def homophily(self, name: str) -> float | None:
        """Of the edges whose ends both have a label, the share that join like labels."""
        heads, tails, weights = self.arcs
        first, second = self.labels(name).codes[np.stack([heads, tails])]
        known = (first != MISSING) & (second != MISSING)
        if not known.any():
            return None
        alike = np.average(known & (first == second), weights=weights)
        return float(alike / np.average(known, weights=weights))


@dataclass(frozen=True, eq=False)
class Matched(ns.Design):
    """Nodes that were chosen so that the graph among them has a certain profile."""

    estimated: Profile | None = None
    """That profile as the queries showed it, if the source did not give the whole graph."""
