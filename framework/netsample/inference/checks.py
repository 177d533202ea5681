"""Whether a sample's intervals can be believed, and how wide they must be for that."""

from collections.abc import Iterator

from netsample.inference.designs import Census, Walks
from netsample.inference.meetings import node_total
from netsample.inference.mixing import doubt_mixing
from netsample.inference.pockets import pocket_size
from netsample.inference.sample import Sample
from netsample.inference.traps import LEAST_REACH, returns, traps
from netsample.runtime.journal import distrust, note

FEWEST_QUERIES = 50
MAPPED_QUERIES = 50_000
"""Above this many queries, checks that need the graph seen would cost far more than the walk."""
MOST_HIDDEN = 0.5
NOTICEABLE = 2
"""A note tells of intervals that were widened this much."""
ESCAPE = "Raise --budget, give several --start nodes far apart, or use uniform nodes if offered."


def check(sample: Sample) -> bool:
    """Widen the intervals of a crawl that mixed slowly, and distrust a sample that missed much.

    Returns whether the sample is sound.
    """
    crawled, pocket = _is_crawl(sample), 0
    doubts = [*_cut_off(sample), *_mostly_hidden(sample)] if crawled else []
    if not sample.is_census:
        doubts += _too_little(sample)
        if crawled and not doubts:
            signs, pocket = _explore(sample)
            doubts += (f"Trapped: {sign}. {ESCAPE}" for sign in signs)
        if crawled or isinstance(sample.design, Walks | Census):
            doubt_mixing(sample, met_pocket=pocket > 0)
    if doubts:
        distrust(doubts[0])
    elif (factor := sample.replicates.mixing.widening(1)) >= NOTICEABLE:
        cause = "the draws moved slowly between parts of the graph"
        if pocket:
            cause = f"{pocket:,} of the nodes seen hang on few edges, and more such may be hidden"
        note(
            f"Intervals of values that are alike among neighbours are widened up to {factor:.1f} "
            f"times, as {cause}. {ESCAPE}"
        )
    return not doubts


def _is_crawl(sample: Sample) -> bool:
    """Whether edges led to the draws. With no uniform draws on offer, they did in any design."""
    if not sample.has_lists:
        return False
    return sample.design.reach == "connected" or sample.probe.access.isdisjoint(["nodes", "edges"])


def _cut_off(sample: Sample) -> Iterator[str]:
    queries, nodes = sample.cost.queries, sample.source.node_count or 0
    if queries > MAPPED_QUERIES or queries < len(sample.probe.seen().nodes):
        return
    if queries < LEAST_REACH * nodes:
        yield (
            f"Trapped: only {queries:,} of the {nodes:,} nodes are within reach of the start. "
            "Choose another --start, or use uniform nodes if offered."
        )


def _mostly_hidden(sample: Sample) -> Iterator[str]:
    if sample.hidden_share > MOST_HIDDEN:
        yield (
            f"Mostly hidden: {sample.hidden_share:.0%} of the lists could not be read, and the "
            "rest may be unlike them. Choose another --start, or use uniform nodes if offered."
        )


def _too_little(sample: Sample) -> Iterator[str]:
    queries, width = sample.cost.queries, sample.best.degree_shares[1].cumsum().band()
    more = "Raise --budget" if sample.has_lists else sample.design.remedy
    if queries >= FEWEST_QUERIES:
        yield from sample.design.doubts()
    if width is None or (queries < FEWEST_QUERIES and len(sample) < 10 * FEWEST_QUERIES):
        draws = sample.design.draws_word
        yield f"Too short: {len(sample):,} {draws} cannot support an interval. {more}."
    elif width > sample.design.widest_band:
        yield f"Too short: the degree distribution is known only to ±{min(width, 1):.2f}. {more}."


def _explore(sample: Sample) -> tuple[list[str], int]:
    """The signs of a trap in what a crawl saw, and the size of any pocket that it met."""
    is_walk = not isinstance(sample.design, Census)
    signs = [*returns(sample)] if is_walk else []
    if is_walk and sample.cost.queries > MAPPED_QUERIES:
        return signs, 0
    if (seen := len(sample.probe.seen().nodes)) == sample.cost.queries:
        return signs, 0
    nodes, measured = node_total(sample)
    signs += traps(sample, nodes, measured=measured)
    return signs, pocket_size(sample, max(nodes.value, seen))
