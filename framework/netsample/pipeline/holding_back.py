"""Keeping part of the budget from the sampler, to check its communities on fresh draws."""

from dataclasses import replace
from math import ceil, inf

from netsample.access.budget import resolve_access
from netsample.access.probe import Probe
from netsample.data.network import Network, NodeSet
from netsample.errors import ExhaustedError, InputError
from netsample.inference.checks import check
from netsample.inference.sample import Sample
from netsample.interfaces.community_totals import CommunityTotals
from netsample.interfaces.evaluation import Evaluation
from netsample.pipeline import defaults
from netsample.pipeline.exact import reached_part
from netsample.pipeline.limits import budget_of, held_back
from netsample.pipeline.outputs import checked_sample
from netsample.registry.specs import create
from netsample.results.recipe import Recipe
from netsample.runtime.journal import distrust, note
from netsample.runtime.seeds import stream
from netsample.store.store import Store


def with_hold_back(recipe: Recipe, network: NodeSet) -> Recipe:
    """The recipe with ``hold_back`` filled in. A 0 is kept only where it overrides the default."""
    budgeted = recipe.sampler is None or recipe.sampler.budgeted
    if not (isinstance(network, Network) and budgeted and not recipe.target_error):
        if recipe.hold_back:
            raise InputError(
                "--hold-back needs a sampler that keeps to a budget. Leave it out, or choose one."
            )
        return recipe.model_copy(update={"hold_back": None})
    wanted = recipe.names_no_stage or any(metric.estimable for metric in recipe.metrics or ())
    crawled = "whole" not in resolve_access(recipe.access, network.offers)
    partial = (budget_of(recipe, network) or 0) < (network.node_count or inf)
    usual = wanted and ((crawled and partial) or _spares_whole(recipe, network))
    amount = recipe.hold_back or None
    if usual and recipe.metrics != []:
        amount = defaults.HOLD_BACK if recipe.hold_back is None else recipe.hold_back
    return recipe.model_copy(update={"hold_back": amount})


def is_large(network: NodeSet) -> bool:
    """Whether clustering the whole network is left until the user asks."""
    return isinstance(network, Store) or (network.edge_count or 0) > defaults.LARGE_EDGES


def _spares_whole(recipe: Recipe, network: NodeSet) -> bool:
    """Whether the network is large, and no metric that was named needs it scored whole."""
    has_truth = recipe.truth is not None
    return is_large(network) and all(
        metric.estimable or (metric.uses_truth and has_truth) for metric in recipe.metrics or ()
    )


def is_scored_from_sample(recipe: Recipe, network: Network) -> bool:
    """Whether a large graph is scored without being read whole.

    It is read for ``--refine``, for ``--truth``, and for exact values under a narrowed
    ``--access``.
    """
    rehearsed = "whole" not in resolve_access(recipe.access, network.offers)
    needs_reading = recipe.refine or rehearsed or recipe.truth is not None
    return bool(recipe.hold_back) and _spares_whole(recipe, network) and not needs_reading


def check_communities(recipe: Recipe, run: Evaluation) -> None:
    """Draw the second sample for the metrics, and keep them from reading a graph too large."""
    network = run.sample.probe.network
    run.wants_reference = not _spares_whole(recipe, network)
    if is_scored_from_sample(recipe, network):
        run.original = None
    if second := _second_sample(recipe, run.sample):
        run.held_out = CommunityTotals(run.sample, run.partition, second)
        run.described = run.original and reached_part(second, run.original)
        run.sample.cost = replace(run.sample.cost, queries=second.cost.queries)


def _second_sample(recipe: Recipe, first: Sample) -> Sample | None:
    """Spend what was held back on draws around all that ``first`` read, and check them."""
    earlier, network = first.probe, first.probe.network
    # A probe of its own leaves the first sample as it was when the communities were found.
    probe = Probe(network, _total(recipe, earlier), None, earlier.access, earlier.start_ids)
    sampler = create("sampler", defaults.HOLD_BACK_SAMPLER)
    try:
        with network.reading(probe.budget):
            probe.pay(earlier.log)
            trace = sampler.sample(probe, stream(recipe.seed, "hold-back"))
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


def _total(recipe: Recipe, earlier: Probe) -> int:
    """The queries of both samples. If ``--draws`` ended the first, the second is in proportion."""
    budget = budget_of(recipe, earlier.network)
    if budget and not recipe.draws:
        return budget
    if isinstance(recipe.hold_back, int):
        total = earlier.cost + recipe.hold_back
    else:
        total = ceil(earlier.cost * 1000 / (1000 - held_back(recipe, 1000)))
    return min(total, budget or total)
