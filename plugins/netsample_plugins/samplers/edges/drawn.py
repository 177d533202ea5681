"""Edges drawn with replacement (Krishnamurthy and others, 2005)."""

import sys
from abc import abstractmethod
from typing import Any, Literal

import numpy as np
from numpy.random import Generator
from pydantic import Field

import netsample as ns
from netsample_plugins.common.populations import WITH_NEIGHBORS

LARGEST_BATCH = 1 << 18
GROUPS = 32
"""An edge's two ends are not independent, so error bars compare groups of whole edges."""
OPEN = -1
"""A second end that is still to be chosen among the first end's neighbours."""


class DrawnEdges(ns.Sampler):
    """Both ends of an edge are draws, so ``--draws 2000`` draws 1,000 edges."""

    repeats = True

    induction: Literal["none", "partial", "full"] = "none"
    """Which other edges among the drawn nodes to keep. `partial` keeps those that a stream of
    all edges, in random order, would bring after both of their ends (Ahmed and others, 2014)."""

    @abstractmethod
    def propose(self, probe: ns.Probe, count: int, rng: Generator) -> ns.NodeArray:
        """Edges not yet paid for, a row each."""

    def sample(self, probe: ns.Probe, rng: Generator) -> ns.Trace:
        edges = kept = self._draw(probe, rng)
        nodes = edges.ravel()[: probe.draws]
        if self.induction != "none":
            times = np.sort(rng.random(len(edges))) * (self.induction == "partial")
            kept = np.concatenate([edges, _induced(probe, edges, times, rng)])
        if not self.known_probabilities:
            return ns.Trace(nodes, edges=kept)
        return ns.Trace(
            nodes,
            probe.degrees(nodes),
            walkers=np.arange(len(nodes), dtype=np.int32) // 2 % GROUPS,
            edges=kept,
            population=WITH_NEIGHBORS,
        )

    def _draw(self, probe: ns.Probe, rng: Generator) -> ns.NodeArray:
        wanted = (probe.draws + 1) // 2 if probe.draws else sys.maxsize
        parts, taken, tried = [], 0, 0
        while taken < wanted and probe.remaining:
            if ns.stalled(probe, tried - taken if probe.draws else tried):
                break
            size = min(max(probe.remaining // 2, tried // 4, 1), wanted - taken, LARGEST_BATCH)
            edges = np.ascontiguousarray(self.propose(probe, size, rng))
            parts.append(edges[: probe.call(_pay, edges, rng.random(size))])
            taken, tried = taken + len(parts[-1]), tried + size
        if taken == 0:
            raise ns.InputError(
                "Found no edge within the budget. Raise --budget, or use the sampler 'node'."
            )
        return np.concatenate(parts)


class Edge(DrawnEdges):
    """Uniform edges. Both ends are draws, so ``--draws 2000`` draws 1,000 edges."""

    needs = ("edges",)
    known_probabilities = True

    def propose(self, probe: ns.Probe, count: int, rng: Generator) -> ns.NodeArray:
        return probe.random_edges(count, rng)


class NodeEdge(DrawnEdges):
    """A uniform node, and then one of its edges. Both ends are draws."""

    needs = ("nodes",)

    def propose(self, probe: ns.Probe, count: int, rng: Generator) -> ns.NodeArray:
        return _open_edges(probe, count, rng)


class HybridEdge(DrawnEdges):
    """Each edge is drawn as by `node-edge` or as by `edge`. Both ends are draws."""

    needs = ("nodes", "edges")

    by_node: float = Field(0.8, ge=0, le=1)
    """The chance that an edge is drawn as by `node-edge`."""

    def propose(self, probe: ns.Probe, count: int, rng: Generator) -> ns.NodeArray:
        by_node = rng.random(count) < self.by_node
        edges = np.empty((count, 2), np.int32)
        edges[by_node] = _open_edges(probe, int(by_node.sum()), rng)
        edges[~by_node] = probe.random_edges(int((~by_node).sum()), rng)
        return edges


def _open_edges(probe: ns.Probe, count: int, rng: Generator) -> ns.NodeArray:
    return np.column_stack([probe.random_nodes(count, rng), np.full(count, OPEN, np.int32)])


@ns.kernel
def _pay(graph: ns.Probe, edges: ns.NodeArray, luck: ns.FloatArray) -> int:
    """Complete and query edges while the budget lasts. Moves them up, and returns how many."""
    count = 0
    for index in range(len(edges)):
        first, second = edges[index, 0], edges[index, 1]
        if not graph.query(first):
            break
        if second == OPEN:
            if graph.degree(first) == 0:
                continue
            second = graph.neighbor(first, int(luck[index] * graph.degree(first)))
        if not graph.query(second):
            break
        edges[count, 0], edges[count, 1] = first, second
        count += 1
    return count


def _induced(
    probe: ns.Probe, edges: ns.NodeArray, times: ns.FloatArray, rng: Generator
) -> ns.NodeArray:
    """The edges among the ends of ``edges`` that arrive, at a uniform time, after both ends."""
    later = np.empty((int(probe.degrees(probe.log).sum()), 2), np.int32)
    return later[: probe.call(_arrive, edges.ravel(), times, probe.counters(), later, rng)]


@ns.kernel
def _arrive(
    graph: ns.Probe, ends: ns.NodeArray, times: ns.FloatArray,
    arrived: Any, later: ns.NodeArray, rng: Generator,
) -> int:  # fmt: skip
    count = 0
    for index, node in enumerate(ends):
        if not arrived[node]:
            arrived[node] = 1
            for other in graph.neighbors(node):
                if arrived[other] and rng.random() >= times[index // 2]:
                    later[count, 0], later[count, 1] = node, other
                    count += 1
    return count
