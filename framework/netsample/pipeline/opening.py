"""Opening a request's source, with its attributes and in the view that suits the request."""

from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any

from netsample.access.attributes import Attributes
from netsample.access.budget import access_words
from netsample.data.graph import Graph, Network
from netsample.data.node_set import NodeSet
from netsample.errors import InputError
from netsample.inference.elsewhere.part import Method, Part, note_if_crawled
from netsample.pipeline.attributes import attributes_for
from netsample.pipeline.load import opened_source
from netsample.pipeline.planning.facts import SourceFacts
from netsample.pipeline.planning.plan import JobDefaults, no_defaults
from netsample.pipeline.planning.samplers import preferred
from netsample.pipeline.targets import target_of
from netsample.registry.stand_ins import stand_in
from netsample.results.recipe import Recipe
from netsample.runtime.journal import Journal, journal


@dataclass(frozen=True)
class Opened:
    attributes: Attributes
    facts: SourceFacts
    location: str
    """What a recipe records as the source."""
    said: Journal
    seconds: float

    @property
    def network(self) -> NodeSet:
        return self.attributes.network


def opened_for(request: Recipe, source: Any, job_defaults: JobDefaults = no_defaults) -> Opened:
    """``source``, or the request's own: as it is, with more access, or without its lists."""
    began = perf_counter()
    network = opened_source(request.source if source is None else source, **request.read)
    with journal() as said:
        said.doubts += network.origin.doubts
        as_read = network
        attributes, has_lists = attributes_for(request, network), True
        view: Network | None = None
        network = attributes.network
        if request.sampled or request.population:
            view = _part(request, network, as_read)
        elif isinstance(network, Network):
            if isinstance(as_read, Graph):
                note_if_crawled(as_read)
            if network.web and _needs_no_lists(job_defaults(request, SourceFacts.of(attributes))):
                view = network.web.without_lists()
                has_lists = view is None
            if view is None and _needs_more(request, network):
                view = network.widened()
        if view is not None:
            view.origin = network.origin
            attributes = replace(attributes, network=view)
    facts = SourceFacts.of(attributes, has_lists=has_lists)
    location = network.origin.location or stand_in(source)
    return Opened(attributes, facts, location, said, perf_counter() - began)


def _part(request: Recipe, network: NodeSet, as_read: NodeSet) -> Part:
    if not request.sampled:
        raise InputError("--population is the size that a sample was drawn from. Add --sampled.")
    if not isinstance(network, Network) or "whole" not in network.offers:
        raise InputError("--sampled is for a graph in a file or in memory. Leave it out.")
    if any(map(network.origin.options.get, ["largest_component", "mutual"])):
        raise InputError("--largest-component and --mutual would bias a sample. Read it whole.")
    graph, method = network.whole(), Method.of(request.sampled)
    return Part(graph, method, request.population, as_read if isinstance(as_read, Graph) else graph)


def _needs_no_lists(request: Recipe) -> bool:
    target = target_of(request)
    estimators = [*(request.estimators or ()), *(target.estimators if target else ())]
    others = request.reconstructor, request.clusterer, request.metrics, request.truth, request.start
    if any(others) or request.by or not estimators or any(e.needs_lists for e in estimators):
        return False
    is_uniform = request.sampler in (None, *preferred("attributes", frozenset(["nodes"])))
    return is_uniform and (request.access is None or _access_in(request) == {"nodes"})


def _needs_more(request: Recipe, network: Network) -> bool:
    needs = _access_in(request).union(request.sampler.needs if request.sampler else ())
    is_share = isinstance(request.budget, str) and network.node_count is None
    return is_share or not needs <= network.offers


def _access_in(request: Recipe) -> set[str]:
    return access_words(",".join(request.access or ["crawl"]))
