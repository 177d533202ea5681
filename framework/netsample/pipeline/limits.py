"""From a recipe's budget, draws, access and start to the probe that enforces them."""

from netsample.access.budget import default_budget, resolve_access, resolve_amount
from netsample.access.probe import Probe
from netsample.data.network import Access, Network
from netsample.errors import InputError
from netsample.interfaces.sampler import Sampler
from netsample.pipeline import defaults
from netsample.registry.specs import name_of
from netsample.results.recipe import Recipe

WITH_NEIGHBORS = 3
"""With the queries of the draws' neighbours, a run makes this many times the sampler's."""


def probe_for(recipe: Recipe, sampler: Sampler, network: Network) -> Probe:
    """The sampler's way into the network, with the recipe's limits."""
    nodes, budget = network.node_count, None
    access = resolve_access(recipe.access, network.offers)
    if recipe.target_error and (recipe.draws or not sampler.budgeted):
        raise InputError(
            "--target-error decides how much to sample. Leave out --draws, and any sampler that "
            "reads every node. --budget sets a limit."
        )
    if not sampler.budgeted:
        if recipe.budget or recipe.draws:
            raise InputError(
                f"The sampler {name_of(sampler)!r} reads every node, so it cannot keep to a "
                "budget. Leave out --budget and --draws, or choose another sampler."
            )
    elif budget := budget_of(recipe, network):
        budget -= held_back(recipe, budget)
        if queries_neighbors(recipe, access):
            budget = max(budget // WITH_NEIGHBORS, 1)
    if recipe.draws and not sampler.repeats:
        most = resolve_amount(recipe.draws, nodes, "number of draws", "nodes")
        budget = min(budget or most, most)
    for start in recipe.start:
        network.node(start)  # a start that is no node is an error, whether or not it gets used
    if recipe.target_error and queries_neighbors(recipe, access):
        raise InputError(
            "--target-error cannot plan the queries that an estimator makes of the draws' "
            "neighbours. Give --budget instead."
        )
    return Probe(network, budget, recipe.draws, access, recipe.start)


def queries_neighbors(recipe: Recipe, access: frozenset[Access]) -> bool:
    """Whether an estimator needs the degrees of the draws' neighbours, and they are not free."""
    return "degrees" not in access and any(each.needs_neighbors for each in recipe.estimators or ())


def budget_with_neighbors(recipe: Recipe, probe: Probe) -> int:
    """The most queries of the sampler and of its draws' neighbours together."""
    if budget := budget_of(recipe, probe.network):
        return budget - held_back(recipe, budget)
    return WITH_NEIGHBORS * probe.cost


def budget_of(recipe: Recipe, network: Network) -> int | None:
    """The most queries of the whole run, if they are limited."""
    if recipe.budget:
        return resolve_amount(recipe.budget, network.node_count, "budget", "nodes")
    if recipe.target_error:
        return network.node_count or defaults.OPEN_ENDED_BUDGET
    return None if recipe.draws else default_budget(network.node_count)


def held_back(recipe: Recipe, budget: int) -> int:
    """How many of a budget's queries the sampler does not get."""
    if isinstance(amount := recipe.hold_back or 0, str):
        amount = resolve_amount(amount, budget, "hold-back", "queries")
    if amount >= budget > 1:
        raise InputError(
            f"A hold-back of {recipe.hold_back} leaves nothing of the budget of {budget:,} to find "
            f"communities with. Lower it, or leave it out for {defaults.HOLD_BACK}."
        )
    return min(amount, budget - 1)
