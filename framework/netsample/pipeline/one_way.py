"""What can be estimated of a directed network that shows only each node's out-links."""

from netsample.access.budget import default_budget, resolve_access
from netsample.access.oracle import NO_WALK, OneWayError
from netsample.data.network import Network
from netsample.errors import InputError
from netsample.pipeline import defaults
from netsample.registry.specs import name_of
from netsample.results.recipe import Recipe
from netsample.runtime.journal import note


def for_out_links(recipe: Recipe, network: Network) -> Recipe:
    """The recipe with a sampler that follows no links, or an error if it must follow some."""
    names = defaults.OUT_LINK_SAMPLERS
    if "nodes" not in resolve_access(recipe.access, network.offers):
        raise InputError(f"This network shows only out-links, and no uniform nodes. {NO_WALK}")
    walks = any(each.needs_edges or each.needs_paths for each in recipe.estimators or ())
    if walks or (recipe.sampler and name_of(recipe.sampler) not in names):
        raise InputError(
            "This network shows only out-links, so no sampler or estimator may walk it. Use the "
            f"sampler {' or '.join(names)} and estimators of nodes, or give the Oracle followers=."
        )
    note(
        "Only out-links can be read, so a node's degree is its out-degree. The distribution of "
        "followers cannot be estimated without followers=."
    )
    return Recipe.of(recipe, sampler=recipe.sampler or names[0])


def after_one_way(recipe: Recipe, error: OneWayError) -> Recipe:
    """The recipe for the rest of the budget, if uniform nodes can make up for a walk."""
    if recipe.sampler or "nodes" not in resolve_access(recipe.access, error.oracle.offers):
        raise error
    recipe = Recipe.of(recipe, read={})  # the Oracle is open already
    if recipe.draws or (recipe.target_error and not recipe.budget):
        return recipe
    return Recipe.of(
        recipe, budget=max(int(recipe.budget or default_budget(None)) - error.spent, 1)
    )
