"""A comparison's options, completed with defaults and checked before any work."""

import math
from collections.abc import Iterable
from typing import Any, Literal

from netsample.access.attributes import Attributes
from netsample.access.budget import default_budget, parse_amount, resolve_access, resolve_amount
from netsample.comparison.grid import MOST_RUNS, Grid
from netsample.data.graph import Network
from netsample.errors import InputError, PluginError
from netsample.interfaces.component import Component
from netsample.interfaces.sampler import Sampler
from netsample.options.jobs import CompareJob
from netsample.pipeline import defaults
from netsample.pipeline.planning.facts import SourceFacts
from netsample.pipeline.planning.plan import plan
from netsample.pipeline.truth import load_truth
from netsample.registry.specs import Spec, create, label_of
from netsample.results.recipe import Recipe, listed, request_of
from netsample.runtime.journal import note


def shared_request(job: CompareJob) -> Recipe:
    """What all runs have in common. Each is scored on the full graph, so none holds back."""
    own = dict.fromkeys(["attributes", "read", "draws", "target_error"])
    metrics, estimators = loadable("metric", job.metrics), loadable("estimator", job.estimators)
    return request_of(job, metrics=metrics, estimators=estimators or None, hold_back=0, **own)


def grid_for(network: Network, shared: Recipe, samplers: list[Sampler], job: CompareJob) -> Grid:
    graph, budgets, draws, target_error = network.whole(), job.budgets, job.draws, job.target_error
    repeats = defaults.REPEATS if job.repeats is None else _count(job.repeats, "number of repeats")
    if target_error is not None and not 0 < target_error < math.inf:
        raise InputError(f"A target error of {target_error} cannot be met. Give one such as 0.02.")
    estimators = tuple(map(label_of, shared.estimators or ()))
    if not shared.metrics and not estimators:
        estimates = all(sampler.known_probabilities for sampler in samplers)
        estimates &= not (shared.reconstructor or shared.clusterer or shared.truth)
        names = defaults.ESTIMATION_METRICS if estimates else defaults.STRUCTURE_METRICS
        shared = Recipe.of(shared, metrics=names)
    truth = shared.to_dict().get("truth")
    if shared.truth is not None:
        shared = Recipe.of(shared, truth=load_truth(shared.truth, graph, network.origin.options))
    facts = SourceFacts.of(Attributes(graph))
    recipes = {
        label_of(sampler): plan(Recipe.of(shared, sampler=sampler), facts).recipe
        for sampler in samplers or _default_samplers(shared, graph)
    }
    for start in shared.start:
        graph.node(start)
    sizes = _sizes(graph.node_count, budgets, draws, len(recipes) * repeats)
    if not any(recipe.sampler and recipe.sampler.budgeted for recipe in recipes.values()):
        if listed(budgets) or listed(draws):
            raise InputError(
                "These samplers read every node, so no size applies. Leave out --budget and "
                "--draws. A sparsifier takes its size as an option, as in local-degree:keep=20%."
            )
        sizes = []
    swept: Literal["budget", "draws"] = "draws" if listed(draws) else "budget"
    about = truth, network.origin, graph.node_count, graph.edge_count
    return Grid(recipes, swept, sizes, repeats, target_error, *about, estimators)


def loadable(kind: str, specs: Iterable[Spec] | None) -> list[Any]:
    """The components, without those whose plugin cannot be imported, unless none is left."""
    loaded: dict[str, Component] = {}
    failures = []
    for spec in listed(specs) or ():
        try:
            component = create(kind, spec)
        except PluginError as error:
            failures.append(error)
            continue
        if loaded.setdefault(label_of(component), component) != component:
            raise InputError(f"Two different {kind}s are named {label_of(component)}. Rename one.")
    if failures and not loaded:
        raise failures[0]
    for failure in failures:
        note(f"{failure} It is left out.")
    return list(loaded.values())


def _default_samplers(shared: Recipe, network: Network) -> list[Sampler]:
    access = resolve_access(shared.access, network.offers)
    estimates = shared.estimators or any(metric.estimator for metric in shared.metrics or ())
    names = defaults.COMPARED_FOR_ESTIMATES if estimates else defaults.COMPARED_FOR_STRUCTURE
    if any(estimator.needs_edges for estimator in shared.estimators or ()):
        names = defaults.COMPARED_FOR_EDGES
    return [sampler for sampler in loadable("sampler", names) if access.issuperset(sampler.needs)]


def _sizes(nodes: int, budgets: Any, draws: Any, runs_each: int) -> list[int]:
    budgets, draws = list(listed(budgets) or ()), list(listed(draws) or ())
    if budgets and draws:
        raise InputError("A comparison varies the budget or the draws. Give only one of the two.")
    if not budgets and not draws:
        round_numbers = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
        most = min(2 * default_budget(nodes), nodes)
        budgets = [size for size in round_numbers if min(10, most // 2) <= size <= most][-6:]
    if (runs := runs_each * len(budgets or draws)) > MOST_RUNS:
        raise InputError(
            f"That is {runs:,} runs, and the limit is {MOST_RUNS:,}. Lower --repeats, or give "
            "fewer sizes."
        )
    sizes = {resolve_amount(budget, nodes, "budget", "nodes") for budget in budgets}
    return sorted(sizes or {_count(count, "number of draws") for count in draws})


def _count(value: object, name: str) -> int:
    if isinstance(value, str) and "%" not in value:
        value = parse_amount(value, name)
    if not hasattr(value, "__index__") or (count := value.__index__()) < 1:
        raise InputError(f"{value!r} is not a valid {name}. Give a whole number from 1 up.")
    return int(count)
