"""Choosing among the ways in which a source can be read, by what a recipe asks of it."""

from netsample.access.budget import access_words
from netsample.data.network import Network, NodeSet
from netsample.pipeline import defaults
from netsample.pipeline.targets import target_of
from netsample.registry.specs import name_of
from netsample.results.recipe import Recipe


def suited(recipe: Recipe, network: NodeSet) -> tuple[Recipe, NodeSet]:
    """The network as it was opened, or one that offers more, or one that reads no lists."""
    if not isinstance(network, Network):
        return recipe, network
    if _needs_no_lists(recipe) and network.web and (view := network.web.without_lists()):
        recipe = Recipe.of(recipe, sampler=defaults.UNIFORM_SAMPLER)
    elif _needs_more(recipe, network):
        view = network.widened()
    else:
        return recipe, network
    view.origin = network.origin
    return recipe, view


def _needs_no_lists(recipe: Recipe) -> bool:
    target, sampler = target_of(recipe), recipe.sampler
    estimators = [*(recipe.estimators or ()), *(target.estimators if target else ())]
    others = recipe.reconstructor, recipe.clusterer, recipe.metrics, recipe.truth, recipe.start
    if any(others) or recipe.by or not estimators or any(each.needs_lists for each in estimators):
        return False
    uniform = sampler is None or name_of(sampler) == defaults.UNIFORM_SAMPLER
    return uniform and (recipe.access is None or _asked(recipe) == {"nodes"})


def _needs_more(recipe: Recipe, network: Network) -> bool:
    needs = _asked(recipe).union(recipe.sampler.needs if recipe.sampler else ())
    is_share = isinstance(recipe.budget, str) and network.node_count is None
    return is_share or not needs <= network.offers


def _asked(recipe: Recipe) -> set[str]:
    return access_words(",".join(recipe.access or ["crawl"]))
