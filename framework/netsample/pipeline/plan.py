"""Completing a recipe for a network."""

from collections.abc import Iterable, Iterator

from netsample.access.budget import access_words, resolve_access
from netsample.access.remote import Remote
from netsample.data.network import Access, Network, NodeSet
from netsample.errors import InputError
from netsample.interfaces.estimator import Estimator
from netsample.interfaces.metric import Metric
from netsample.interfaces.sampler import Sampler
from netsample.pipeline import defaults
from netsample.pipeline.fitting import check_recorded, check_sampler
from netsample.pipeline.holding_back import is_large
from netsample.pipeline.one_way import for_out_links
from netsample.pipeline.targets import target_of
from netsample.registry.catalog import catalog
from netsample.registry.specs import by_label, create, name_of
from netsample.results.recipe import Recipe
from netsample.runtime.journal import note


def completed(recipe: Recipe, network: NodeSet) -> Recipe:
    """Give a default to each stage that a named one needs, or to all if none is named."""
    whole_flow = recipe.names_no_stage
    recipe = Recipe.of(recipe, metrics=_metrics(recipe, network, whole_flow))
    recipe = _with_needed_stages(recipe, whole_flow)
    if not isinstance(network, Network):
        check_recorded(recipe)
        return recipe
    access = resolve_access(recipe.access, network.offers)
    if recipe.hubs_by == "followers" and (network.out_links_only or not network.directed):
        raise InputError(
            "Ranking by followers needs the links that lead to each node. Add --directed, or give "
            "the Oracle followers=."
        )
    if network.out_links_only and recipe.estimators:
        recipe = for_out_links(recipe, network)
    sampler = recipe.sampler or _default_sampler(recipe, network, access)
    check_sampler(sampler, recipe, access)
    return Recipe.of(recipe, sampler=sampler)


def with_usual(recipe: Recipe, network: NodeSet) -> Recipe:
    """Add the estimators that ``estimate`` always runs, after those that the user asked for."""
    names: tuple[str, ...] = defaults.DEGREE_ESTIMATORS
    if isinstance(network, Network) and network.directed:
        names = defaults.DIRECTED_ESTIMATORS + (() if isinstance(network, Remote) else names)
        names = defaults.OUT_LINK_ESTIMATORS if network.out_links_only else names
    asked = _with_target(recipe) if isinstance(recipe.target_error, str) else recipe.estimators
    usual = [create("estimator", name) for name in names]
    return Recipe.of(recipe, estimators=[*by_label([*(asked or ()), *usual]).values()])


def _metrics(recipe: Recipe, network: NodeSet, whole_flow: bool) -> list[Metric]:
    if recipe.metrics == []:
        return []
    names = _default_metrics(recipe, network) if whole_flow else []
    chosen = recipe.metrics or [create("metric", name) for name in names]
    if recipe.truth is not None and (whole_flow or not any(each.uses_truth for each in chosen)):
        added = [name for name in defaults.TRUTH_METRICS if name not in map(name_of, chosen)]
        return [*chosen, *(create("metric", name) for name in added)]
    return chosen


def _default_metrics(recipe: Recipe, network: NodeSet) -> list[str]:
    held_out = [defaults.HELD_OUT_METRIC] if recipe.hold_back else []
    if not isinstance(network, Network) or "whole" not in network.offers:
        return [*held_out, *defaults.CRAWL_METRICS]
    if held_out and is_large(network):
        note(
            "This graph is checked from the sample. To compare with its own communities, which "
            "takes clustering it whole, add --hold-back 0."
        )
        return [*held_out, *defaults.LARGE_METRICS]
    if (network.edge_count or 0) <= defaults.LARGE_EDGES:
        return [*held_out, *defaults.METRICS]
    costly = " and ".join(defaults.COSTLY_METRICS)
    note(f"On a graph this large, {costly} would each cluster it again. Ask with --metric.")
    return [name for name in defaults.METRICS if name not in defaults.COSTLY_METRICS]


def _with_needed_stages(recipe: Recipe, whole_flow: bool) -> Recipe:
    reads = {metric.reads for metric in recipe.metrics or ()}
    clusters = whole_flow or recipe.refine or recipe.hold_back or "partition" in reads
    if clusters and not recipe.clusterer:
        recipe = Recipe.of(recipe, clusterer=defaults.CLUSTERER)
    if not recipe.reconstructor and (recipe.clusterer or "reconstruction" in reads):
        recipe = Recipe.of(recipe, reconstructor=defaults.RECONSTRUCTOR)
    estimators = _with_target(recipe)
    for metric in recipe.metrics or ():
        if metric.estimator and metric.estimator not in map(name_of, estimators):
            estimators.append(create("estimator", metric.estimator))
    return Recipe.of(recipe, estimators=estimators)


def _with_target(recipe: Recipe) -> list[Estimator]:
    """The recipe's estimators, with those that its target error is for."""
    named, target = recipe.estimators or [], target_of(recipe)
    wanted = target.estimators if target else []
    return [*(each for each in wanted if each not in named), *named]


def _default_sampler(recipe: Recipe, network: Network, access: frozenset[Access]) -> Sampler:
    estimates = bool(recipe.estimators or recipe.target_error)
    edges = any(estimator.needs_edges for estimator in recipe.estimators or ())
    if network.rationed:  # of those, only the plain walk suits edges and structure
        usable = access if estimates and not edges else frozenset()
        return _first_allowed(defaults.RATIONED_SAMPLERS, usable)
    if not estimates:
        return _first_allowed(defaults.STRUCTURE_SAMPLERS, access)
    if "whole" not in access and any(each.needs_paths for each in recipe.estimators or ()):
        access -= {"nodes", "edges", "counts"}
    names = defaults.EDGE_SAMPLERS if edges else defaults.ESTIMATION_SAMPLERS
    usual = _first_allowed(names, access)
    return next((s for s in _preferred(usual, access) if s.follows_edges or not edges), usual)


def _preferred(usual: Sampler, access: frozenset[Access]) -> Iterator[Sampler]:
    """The samplers whose ``preferred_for`` lies between the usual one's needs and this access.

    Those that use the most access come first.
    """
    entries = catalog().entries("sampler")
    wanted = {e.name: access_words(e.preferred_for) for e in entries if e.preferred_for}
    for name in sorted(wanted, key=lambda name: -len(wanted[name])):
        if set(usual.needs) <= wanted[name] <= access:
            yield create("sampler", name)


def _first_allowed(names: Iterable[str], access: frozenset[Access]) -> Sampler:
    samplers = (create("sampler", name) for name in names)
    return next(sampler for sampler in samplers if access.issuperset(sampler.needs))
