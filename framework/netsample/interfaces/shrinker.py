"""Samplers that choose a small graph to stand for a large one."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable
from copy import copy
from dataclasses import replace
from typing import Annotated, Any, ClassVar

import numpy as np
from numpy.random import Generator
from pydantic import field_validator

from netsample.access.budget import as_amount, resolve_amount
from netsample.access.probe import Probe
from netsample.data.arrays import NodeArray, distinct
from netsample.data.graph import Graph
from netsample.errors import InputError
from netsample.inference.sample import Sample
from netsample.inference.trace import Trace
from netsample.interfaces.sampler import Sampler
from netsample.runtime.journal import note

READ_PER_NODE = 5
"""The default size is the budget divided by this."""


class Shrinker(Sampler):
    """A sampler that keeps an exact number of the nodes that it read, and the edges among them."""

    TARGET_QUERIES: ClassVar[int] = 40_000
    """The queries that are enough to estimate what a graph looks like, whatever its size. The
    default budget on a store includes them."""

    nodes: Annotated[int | str, as_amount("size")] | None = None
    """The nodes to keep: a count, or a percentage. Default: a fifth of the budget."""
    include: tuple[Hashable, ...] = ()
    """The ids of nodes that must be among them."""

    @field_validator("include", mode="before")
    @classmethod
    def _ids(cls, value: Any) -> Any:
        """One id may stand alone. A stored recipe holds an id that is a tuple as a list."""
        ids = [value] if isinstance(value, str) or not isinstance(value, Iterable) else value
        return [tuple(each) if isinstance(each, list) else each for each in ids]

    @abstractmethod
    def choose(self, probe: Probe, size: int, required: NodeArray, rng: Generator) -> Trace:
        """Return ``size`` distinct queried nodes, among them the ``required``, which are paid for.

        There may be fewer only if no more were within reach.
        """

    def sample(self, probe: Probe, rng: Generator) -> Trace:
        network = probe.network
        required = distinct(np.array([network.node(each) for each in self.include], np.int32))
        size = self._size(probe, len(required))
        probe.pay(required)
        trace = self.choose(probe, size, required, rng)
        # Only now, as an empty list is known to be hidden once another list has named its node.
        if len(unread := network.ids_of(np.intersect1d(required, probe.unreadable()))):
            raise InputError(
                f"The neighbours of {unread.tolist()[0]!r} cannot be read. Leave it out."
            )
        graph = _subgraph(Sample(probe, trace))
        if graph.node_count > size or not np.isin(required, trace.nodes).all():
            raise ValueError(f"it must keep {size:,} nodes, among them all that are required")
        if graph.node_count < size:
            note(f"The graph has {graph.node_count:,} nodes, not {size:,}: no more could be read.")
        return replace(trace, edges=graph)

    def _size(self, probe: Probe, required: int) -> int:
        asked = self.nodes or max(probe.remaining // READ_PER_NODE, required, 1)
        size = resolve_amount(asked, probe.node_count, "size", "nodes")
        if required > size:
            raise InputError(f"{required:,} included nodes do not fit in {size:,}. Raise --nodes.")
        if size > probe.remaining:
            raise InputError(
                f"A budget of {probe.remaining:,} cannot read {size:,} nodes. Raise --budget to "
                f"about {READ_PER_NODE * size:,}, or lower --nodes."
            )
        return size


def _subgraph(sample: Sample) -> Graph:
    """The graph among the draws, with the user's own edges and every attribute of its nodes."""
    graph, probe = copy(sample.induced), sample.probe
    handles = np.empty(graph.node_count, np.int32)
    handles[graph.find(sample.ids)] = sample.nodes
    graph.attributes = probe.attributes.of(handles)
    graph.given = probe.network.given
    return graph
