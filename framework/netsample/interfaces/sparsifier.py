from abc import abstractmethod
from typing import Annotated

import numpy as np
from numpy.random import Generator

from netsample.access.budget import as_amount, resolve_amount
from netsample.access.probe import Probe
from netsample.data.graph import Graph
from netsample.errors import InputError
from netsample.inference.trace import Trace
from netsample.interfaces.sampler import Sampler
from netsample.runtime.journal import note


class Sparsifier(Sampler):
    """A sampler that reads the whole graph, and keeps every node and an exact number of edges."""

    needs = ("whole",)
    budgeted = False

    keep: Annotated[int | str, as_amount("size")] = "30%"
    """The edges to keep: a count, or a percentage."""

    @abstractmethod
    def sparsify(self, graph: Graph, size: int, rng: Generator) -> Graph:
        """Return ``graph``'s nodes with ``size`` of its edges: at least one, and not all."""

    def sample(self, probe: Probe, rng: Generator) -> Trace:
        graph = probe.whole()
        if graph.edge_count == 0:
            raise InputError("The graph has no edges to keep. Check that it was read as intended.")
        size = resolve_amount(self.keep, graph.edge_count, "size", "edges")
        nodes = np.arange(graph.node_count, dtype=np.int32)
        probe.query_many(nodes)
        if size == graph.edge_count:
            return Trace(nodes, degrees=graph.degrees, edges=graph)
        components = _component_count(graph)
        if size < (needed := graph.node_count - components):
            parts = "the graph" if components == 1 else f"the graph's {components:,} components"
            note(
                f"{size:,} edges cannot keep {parts} connected: that takes {needed:,} "
                f"({needed / graph.edge_count:.1%} of the edges)."
            )
        sparse = self.sparsify(graph, size, rng)
        if (sparse.node_count, sparse.edge_count) != (graph.node_count, size):
            raise ValueError(f"it must keep every node and {size:,} edges, and gave {sparse}")
        if size >= needed and (pieces := _component_count(sparse)) > components:
            note(
                f"The result has {pieces:,} components, where the graph has {components:,}. "
                "A sampler that keeps a spanning forest would split none."
            )
        return Trace(nodes, degrees=graph.degrees, edges=sparse)


def _component_count(graph: Graph) -> int:
    return int(graph.components().max()) + 1
