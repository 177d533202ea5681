"""Signs that a crawl has seen only a part of the graph that is unlike the rest."""

from collections.abc import Iterator

import numpy as np

import netsample as ns
from netsample_plugins.estimators.jackknife import count_with_interval
from netsample_plugins.estimators.meetings import nodes_by_meetings
from netsample_plugins.estimators.pockets import pocket_size
from netsample_plugins.estimators.ratio import Tally

CIRCLE = 0.9
"""The share of all nodes seen that may be one node's neighbours."""
TOURS_UNDERCOUNT, WALK_UNDERCOUNT = 1.15, 1.5
"""The most nodes seen for each that the draws estimate there to be."""
LEAST_REACH = 2 / 3
"""The share of a graph of known size that a crawl must account for."""
THIN, STEADY = 1.45, 0.75
"""With fewer nodes seen a query, at a pace that keeps this much of its mean, a crawl is local."""
MOST_RETURNS, CHECKED_WALKERS, CHECKED_DRAWS = 0.1, 10, 2000
MAPPED_QUERIES = 50_000
"""Past this, mapping a walk would cost many times what the walk did."""


def traps(sample: ns.Sample, tally: Tally) -> Iterator[str]:
    probe = sample.probe
    if not sample.absolute and (returns := _returns(sample)) > MOST_RETURNS:
        yield f"walkers were on their own old tracks {returns:.0%} more of the time than on others'"
    if probe.spent > MAPPED_QUERIES and not sample.absolute:
        return
    seen = probe.seen()
    count = len(seen.nodes)
    if count == probe.spent:
        return
    if sample.degrees.max() >= CIRCLE * count and sample.degrees.min() < (1 - CIRCLE) * count:
        yield "nearly all the nodes seen are neighbours of one hub"
    sizes, measured = (tally.total(), True) if sample.absolute else nodes_by_meetings(sample)
    if count > (estimated := sizes[0]) * (TOURS_UNDERCOUNT if sample.absolute else WALK_UNDERCOUNT):
        yield f"the crawl saw {count:,} nodes, but its draws account for only {estimated:,.0f}"
    if count < THIN * probe.spent and _late_pace(seen) > STEADY:
        yield "each query showed few new nodes, as on a road map, so the crawl stayed local"
    most, nodes = count_with_interval(sizes).high, probe.network.node_count or 0
    if measured and most is not None and most < LEAST_REACH * nodes:
        yield f"the draws account for only about {estimated:,.0f} of the {nodes:,} nodes"
    if size := pocket_size(sample, max(estimated, count)):
        yield f"{size:,} of the nodes seen hang on so few edges that other such parts may be hidden"


def _late_pace(seen: ns.Seen) -> float:
    """How fast the last quarter of the queries showed new nodes, relative to all of them."""
    early = seen.rows.starts[seen.queried[len(seen.queried) * 3 // 4]]
    return 4 * (1 - (int(seen.rows.indices[:early].max(initial=0)) + 1) / len(seen.nodes))


def _returns(sample: ns.Sample) -> float:
    """The share of late draws that lie on the walker's own early track, less that on another's."""
    if sample.walkers is None:
        return 0.0
    walkers = range(min(int(sample.walkers.max()) + 1, CHECKED_WALKERS))
    tracks = [sample.nodes[sample.walkers == walker] for walker in walkers]
    halves = [np.array_split(t[:: len(t) // CHECKED_DRAWS + 1], 2) for t in tracks if len(t) > 1]
    excess = [
        np.isin(late, early).mean() - np.isin(late, halves[walker - 1][0]).mean()
        for walker, (early, late) in enumerate(halves)
    ]
    return float(np.mean(excess)) if excess else 0.0
