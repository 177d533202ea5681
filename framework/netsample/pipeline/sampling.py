"""The sampler's stage, on a source that may stop answering before the budget is spent."""

from contextlib import nullcontext

from netsample.access.attributes import Attributes
from netsample.access.probe import Probe
from netsample.data.network import Network
from netsample.errors import ExhaustedError
from netsample.inference.sample import Sample
from netsample.pipeline.limits import probe_for
from netsample.pipeline.outputs import checked_sample
from netsample.pipeline.stopping import until_error
from netsample.pipeline.targets import target_of
from netsample.results.recipe import Recipe
from netsample.runtime.journal import note
from netsample.runtime.seeds import stream


def sampled(recipe: Recipe, network: Network, attributes: Attributes) -> Sample:
    """The recipe's sample or, if the source runs out, that of the budget which it did allow.

    Cutting a sampler short could bias it, so it runs again on what has been read. A walk then
    retraces its steps. A sampler that plans by its budget asks for other nodes, and fails.
    """
    sampler = recipe.sampler
    assert sampler is not None

    def sample(probe: Probe) -> Sample:
        rng, probe.attributes = stream(recipe.seed, sampler.kind), attributes

        def draw() -> Sample:
            return checked_sample(sampler.sample(probe, rng), sampler, probe, attributes)

        watched = network.estimating() if recipe.estimators else nullcontext()
        with network.reading(probe.budget), watched:
            return until_error(target, probe, draw) if (target := target_of(recipe)) else draw()

    probe = probe_for(recipe, sampler, network)
    try:
        return sample(probe)
    except ExhaustedError as error:
        if not (network.rationed and (allowed := probe.cost)):
            raise
        shorter = sample(
            probe_for(Recipe.of(recipe, budget=allowed, hold_back=0), sampler, network)
        )
        note(f"The budget is cut to {allowed:,} queries. {error}")
        return shorter
