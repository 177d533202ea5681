"""The rules for sources, each tried on a location that the source opens."""

from typing import Any

from netsample.data.graph import Network
from netsample.data.node_set import NodeSet
from netsample.interfaces.source import Source
from netsample.pipeline.jobs.run import run
from netsample.pipeline.load import opened_source
from netsample.pipeline.outputs import checked_graph
from netsample.registry.blame import blamed_on
from netsample.results.result import Result
from netsample.testing.trials import outputs, require


def valid_network(source: Source, location: Any) -> None:
    """opens a simple, symmetric graph"""
    network = opened_source(location, format=source)
    if not isinstance(network, Network):  # a recorded sample has no lists
        _sampled(network)
        return
    if "whole" in network.offers:
        with blamed_on(source):
            checked_graph(network.whole())
        return
    sample = _sampled(network, budget=30).sample
    require(
        (sample.observed.degrees[sample.drawn] == sample.degrees).all(),
        "One node lists another that does not list it back. Return symmetric neighbour lists.",
    )


def same_each_time(source: Source, location: Any) -> None:
    """opens the same network each time"""
    first, second = (
        outputs(_sampled(opened_source(location, format=source), draws=100)) for _ in range(2)
    )
    require(first == second, "Two reads of one location differ. Make any seed a field.")


def _sampled(network: NodeSet, **size: Any) -> Result:
    if not isinstance(network, Network):
        return run(network, estimators=["mean-degree"])
    return run(network, sampler="random-walk", **size)
