"""The sampler's stage, on a source that may stop answering before the budget is spent."""

from contextlib import nullcontext

from netsample.access.attributes import Attributes
from netsample.access.probe import Probe
from netsample.data.graph import Network
from netsample.errors import ExhaustedError
from netsample.inference.sample import Sample
from netsample.pipeline.outputs import checked_sample
from netsample.pipeline.planning.plan import Plan
from netsample.pipeline.stopping import until_error
from netsample.runtime.journal import note
from netsample.runtime.seeds import stream


def sampled(plan: Plan, network: Network, attributes: Attributes) -> Sample:
    """The plan's sample or, if the source runs out, that of the budget which it did allow.

    Cutting a sampler short could bias it, so it runs again on what has been read. A walk then
    retraces its steps. A sampler that plans by its budget asks for other nodes, and fails.
    """
    sampler, limits, recipe = plan.sampler, plan.limits, plan.recipe
    assert sampler is not None
    for start in recipe.start:
        network.node(start)  # a start that is no node is an error, whether or not it gets used

    def probe_with(budget: int | None) -> Probe:
        return Probe(network, budget, limits.draws, limits.access, recipe.start)

    def sample(probe: Probe) -> Sample:
        rng, probe.attributes = stream(recipe.seed, sampler.kind), attributes

        def draw() -> Sample:
            return checked_sample(sampler.sample(probe, rng), sampler, probe, attributes)

        watched = network.estimating() if plan.estimators else nullcontext()
        with network.reading(probe.budget), watched:
            return until_error(plan.target, probe, draw) if plan.target else draw()

    probe = probe_with(limits.sampler_budget)
    try:
        return sample(probe)
    except ExhaustedError as error:
        if not (network.rationed and (allowed := probe.cost)):
            raise
        shorter = sample(probe_with(allowed))
        note(f"The budget is cut to {allowed:,} queries. {error}")
        return shorter
