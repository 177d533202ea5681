"""Keeping part of the budget from the sampler, to check its communities on fresh draws."""

from dataclasses import replace

from netsample.access.probe import Probe
from netsample.errors import ExhaustedError
from netsample.inference.checks import check
from netsample.inference.sample import Sample
from netsample.interfaces.community_totals import CommunityTotals
from netsample.interfaces.evaluation import Evaluation
from netsample.pipeline import defaults
from netsample.pipeline.exact import reached_part
from netsample.pipeline.outputs import checked_sample
from netsample.pipeline.planning.plan import Plan
from netsample.registry.specs import create
from netsample.runtime.journal import distrust, note
from netsample.runtime.seeds import stream


def check_communities(plan: Plan, run: Evaluation) -> None:
    """Draw the second sample, for the metrics and the communities' shares."""
    if second := _second_sample(plan, run.sample):
        run.held_out = CommunityTotals(run.sample, run.partition, second)
        run.described = run.original and reached_part(second, run.original)
        run.sample.cost = replace(run.sample.cost, queries=second.cost.queries)


def _second_sample(plan: Plan, first: Sample) -> Sample | None:
    """Spend what was held back on draws around all that ``first`` read, and check them."""
    earlier, network = first.probe, first.probe.network
    # A probe of its own leaves the first sample as it was when the communities were found.
    budget = plan.limits.with_check(earlier.cost)
    probe = Probe(network, budget, None, earlier.access, earlier.start_ids)
    sampler = create("sampler", defaults.HOLD_BACK_SAMPLER)
    try:
        with network.reading(probe.budget):
            probe.pay(earlier.log)
            trace = sampler.sample(probe, stream(plan.recipe.seed, "hold-back"))
    except ExhaustedError as error:
        distrust(f"The communities could not be checked. {error}")
        return None
    if "whole" in probe.access:  # its known size accounts for the nodes that are out of reach
        trace = replace(trace, design=replace(trace.design, reach="all", blind_spot=""))
    sample = checked_sample(trace, sampler, probe, first.attributes)
    check(sample)
    if sample.is_census and probe.spent > earlier.spent:
        note("The budget covers the network. Add --hold-back 0 to find communities in all of it.")
    return sample
