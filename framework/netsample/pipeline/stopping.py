"""Sampling in stages, until an estimate is known well enough."""

import math
from collections.abc import Callable

from netsample.access.probe import Probe
from netsample.inference.checks import check
from netsample.inference.pooling import pooled
from netsample.inference.sample import Sample
from netsample.pipeline.targets import Target
from netsample.runtime.blas import single_threaded
from netsample.runtime.journal import distrust, journal, note

PILOT, FEWEST, MOST = 0.4, 200, 2000
"""The first stage is ``(PILOT / error)²`` queries, within these limits."""
UNIFORM = 1.36
"""Uniform draws need ``(UNIFORM / error)²``. A crawl makes as many queries, up to ``MOST``."""
NAMED_AS_KS = 0.02
"""For those two limits, a target on a named estimator counts as this KS error."""
MARGIN, LEAST_GROWTH, MOST_GROWTH = 1.1, 1.2, 4


def until_error(target: Target, probe: Probe, draw: Callable[[], Sample]) -> Sample:
    """Call ``draw`` with a growing budget and pool its samples, until the target is met.

    Errors fall as one over the root of the queries, which gives the next stage's size.
    """
    limit = probe.budget
    assert limit is not None
    stages: list[Sample] = []
    ks_error = NAMED_AS_KS if target.named else target.error
    goal = min(max((PILOT / ks_error) ** 2, FEWEST), MOST)
    # A crawl that is stuck in one part can look precise, so a second stage must confirm it.
    crawling = probe.access.isdisjoint(["nodes", "edges"])
    fewest, trusted = min((UNIFORM / ks_error) ** 2, MOST) if crawling else 0, not crawling
    while True:
        probe.allow(min(math.ceil(goal), limit))
        before = probe.spent
        stages.append(draw())
        sample = Sample(probe, pooled(stages), stages[-1].attributes)
        with single_threaded(), journal(quiet=True) as said:
            check(sample)
            error = target.error_in(sample)
        reached = error <= target.error and said.reliable and trusted and probe.spent >= fewest
        growth = MOST_GROWTH if math.isinf(error) else (error / target.error) ** 2 * MARGIN
        needed = probe.spent * max(growth, 1 if said.reliable else 2)
        # A stage also ends early when it runs out of nodes, or a source out of requests.
        if (
            reached
            or probe.cost == limit
            or probe.spent == before
            or probe.spent < (probe.budget or 0)
        ):
            break
        trusted = said.reliable or not crawling
        goal = min(max(needed, fewest, LEAST_GROWTH * probe.spent), MOST_GROWTH * probe.spent)
        if not probe.start_ids and probe.degree(probe.log[0]):  # a crawl is given only one start
            probe.start_ids = probe.network.ids_of(probe.log[:1]).tolist()
    shown = target.shown(error) if math.isfinite(error) else "unknown"
    if error > target.error:
        cause = "The budget ran out" if probe.remaining == 0 else "The sampler found no more nodes"
        needed = min(float(f"{needed:.2g}"), probe.network.node_count or math.inf)
        distrust(
            f"{cause} after {probe.spent:,} queries, when {target.subject} was {shown}, "
            f"not {target.shown(target.error)}. Raise --budget to about {needed:,.0f}, or "
            "--target-error."
        )
    elif said.reliable:
        note(f"Reached the target: {target.subject} is at most {shown}, with 95% confidence.")
    return sample
