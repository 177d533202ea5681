"""What a sampler drew, and what the framework saw it read."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from netsample.access.attributes import Attributes
from netsample.access.gathering import kept_graph, part_of, seen_graph
from netsample.access.probe import Probe
from netsample.data.arrays import FloatArray, IdArray, IntArray, NodeArray
from netsample.data.graph import Graph
from netsample.errors import InputError

CERTAIN = -1
"""The walker of a node that is counted, not drawn, and so adds nothing to an estimate's error."""


@dataclass(frozen=True, eq=False)
class Trace:
    """What a sampler returns. The arrays are aligned, with one item for each draw."""

    nodes: ArrayLike
    """The draws in order, with repeats."""
    probabilities: ArrayLike | None = None
    """How likely each draw was, up to a common factor. ``None`` means unknown."""
    walkers: ArrayLike | None = None
    """The walker that made each draw, if a draw depends on the one before."""
    rounds: ArrayLike | None = None
    """The round of each draw, if the sampler works in rounds."""
    scores: ArrayLike | None = None
    """The share of its round's importance that a draw had, if chosen by importance."""
    edges: Graph | NodeArray | Literal["induced"] | None = None
    """The edges kept, if not all that the queries showed: a graph, pairs of queried nodes, or
    all those among the queried nodes."""
    population: str = "all nodes"
    """The nodes that could have been drawn, which are those an estimate describes."""
    previous: ArrayLike | None = None
    """The node that each draw was reached from, or -1, if all edges are equally likely to be."""
    absolute: bool = False
    """Whether ``probabilities`` are expected numbers of draws, whose inverses count the nodes."""
    degrees: ArrayLike | None = None
    """The draws' degrees, if they are known without a query."""
    slopes: ArrayLike | None = None
    """If probabilities rest on the estimated mean degree, their logarithms' derivatives by it."""
    listed: "Trace | None" = None
    """A better weighted sample for estimators, as with neighbours whose degrees were listed."""


@dataclass(frozen=True)
class Cost:
    queries: int
    """Distinct nodes read, burn-in and rejected proposals included."""
    draws: int


class Sample:
    """A trace, not a subgraph: the draws in order, with their true degrees and their cost.

    Its attributes are those of ``Trace``, as arrays.
    """

    def __init__(self, probe: Probe, trace: Trace) -> None:
        self.probe = probe
        self.attributes = Attributes(probe.network)
        if len(unreadable := probe.network.unreadable(probe.log)):
            trace = _without(trace, unreadable)
        self.nodes: NodeArray = np.asarray(trace.nodes, np.int32)
        if trace.degrees is None:
            probe.pay(self.nodes)
        else:
            self.degrees = np.asarray(trace.degrees)
        self.scores, self.slopes = self._floats(trace.scores), self._floats(trace.slopes)
        self.walkers = self._labels(trace.walkers)
        self.rounds = self._labels(trace.rounds)
        self.previous = self._labels(trace.previous)
        self.population, self.absolute = trace.population, trace.absolute
        self.listed: Sample | None = Sample(probe, trace.listed) if trace.listed else None
        self.cost = Cost(probe.spent, len(self.nodes))
        self.trace = trace
        """As the sampler gave it, less any draws whose lists could not be read."""

    def __repr__(self) -> str:
        return f"<Sample: {self.cost.draws:,} draws from {self.cost.queries:,} queries>"

    def __len__(self) -> int:
        return len(self.nodes)

    @cached_property
    def ids(self) -> IdArray:
        """The draws, as the user's ids."""
        return self.probe.network.ids_of(self.nodes)

    @cached_property
    def degrees(self) -> IntArray:
        """The true degree of each draw."""
        return self.probe.degrees(self.nodes)

    @cached_property
    def probabilities(self) -> FloatArray | None:
        """How likely each draw was, up to a common factor, if that is known."""
        return self._floats(self.trace.probabilities)

    @cached_property
    def seen(self) -> Graph:
        """The queried nodes, their neighbours, and every edge that a query showed."""
        return seen_graph(self.probe)

    @cached_property
    def observed(self) -> Graph:
        """The edges that the sampler kept. Unless its trace names them, that is all of ``seen``."""
        if isinstance(self.trace.edges, Graph):
            return self.trace.edges
        if isinstance(self.trace.edges, np.ndarray):
            return kept_graph(self.probe, self.trace.edges)
        return self.seen if self.trace.edges is None else self._among_queried(self.probe.log)

    @cached_property
    def induced(self) -> Graph:
        """The drawn nodes, and the observed edges among them."""
        keeps_all = not isinstance(self.trace.edges, Graph | np.ndarray)
        if keeps_all and self.probe.are_queried(self.nodes).all():
            return self._among_queried(self.nodes)
        return part_of(self.observed, self.probe.network, self.nodes)

    def made(self, graph: Graph) -> bool:
        """Whether this is ``observed`` or ``induced``. Asking builds neither."""
        built = vars(self).keys() & {"observed", "induced"}
        return any(graph is getattr(self, name) for name in built)

    @cached_property
    def drawn(self) -> NodeArray:
        """The position in ``observed`` of each draw."""
        return self.observed.find(self.ids)

    @cached_property
    def queried(self) -> NodeArray:
        """The position in ``observed`` of each queried node, in the order of the queries."""
        return self.observed.find(self.probe.network.ids_of(self.probe.log))

    def _among_queried(self, nodes: NodeArray) -> Graph:
        if isinstance(network := self.probe.network, Graph):
            return network.subgraph(nodes)
        return part_of(self.seen, network, nodes)

    def _floats(self, values: ArrayLike | None) -> FloatArray | None:
        return None if values is None else np.broadcast_to(np.asarray(values, float), len(self))

    def _labels(self, values: ArrayLike | None) -> NodeArray | None:
        return None if values is None else np.broadcast_to(np.asarray(values, np.int32), len(self))


def _without(trace: Trace, unreadable: NodeArray) -> Trace:
    """A list that could not be read is no degree of zero, so its node is no draw."""
    kept = ~np.isin(trace.nodes, unreadable)
    if len(kept) and not kept.any():
        raise InputError("No node that was drawn has a list that can be read. Raise --budget.")
    columns: dict[str, Any] = {
        name: np.asarray(values)[kept]
        for name, values in vars(trace).items()
        if isinstance(values, np.ndarray | list | range) and np.ndim(values) and name != "edges"
    }
    population = f"{trace.population}, without the nodes whose lists cannot be read in full"
    return replace(trace, **columns, population=population)
