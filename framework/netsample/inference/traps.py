"""Signs that a crawl has seen only a part of the graph, which may be unlike the rest."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from netsample.access.seen import Seen
from netsample.data.arrays import NodeArray
from netsample.inference.sample import Sample
from netsample.inference.total import Total

ONE_HUB = 0.9
"""A crawl is trapped if this share of the nodes seen are neighbours of one node."""
LEAST_REACH = 2 / 3
"""The share of a graph of known size that a crawl must account for."""
FEW_NEW, STEADY = 1.45, 0.75
"""A crawl is local if it sees under ``FEW_NEW`` nodes a query, and in its last quarter still finds
them at ``STEADY`` times its mean rate."""
MOST_RETURNS = 0.1
"""How much more of its time a walker may spend on its own earlier track than on another's."""
TRACKED_WALKERS, TRACKED_DRAWS = 10, 2000
"""Enough to measure that share."""
RECENT_DRAWS = 20
"""Even a walker that mixes well revisits its last few nodes, so this many draws are skipped."""


def traps(sample: Sample, nodes: Total, *, measured: bool) -> Iterator[str]:
    """``nodes`` is the crawl's estimate of their number, or a guess if it is not ``measured``."""
    probe, seen = sample.probe, sample.probe.seen()
    count = len(seen.nodes)
    if sample.degrees.max() >= ONE_HUB * count and sample.degrees.min() < (1 - ONE_HUB) * count:
        yield "nearly all the nodes seen are neighbours of one hub"
    if count < FEW_NEW * probe.spent and _late_pace(seen) > STEADY:
        yield "each query showed few new nodes, as on a road map, so the crawl stayed local"
    # Room for nodes that were not drawn would hide the very shortfall that this looks for.
    if not measured or (most := Total(nodes.figures).with_interval(scale="log").high) is None:
        return
    # Nodes with hidden lists are never drawn, and can cut other nodes off.
    readable = 1 - sample.hidden_share
    drawable = count - int(probe.ruled_out(seen.nodes).sum())
    # A rehearsal must not use a size that the real crawl would not know.
    told = probe.network.node_count if probe.access == probe.network.offers else None
    for known, whose in (drawable, " seen"), (told or 0, ""):
        if most < LEAST_REACH * readable * known:
            yield f"the draws account for only {nodes.value:,.0f} of the {known:,} nodes{whose}"


def returns(sample: Sample) -> Iterator[str]:
    """Walkers that have mixed meet their own old tracks no more often than each other's."""
    labels = sample.design.labels(len(sample))
    tracked = np.flatnonzero(labels < TRACKED_WALKERS)
    nodes, labels = sample.nodes[tracked], labels[tracked]
    tracks = (nodes[labels == walker] for walker in range(TRACKED_WALKERS))
    halves = [_ends(t[:: len(t) // TRACKED_DRAWS + 1]) for t in tracks if len(t) > 1]
    excess = [
        np.isin(late, early).mean() - np.isin(late, others).mean()
        for (early, late), (others, _) in pairwise(halves)
    ]
    if excess and (share := np.mean(excess)) > MOST_RETURNS:
        yield f"walkers were on their own old tracks {share:.0%} more of the time than on others'"


def _ends(track: NodeArray) -> tuple[NodeArray, NodeArray]:
    """The early and the late half of a track, with a gap between them."""
    half = (len(track) - min(RECENT_DRAWS, len(track) // 3)) // 2
    return track[:half], track[-half:]


def _late_pace(seen: Seen) -> float:
    """How fast the last quarter of the queries showed new nodes, relative to all of them."""
    early = seen.rows.starts[seen.queried[len(seen.queried) * 3 // 4]]
    return 4 * (1 - (int(seen.rows.indices[:early].max(initial=0)) + 1) / len(seen.nodes))
