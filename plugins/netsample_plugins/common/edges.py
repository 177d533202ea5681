"""A graph's edges, numbered, so that they can be scored, ordered and kept."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

import netsample as ns
from netsample_plugins.common.triangles import count_triangles

Indices = NDArray[np.uint32]
Scores = NDArray[np.float32]
AHEAD = 16


class Edges:
    """Edge ``e`` joins ``sources[e]`` and ``targets[e]``, and has ``weights[e]`` if any has one."""

    def __init__(self, graph: ns.Graph) -> None:
        self.graph, self.count = graph, graph.edge_count
        self.sources, self.targets, self.weights = graph.edges()

    @cached_property
    def at(self) -> Indices:
        """The edge of each entry of the graph's ``indices``."""
        at = np.empty(2 * self.count, np.uint32)
        _number(self.sources, self.targets, self.graph.indptr[:-1].copy(), at)
        return at

    @cached_property
    def shares(self) -> Scores:
        """The weights over the largest, so that no product overflows or vanishes."""
        if self.weights is None:
            return np.ones(self.count, np.float32)
        return np.asarray(np.maximum(self.weights / self.weights.max(), 1e-12), np.float32)

    @cached_property
    def end_degrees(self) -> tuple[Scores, Scores]:
        degrees = self.graph.degrees.astype(np.float32)
        return degrees[self.sources], degrees[self.targets]

    @cached_property
    def triangles(self) -> Scores:
        return count_triangles(self.graph, self.at)

    def keep(self, chosen: Indices, scale: float | ns.FloatArray | None = None) -> ns.Graph:
        """All the nodes with the ``chosen`` edges. ``scale`` multiplies each edge's weight."""
        chosen = np.sort(chosen)  # edges in order are the quickest to build from
        weights = None if self.weights is None else self.weights[chosen]
        if scale is not None:
            factors = np.broadcast_to(scale, self.count)[chosen]
            weights = factors if weights is None else factors * weights
        ends = self.sources[chosen], self.targets[chosen]
        graph = ns.graph_from_positions(self.graph.ids, *ends, weights)
        graph.attributes = dict(self.graph.attributes)
        return graph


@ns.kernel(borrow=True)
def _number(
    sources: ns.NodeArray, targets: ns.NodeArray, cursors: ns.IntArray, at: Indices
) -> None:
    # The edges are in order, so each node meets its own in the order in which it lists them.
    for edge in range(len(sources)):
        ns.kit.prefetch(cursors, targets[min(edge + 2 * AHEAD, len(targets) - 1)])
        ns.kit.prefetch(at, cursors[targets[min(edge + AHEAD, len(targets) - 1)]])
        for end in np.uint32(sources[edge]), np.uint32(targets[edge]):
            at[np.uint64(cursors[end])] = edge
            cursors[end] += 1
