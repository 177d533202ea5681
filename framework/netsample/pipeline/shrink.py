"""The front that makes a small graph like a large one, and scores how alike they are."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from os import PathLike
from time import perf_counter
from typing import Any

from netsample.access.budget import parse_amount, resolve_access, resolve_amount
from netsample.data.graph import Graph
from netsample.data.network import Network
from netsample.errors import InputError
from netsample.interfaces.shrinker import READ_PER_NODE, Shrinker
from netsample.pipeline import defaults
from netsample.pipeline.execute import execute
from netsample.pipeline.load import load
from netsample.pipeline.writing import written
from netsample.registry.specs import Spec, create, name_of
from netsample.results.recipe import Recipe
from netsample.results.result import Result
from netsample.runtime.guard import inputs_in
from netsample.runtime.journal import journal
from netsample.runtime.threads import using_jobs


def shrink(
    source: Any,
    output: str | PathLike[str] | None = None,
    *,
    nodes: int | str | None = None,
    include: Hashable | Iterable[Hashable] | None = None,
    sampler: Spec | None = None,
    metrics: Iterable[Spec] | None = None,
    attributes: Any = None,
    budget: int | str | None = None,
    access: str | Iterable[str] | None = None,
    start: Hashable | list[Hashable] | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    read: Mapping[str, Any] | None = None,
) -> Result:
    """Keep exactly so many ``nodes``, a count or a percentage, that look like the whole graph.

    Their induced subgraph is the result's ``reconstruction``, and is written to ``output`` if that
    is given. It has the user's own arcs and attributes.

    ``include`` lists ids that must be in it. ``budget`` limits the nodes read: by
    default all of a graph in memory, and otherwise a multiple of the size. Any ``sampler`` may be
    named for comparison. ``metrics=[]`` skips the scorecard, and the rest are as in ``run``.

    >>> shrink("planted", nodes=200, metrics=[]).reconstruction.node_count
    200
    """
    chosen = create("sampler", sampler or defaults.SHRINKER)
    nodes = getattr(chosen, "nodes", None) if nodes is None else nodes
    if nodes is not None:
        parse_amount(nodes, "size")
    recipe = Recipe.of(
        sampler=chosen,
        metrics=defaults.LIKENESS if metrics is None else metrics,
        attributes=attributes,
        budget=budget,
        access=access,
        start=start,
        seed=seed,
    )

    def compute() -> Result:
        began = perf_counter()
        network = load(source, **{"edge_attributes": True, **(read or {})})
        loading = perf_counter() - began
        with journal() as said:
            planned = _planned(recipe, network, _size(nodes, network), include)
        result = execute(planned, network)
        result = _without_blanks(result) if metrics is None else result
        seconds = {**result.seconds, "source": loading}
        return replace(result, seconds=seconds, notes=[*result.notes, *said.notes])

    with using_jobs(jobs):
        return written(compute, output, source, *recipe.inputs, *inputs_in(read))


def _size(nodes: int | str | None, network: Network) -> int:
    total, usual = network.node_count, defaults.SHRUNK_NODES
    if nodes is None:
        return usual if total is None else min(usual, (total + 1) // 2)
    return resolve_amount(nodes, total, "size", "nodes")


def _without_blanks(result: Result) -> Result:
    """Drop the default metrics that gave no value, such as those of labels on a graph with none."""
    scores = {name: score for name, score in result.metrics.items() if score.value is not None}
    return replace(result, recipe=Recipe.of(result.recipe, metrics=[*scores]), metrics=scores)


def _planned(recipe: Recipe, network: Network, size: int, include: Any) -> Recipe:
    """The recipe that gives a graph of this size."""
    sampler = recipe.sampler
    assert sampler is not None
    if isinstance(sampler, Shrinker):
        wanted = {} if include is None else {"include": include}
        sampler = create("sampler", sampler, nodes=size, **wanted)
        budget = recipe.budget or _usual_budget(recipe, network, size)
        return Recipe.of(recipe, sampler=sampler, budget=budget, reconstructor=defaults.INDUCED)
    if include is not None:
        raise InputError(
            f"The sampler {name_of(sampler)!r} cannot include given nodes. Leave out --include, "
            f"or use {defaults.SHRINKER!r}."
        )
    return _with_enough_draws(recipe, network, size)


def _usual_budget(recipe: Recipe, network: Network, size: int) -> int:
    """A query costs nothing in memory, little in a store, and much on a crawl."""
    budget = max(READ_PER_NODE * size, defaults.SHRUNK_NODES)
    if "whole" in resolve_access(recipe.access, network.offers):
        stored = 2 * READ_PER_NODE * size + Shrinker.TARGET_QUERIES
        budget = network.node_count if isinstance(network, Graph) else stored
    return min(budget, network.node_count or budget)


def _with_enough_draws(recipe: Recipe, network: Network, size: int) -> Recipe:
    """Any other sampler gives its first distinct draws. Its budget grows until it has enough."""
    assert recipe.sampler is not None
    if not recipe.sampler.budgeted:
        raise InputError(
            f"The sampler {name_of(recipe.sampler)!r} keeps every node. Choose one that takes a "
            "budget, or use `sparsify` to keep fewer edges."
        )
    recipe = Recipe.of(recipe, reconstructor={"name": defaults.INDUCED, "nodes": size})
    if recipe.budget:
        return recipe
    budget = size
    while True:
        with journal(quiet=True):
            sample = execute(Recipe.of(recipe, budget=budget, metrics=[]), network).sample
        found = len(set(sample.nodes.tolist()))
        if found >= size or sample.cost.queries < budget or budget == network.node_count:
            return Recipe.of(recipe, budget=budget)
        budget = int(1.1 * budget * size / found) + 1
        budget = min(budget, network.node_count or budget)
