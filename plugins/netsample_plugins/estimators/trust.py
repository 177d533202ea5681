"""Whether a sample's intervals can be believed. The limits were set by simulation."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

import numpy as np

import netsample as ns
from netsample_plugins.common.populations import CONNECTED
from netsample_plugins.estimators.jackknife import band
from netsample_plugins.estimators.ratio import FEWEST_WALKERS, Tally, has_few_trees
from netsample_plugins.estimators.traps import LEAST_REACH, MAPPED_QUERIES, traps

FEWEST_QUERIES, WIDEST_BAND = 50, 0.25
UNIFORM_BAND = 1.36
"""Independent uniform draws give a band of at most this over the root of their number."""
TOURS_LOSS, LISTED_LOSS, WALK_LOSS, NARROW_BAND = 4.0, 2.5, 7.0, 0.05
"""How many times wider than theirs a design's band may be, unless it is narrow anyway."""

COCHRAN = 25
"""A mean's interval needs this many draws for each unit of squared skewness (Cochran's rule)."""

ESCAPE = "give several --start nodes far apart, or use uniform nodes if offered."

_checked: WeakKeyDictionary[ns.Sample, tuple[Tally, str | None]] = WeakKeyDictionary()


def checked_tally(sample: ns.Sample) -> Tally:
    """The tally of all that a sample shows. One that is in doubt marks the run unreliable."""
    if sample not in _checked:
        tally = Tally(sample.listed or sample)
        _checked[sample] = tally, next(_doubts(sample, tally), None)
    tally, doubt = _checked[sample]
    if doubt:
        ns.distrust(doubt)
    return tally


def is_census(sample: ns.Sample, tally: Tally) -> bool:
    """Whether every node was counted. Draws that found no further node do not prove that."""
    drew = sample.walkers is None or sample.walkers.max() > ns.CERTAIN
    counted_all = len(tally.nodes) == sample.probe.network.node_count
    return tally.group_count == 0 and (counted_all or not drew)


def check_hubs(tally: Tally) -> None:
    """Distrust a sum of degrees that rests on a few draws, as larger hubs went undrawn."""
    if tally.group_count == 0 or tally.weights.min() < tally.weights.max():
        return  # other designs seek the hubs out
    degrees, shares = tally.by_degree[0], tally.by_degree[1][0]
    excess = degrees - shares @ degrees
    if COCHRAN * (shares @ excess**3) ** 2 > len(tally.nodes) * (shares @ excess**2) ** 3:
        ns.distrust(
            "Too few hubs: uniform draws seldom meet them, so the mean degree and the biased "
            "distribution may be off by more than their intervals. Leave out --sampler, or use "
            "one that favours hubs."
        )


def _doubts(sample: ns.Sample, tally: Tally) -> Iterator[str]:
    probe, queries = sample.probe, sample.cost.queries
    crawled, nodes = sample.population.startswith(CONNECTED), probe.network.node_count or 0
    few = queries < min(LEAST_REACH * nodes, MAPPED_QUERIES)
    if crawled and few and queries == len(probe.seen().nodes):
        yield (
            f"Trapped: only {queries:,} of the {nodes:,} nodes are within reach of the start. "
            "Choose another --start, or use uniform nodes if offered."
        )
    if is_census(sample, tally):
        return
    if queries >= FEWEST_QUERIES and has_few_trees(sample):
        yield (
            f"Too few seeds: recruits take after their seed, so it takes {FEWEST_WALKERS} "
            "recruitment trees to judge the error. Recruit from more seeds, far apart."
        )
    width = band(tally.by_degree[1])
    more = "Record more draws" if isinstance(probe.network, ns.Recorded) else "Raise --budget"
    if width is None or (queries < FEWEST_QUERIES and len(sample) < 10 * FEWEST_QUERIES):
        yield f"Too short: {len(sample):,} draws cannot support an interval. {more}."
        return
    if crawled:
        yield from (f"Trapped: {sign}. {more}, {ESCAPE}" for sign in traps(sample, tally))
    allowed = WALK_LOSS if not sample.absolute else LISTED_LOSS if sample.listed else TOURS_LOSS
    loss = width * np.sqrt(min(queries, len(sample))) / UNIFORM_BAND
    allowed = min(allowed, TOURS_LOSS) if width > WIDEST_BAND else allowed
    if sample.walkers is not None and loss > allowed and width > NARROW_BAND:
        yield (
            f"The walkers disagree: the error is {loss:.0f} times that of independent draws, so "
            f"the graph has parts that they seldom enter or leave. {more}, {ESCAPE}"
        )
    if width > WIDEST_BAND:
        yield f"Too short: the degree distribution is known only to ±{width:.2f}. {more}."
