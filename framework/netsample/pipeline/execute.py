"""The pipeline: complete a recipe, run its stages in order, and gather the result."""

from collections import defaultdict
from dataclasses import replace
from time import perf_counter
from typing import Any

from netsample.data.graph import Graph
from netsample.data.network import Network, NodeSet
from netsample.interfaces.evaluation import Evaluation, Original
from netsample.pipeline.attributes import attributes_for, with_free_attributes, with_known_by
from netsample.pipeline.fronts import command_for
from netsample.pipeline.holding_back import is_scored_from_sample, with_hold_back
from netsample.pipeline.load import opened_source
from netsample.pipeline.plan import completed, with_usual
from netsample.pipeline.questions import with_questions
from netsample.pipeline.refining import ready_to_refine
from netsample.pipeline.stages import Stages
from netsample.pipeline.truth import load_truth
from netsample.pipeline.views import suited
from netsample.registry.specs import by_label
from netsample.registry.stand_ins import stand_in
from netsample.results.known_nodes import read_followers
from netsample.results.recipe import Recipe
from netsample.results.result import Result
from netsample.results.verdicts import verdicts_of
from netsample.runtime.guard import files_of
from netsample.runtime.journal import journal


def execute(
    recipe: Recipe,
    source: Any = None,
    original: Original | None = None,
    failures: dict[str, str] | None = None,
    *,
    usual_estimates: bool = False,
) -> Result:
    """Run a recipe on ``source``, or on the recipe's own.

    Runs that share an ``original`` cluster and measure the full graph once between them.
    With ``failures``, a metric that fails is entered there, and the other metrics go on.
    ``usual_estimates`` adds the estimators that suit the network.
    """
    began = perf_counter()
    read = {"edge_attributes": False, **recipe.read} if usual_estimates else recipe.read
    network = opened_source(recipe.source if source is None else source, **read)
    seconds = defaultdict(float, source=perf_counter() - began)
    with journal() as said:
        said.doubts += network.origin.doubts
        asked, attributes = recipe, attributes_for(recipe, network)
        recipe = with_known_by(recipe, attributes)
        recipe = with_usual(recipe, attributes.network) if usual_estimates else recipe
        recipe, network = suited(recipe, attributes.network)
        attributes = replace(attributes, network=network)
        if original is None:  # runs that share an original are all scored on it
            recipe = with_hold_back(recipe, network)
        recipe = completed(ready_to_refine(recipe, network), network)
        truth = None
        if recipe.truth is not None:
            truth = load_truth(recipe.truth, network, recipe.read)
        original = original or _original(recipe, network)

        stages = Stages(recipe, original, seconds)
        sample = stages.sample(network, attributes)
        recipe = stages.recipe = with_questions(recipe, asked, sample)
        estimates, exact = stages.estimate(sample)
        graph = stages.reconstruct(sample)
        partition = stages.cluster(graph)
        graph = graph and with_free_attributes(graph, attributes)
        run = Evaluation(
            recipe.seed, original, sample, estimates, graph, recipe.clusterer, partition, truth
        )
        stages.refine(run)
        lookups = stages.check(run, network)
        run.estimates = {name: each.doubted(*said.doubts) for name, each in estimates.items()}
        stages.score(run, failures)
        if recipe.hubs_by == "followers":
            read_followers(run)
        verdicts = verdicts_of(recipe, run, exact)

    origin = network.origin
    if graph is not None:  # so that it too is never written over the graph's file
        graph.origin = replace(graph.origin, files=origin.files)
    opened = {"source": origin.location or stand_in(source), "read": dict(origin.options)}
    return Result(
        recipe=recipe.model_copy(update=opened),
        sample=sample,
        reconstruction=graph,
        partition=run.refined or partition,
        estimates=run.estimates,
        exact=exact,
        metrics=run.scores,
        verdicts=verdicts,
        asked=frozenset([*by_label(asked.estimators), *by_label(asked.metrics)]),
        evaluation=run,
        seconds=dict(seconds),
        lookups=lookups,
        notes=[*origin.notes, *said.notes],
        reliable=said.reliable and all(each.reliable for each in estimates.values()),
        inputs=files_of(network, *recipe.inputs),
        command=command_for(recipe),
    )


def _original(recipe: Recipe, network: NodeSet) -> Original | None:
    """The full graph, if it is in memory, or on offer and needed for scoring."""
    if isinstance(network, Graph):
        return Original(recipe.seed, network)
    if not (isinstance(network, Network) and "whole" in network.offers):
        return None
    wanted = any(metric.loads_original for metric in recipe.metrics or ())
    needed = recipe.refine or (wanted and not is_scored_from_sample(recipe, network))
    return Original(recipe.seed, network.whole()) if needed else None
