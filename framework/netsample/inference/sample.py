"""What a sampler drew, and what the framework saw it read."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netsample.access.attributes import Attributes
from netsample.access.gathering import kept_graph, part_of, seen_graph
from netsample.access.probe import Probe
from netsample.data.arrays import FloatArray, IdArray, IntArray, NodeArray, numbered
from netsample.data.estimate import Estimate
from netsample.data.graph import Graph
from netsample.data.node_set import NodeSet
from netsample.data.rows import Rows
from netsample.errors import InputError
from netsample.inference.designs import Census
from netsample.inference.elsewhere.thinning import Thinning
from netsample.inference.replicates import Replicates
from netsample.inference.total import Total
from netsample.inference.trace import Trace

WITHOUT_UNREADABLE = ", without the nodes whose lists cannot be read in full"


@dataclass(frozen=True)
class Cost:
    queries: int
    """Distinct nodes read, burn-in and rejected proposals included."""
    draws: int


class Sample:
    """A trace, not a subgraph: the draws in order, with their true degrees and their cost.

    ``total`` turns values of the draws into an estimate for the network. Nothing here makes a
    query. ``origin`` is the probe that paid for the draws, or else the nodes they were drawn from.
    """

    whole: Sample | None = None
    """The sample that this is a part of, if it holds only the draws of one group of nodes."""
    centers: Sample | None = None
    """The draws whose neighbours were queried too, if an estimator ``needs_neighbors``."""
    is_given: bool = False
    """Whether the source is itself a sample, as ``--sampled`` says."""
    thinning: Thinning | None = None
    """How to scale up counts, if the source is a random share of a network's edges or nodes."""

    def __init__(
        self, origin: Probe | NodeSet, trace: Trace, attributes: Attributes | None = None
    ) -> None:
        self._probe = origin if isinstance(origin, Probe) else None
        self.source: NodeSet = origin.network if isinstance(origin, Probe) else origin
        self.attributes = attributes or Attributes(self.source)
        self.population = trace.design.population
        """The nodes that estimates describe, in words."""
        if self._probe and len(unreadable := self._probe.network.unreadable(self._probe.log)):
            trace = _without(trace, unreadable)
            self.population += WITHOUT_UNREADABLE
        self.trace, self.design = trace, trace.design
        self.nodes: NodeArray = np.asarray(trace.nodes, np.int32)
        self.previous = self._aligned(trace.previous, np.int32)
        self.listed = Sample(origin, trace.listed, attributes) if trace.listed else None
        queries = self._probe.cost if self._probe else np.count_nonzero(np.bincount(self.nodes))
        self.cost = Cost(int(queries), len(self.nodes))

    @classmethod
    def census(cls, graph: Graph) -> Sample:
        """Every node of a graph, once. A formula of its totals is exact."""
        return cls(graph, Trace(np.arange(graph.node_count), 1, Census(), degrees=graph.degrees))

    def __repr__(self) -> str:
        return f"<Sample: {self.cost.draws:,} draws from {self.cost.queries:,} queries>"

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def has_lists(self) -> bool:
        """Whether neighbour lists were read. A recorded sample has only degrees."""
        return self._probe is not None

    @property
    def probe(self) -> Probe:
        """The probe that drew the sample, which holds the lists that were read."""
        if self._probe is None:
            raise InputError("That needs neighbour lists, which a recorded sample lacks.")
        return self._probe

    @property
    def rows(self) -> Rows:
        """The neighbour lists, by handle. Use only those of nodes that were queried."""
        return self.probe.network.rows

    @property
    def best(self) -> Sample:
        """``listed`` if there is one, or else this. Use it for values that need no list."""
        return self.listed or self

    def best_for(self, *attributes: str) -> Sample:
        """``best`` if these attributes cost nothing more for its nodes, or else this."""
        if not self.listed or all(map(self.attributes.is_free, attributes)):
            return self.best
        return self.listed if self.probe.are_queried(self.listed.nodes).all() else self

    @property
    def hidden_share(self) -> float:
        """The share of the queries that gave no list."""
        if not (probe := self._probe) or not probe.cost:
            return 0
        return (len(probe.network.unreadable(probe.log)) - probe.free) / probe.cost

    @property
    def population_size(self) -> int | None:
        """How many nodes the estimates describe, if the source tells."""
        is_all = self.design.reach == "all" and self.population == self.design.population
        return self.source.node_count if not self.whole and (is_all or not self.has_lists) else None

    @cached_property
    def ids(self) -> IdArray:
        """The draws, as the user's ids."""
        return self.source.ids_of(self.nodes)

    @cached_property
    def degrees(self) -> IntArray:
        """The true degree of each draw."""
        known = self.trace.degrees
        return self.source.degrees_of(self.nodes) if known is None else np.asarray(known)

    @cached_property
    def probabilities(self) -> FloatArray | None:
        """How likely each draw was, up to a common factor, if that is known."""
        return self._aligned(self.trace.probabilities, float)

    def values(self, name: str) -> NDArray[Any]:
        """Each draw's value of a node attribute. Gaps are ``None`` or NaN."""
        return self.attributes.values(name, self.nodes)

    def total(self, values: ArrayLike | str = 1, by: IntArray | None = None) -> Total:
        """``Σ value / probability`` over the draws, which estimates the sum over all nodes.

        ``values`` has a number for each draw, or names an attribute. With ``by``, a class from 0
        up for each draw, there is a total for each class. Unless the design is a ``Census``, all
        totals share an unknown factor, so divide one by another.
        """
        numbers = self.values(values).astype(float) if isinstance(values, str) else values
        return self.replicates.weighted(numbers, by)

    def sum(self, values: ArrayLike, by: IntArray | None = None) -> Total:
        """``Σ value`` with no weights, as for values of the uniform edges in ``previous``."""
        return self.replicates.plain(values, by)

    @cached_property
    def replicates(self) -> Replicates:
        """The weights behind ``total``, and the groups that its error is measured over."""
        if self.trace.probabilities is None:
            raise InputError(
                "This sample's draw probabilities are unknown, so any estimate would be biased. "
                "Use a sampler that knows them, such as a walk or uniform nodes."
            )
        return Replicates(self.design, self.trace.probabilities, self.degrees)

    @cached_property
    def degree_classes(self) -> tuple[IntArray, NDArray[Any]]:
        """The degrees that occur, and each draw's place among them."""
        return numbered(self.degrees)

    @cached_property
    def degree_shares(self) -> tuple[IntArray, Total]:
        """The degrees that occur, and the estimated share of nodes that have each."""
        degrees, classes = self.degree_classes
        totals = self.total(by=classes)
        return degrees, totals / totals.sum()

    @property
    def is_census(self) -> bool:
        """Whether every node was counted. Draws that found no further node do not prove that."""
        if self.whole:
            return self.whole.is_census
        if self.best.replicates.count:
            return False
        return self.replicates.count == 0 or len(self.best) == self.source.node_count

    @property
    def is_complete(self) -> bool:
        """Whether every node that was seen was also queried, so that no list is left to read."""
        probe = self.probe
        return probe.spent == self.source.node_count or probe.spent == len(probe.seen().nodes)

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

    def judged(self, estimate: Estimate) -> Estimate:
        """An estimate with any doubt that this kind of sample casts on it."""
        return estimate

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
        return self.observed.find(self.source.ids_of(self.probe.log))

    def queried_in(self, graph: Graph) -> NodeArray:
        """The positions in ``graph`` of the queried nodes that it has, in the order of queries."""
        places = graph.find(self.source.ids_of(self.probe.log))
        return places[places >= 0]

    def _among_queried(self, nodes: NodeArray) -> Graph:
        if isinstance(network := self.probe.network, Graph):
            return network.subgraph(nodes)
        return part_of(self.seen, network, nodes)

    def _aligned(self, values: ArrayLike | None, dtype: type) -> NDArray[Any] | None:
        return None if values is None else np.broadcast_to(np.asarray(values, dtype), len(self))


def _without(trace: Trace, unreadable: NodeArray) -> Trace:
    """The trace without the nodes whose lists could not be read, which would seem isolated."""
    kept = ~np.isin(trace.nodes, unreadable)
    if len(kept) and not kept.any():
        raise InputError("No node that was drawn has a list that can be read. Raise --budget.")
    rest = trace.take(kept)
    drawn = trace.design.labels(len(kept)) != Census.COUNTED
    if drawn.any() and not drawn[kept].any():  # the counted nodes alone would pass for a census
        return replace(rest, design=replace(rest.design, groups=0))
    return rest
