"""Bringing into the estimates the hubs whose lists are too long to read."""

from dataclasses import replace

import numpy as np

from netsample.data.arrays import unrolled
from netsample.inference.sample import WITHOUT_UNREADABLE, Sample


def count_hubs(sample: Sample) -> None:
    """Add the hubs that the draws list to ``sample.listed``, at the degrees that they state.

    Each draw gives each of its hubs its own weight, divided by the number of nodes that could
    have listed that hub. Over the whole population those parts sum to 1 for every hub, whatever
    the design (Lavallée's weight share method).
    """
    if not sample.has_lists or sample.listed or sample.trace.probabilities is None:
        return
    network = sample.probe.network
    if (web := network.web) is None:
        return
    if (hubs := web.hubs_next_to(sample.nodes)) is None:
        if web.ruled_out(sample.probe.seen().nodes).any():
            sample.population = sample.design.population + WITHOUT_UNREADABLE
        return
    rows = network.rows
    which = np.full(len(rows.starts), -1)
    which[hubs.nodes] = np.arange(len(hubs.nodes))
    draw, rank = unrolled(rows.degrees(sample.nodes))
    hub = which[rows.indices[rows.starts[sample.nodes][draw] + rank]]
    draw, hub = draw[hub >= 0], hub[hub >= 0]
    links = np.bincount(hub) if sample.is_census else hubs.links
    chances = np.asarray(sample.probabilities)
    trace = replace(
        sample.trace.take(np.append(np.arange(len(sample)), draw)),
        nodes=np.append(sample.nodes, hubs.nodes[hub]),
        probabilities=np.append(chances, chances[draw] * links[hub]),
        degrees=np.append(sample.degrees, hubs.degrees[hub]),
        previous=None,
    )
    sample.listed = Sample(network, trace, sample.attributes)
    sample.population = (
        f"{sample.design.population}, with the hubs next to them, and without other nodes whose "
        "lists cannot be read"
    )
