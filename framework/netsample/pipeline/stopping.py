"""Sampling in stages, until an estimate is known well enough."""

import math
from collections.abc import Callable, Mapping

from netsample.access.probe import Probe
from netsample.data.estimate import Estimate
from netsample.inference.checks import check
from netsample.inference.pooling import pooled
from netsample.inference.sample import Sample
from netsample.pipeline.targets import Target
from netsample.registry.specs import by_label
from netsample.runtime.blas import single_threaded
from netsample.runtime.journal import journal, note

PILOT, FEWEST, MOST = 0.4, 200, 2000
"""The first stage is ``(PILOT / error)²`` queries, within these limits."""
UNIFORM = 1.36
"""Uniform draws need ``(UNIFORM / error)²``. A crawl makes as many queries, up to ``MOST``."""
NAMED_AS_KS = 0.02
"""For those two limits, a target on a named estimator counts as this KS error."""
MARGIN, LEAST_GROWTH, MOST_GROWTH = 1.1, 1.2, 4


def until_error(target: Target, probe: Probe, draw: Callable[[], Sample]) -> Sample:
    """Call ``draw`` with a growing budget and pool its samples, until the target is met."""
    limit = probe.budget
    assert limit is not None
    stages: list[Sample] = []
    ks_error = NAMED_AS_KS if target.named else target.error
    goal = min(max((PILOT / ks_error) ** 2, FEWEST), MOST)
    crawling = probe.access.isdisjoint(["nodes", "edges"])
    fewest = min((UNIFORM / ks_error) ** 2, MOST) if crawling else 0
    # A crawl that is stuck in one part can look precise, and so can a sample that has missed a
    # tail. Where either may be, two stages in a row must be reliable.
    one_stage_will_do = was_reliable = not (crawling or target.named)
    while True:
        probe.allow(min(math.ceil(goal), limit))
        before = probe.spent
        stages.append(draw())
        sample = Sample(probe, pooled(stages), stages[-1].attributes)
        with single_threaded(), journal(quiet=True) as said:
            check(sample)
            error = target.error_in(sample)
        reliable = said.reliable and math.isfinite(error)
        reached = error <= target.error and reliable and was_reliable and probe.spent >= fewest
        # A stage also ends early when it runs out of nodes, or a source out of requests.
        if (
            reached
            or probe.cost == limit
            or probe.spent == before
            or probe.spent < (probe.budget or 0)
        ):
            return sample
        was_reliable = reliable or one_stage_will_do
        needed = probe.spent * max(_growth(error, target), 1 if said.reliable else 2)
        goal = min(max(needed, fewest, LEAST_GROWTH * probe.spent), MOST_GROWTH * probe.spent)
        if not probe.start_ids and probe.degree(probe.log[0]):  # a crawl is given only one start
            probe.start_ids = probe.network.ids_of(probe.log[:1]).tolist()


def held_to(
    target: Target, estimates: Mapping[str, Estimate], probe: Probe, *, sound: bool
) -> dict[str, Estimate]:
    """The estimates that the target is for, which are not reliable if they fall short of it."""
    aimed = {label: estimates[label] for label in by_label(target.estimators)}
    error = max(map(target.error_of, aimed.values()))
    shown = target.shown(error) if math.isfinite(error) else "unknown"
    if error <= target.error:
        if sound:
            note(f"Reached the target: {target.subject} is at most {shown}, with 95% confidence.")
        return aimed
    cause = "The budget ran out" if probe.remaining == 0 else "The sampler found no more nodes"
    needed = float(f"{probe.spent * _growth(error, target):.2g}")
    note(
        reason := f"{cause} after {probe.spent:,} queries, when {target.subject} was {shown}, "
        f"not {target.shown(target.error)}. Raise --budget to about "
        f"{min(needed, probe.network.node_count or math.inf):,.0f}, or --target-error."
    )
    return {label: each.doubted(reason) for label, each in aimed.items()}


def _growth(error: float, target: Target) -> float:
    """The factor on the queries so far. Errors fall as one over the root of the queries."""
    return MOST_GROWTH if math.isinf(error) else (error / target.error) ** 2 * MARGIN
