"""What a metric may look at. Costly parts are computed when first asked for, and once."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock
from typing import Any, TypeVar, cast

from numpy.random import Generator

from netsample.access.probe import Probe
from netsample.data.arrays import NodeArray
from netsample.data.estimate import Estimate
from netsample.data.graph import Graph
from netsample.data.partition import Partition
from netsample.data.ranking import Ranking
from netsample.data.score import Score
from netsample.data.truth import Truth
from netsample.inference.sample import Sample
from netsample.interfaces.clusterer import Clusterer
from netsample.interfaces.community_totals import CommunityTotals
from netsample.interfaces.estimator import Estimator
from netsample.runtime.seeds import stream

Value = TypeVar("Value")


@dataclass(eq=False)
class _Memo:
    seed: int
    _values: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)
    _locks: dict[Hashable, Lock] = field(default_factory=dict, init=False, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_values": {}, "_locks": {}}  # locks cannot travel

    def once(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Return ``compute()``, which is called only once for each ``key``, even across threads."""
        with self._locks.setdefault(key, Lock()):
            if key not in self._values:
                self._values[key] = compute()
        return cast(Value, self._values[key])

    def rng(self, purpose: str) -> Generator:
        """Random numbers that depend only on the run's seed and on ``purpose``."""
        return stream(self.seed, purpose)


@dataclass(eq=False)
class Original(_Memo):
    """The full ``graph`` that a run is scored against, as ``run.original``.

    It caches what is computed on that graph, so all the runs of a comparison share the work.
    """

    graph: Graph

    def communities(self, clusterer: Clusterer, purpose: str = "clusterer") -> Partition:
        """The communities of the full graph. Another ``purpose`` uses other random numbers."""
        key = type(clusterer), repr(clusterer), purpose
        return self.once(key, lambda: clusterer.cluster(self.graph, self.rng(purpose)))

    def exact(self, estimator: Estimator) -> Estimate | None:
        """The true value of what ``estimator`` estimates."""
        return self.once((type(estimator), repr(estimator)), lambda: estimator.exact(self.graph))


@dataclass(eq=False)
class Evaluation(_Memo):
    """All that a run has made so far, which ``Metric.measure`` receives as ``run``.

    ``sample`` and ``estimates`` are always there. ``reconstruction`` and ``partition`` are there if
    the metric's ``reads`` names that stage or a later one. ``original`` holds the full graph, and
    is ``None`` if the source cannot give it, as on a live crawl.
    """

    original: Original | None
    sample: Sample
    estimates: Mapping[str, Estimate]
    _reconstruction: Graph | None
    _clusterer: Clusterer | None
    _partition: Partition | None
    truth: Truth | None = None
    """The communities that the user says are real."""
    scores: dict[str, Score] = field(default_factory=dict)
    """The metrics measured so far."""
    rankings: dict[str, Ranking] = field(default_factory=dict)
    """What each ``Centrality`` among them found, under its ``repr``."""
    refined: Partition | None = None
    """With ``--refine``, the communities of every node of the full graph."""
    held_out: CommunityTotals | None = None
    """What the queries that were held back tell about ``partition``, if there were any."""
    described: Original | None = None
    """The part of the original that ``held_out`` describes: all that its draws could reach."""
    wants_reference: bool = True
    """False if the full graph is too large to cluster just for a score's ``reference``."""

    @property
    def has_reconstruction(self) -> bool:
        """Whether the run built a graph from its sample."""
        return self._reconstruction is not None

    @property
    def reconstruction(self) -> Graph:
        """The graph that was built from the sample."""
        return _made(self._reconstruction)

    @property
    def clusterer(self) -> Clusterer:
        """The run's clusterer, with its options."""
        return _made(self._clusterer)

    @property
    def partition(self) -> Partition:
        """The communities found in the reconstruction."""
        return _made(self._partition)

    @cached_property
    def positions(self) -> NodeArray:
        """The position in the full graph of each node of the reconstruction, or -1."""
        return _made(self.original).graph.find(self.reconstruction.ids)

    @cached_property
    def partition_on_original(self) -> Partition:
        """The same communities on the full graph: refined, or with each unseen node alone."""
        return self.refined or self.partition.on(_made(self.original).graph)

    @cached_property
    def counted(self) -> CommunityTotals | None:
        """The exact counterpart of ``held_out``, from every node, if the original is at hand."""
        if (original := self.described or self.original) is None:
            return None
        return CommunityTotals(self.sample, self.partition, Sample.census(original.graph))

    @property
    def reference(self) -> Partition:
        """The communities that the same clusterer finds in the full graph."""
        if self.is_unsampled:
            return self.partition
        return _made(self.original).communities(self.clusterer)

    @property
    def last_probe(self) -> Probe:
        """The probe that knows all the run's queries, with any that were held back."""
        return (self.held_out.draws if self.held_out else self.sample).probe

    @property
    def has_every_edge(self) -> bool:
        """Whether the reconstruction is the network or, from a crawl, all that is within reach."""
        sample, source, graph = self.sample, self.sample.source, self.reconstruction
        if (graph.node_count, graph.edge_count) == (source.node_count, source.edge_count):
            return True
        is_all_read = sample.is_complete and not sample.hidden_share
        return is_all_read and graph.edge_count == sample.seen.edge_count

    @property
    def is_unsampled(self) -> bool:
        """Whether the reconstruction is the full graph itself."""
        return self.original is not None and self._reconstruction is self.original.graph


def _made(output: Value | None) -> Value:
    if output is None:
        raise LookupError("this run has no such output; check `reads`, and `run.original`")
    return output
