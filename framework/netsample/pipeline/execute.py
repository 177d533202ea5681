"""The pipeline: a plan's stages, in order."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from netsample.data.estimate import Estimate
from netsample.data.graph import Network
from netsample.interfaces.evaluation import Evaluation, Original
from netsample.interfaces.known_nodes import read_followers
from netsample.pipeline.attributes import check_groups, node_attributes, with_free_attributes
from netsample.pipeline.opening import Opened
from netsample.pipeline.planning.plan import Plan
from netsample.pipeline.questions import estimators_for
from netsample.pipeline.stages import Stages
from netsample.pipeline.truth import load_truth
from netsample.registry.specs import by_label
from netsample.results.result import Result
from netsample.results.verdicts import verdicts_of
from netsample.runtime.guard import files_of
from netsample.runtime.journal import journal, note


def execute(
    plan: Plan,
    opened: Opened,
    original: Original | None = None,
    failures: dict[str, str] | None = None,
) -> Result:
    """Runs that share an ``original`` cluster and measure the full graph once between them.

    With ``failures``, a metric that fails is entered there, and the other metrics go on.
    """
    recipe, network, attributes = plan.recipe, opened.network, opened.attributes
    with journal() as said:
        said.notes += opened.said.notes
        said.doubts += opened.said.doubts
        for text in plan.notes:
            note(text)
        if recipe.by:
            check_groups(recipe.by, attributes)
        truth = None if recipe.truth is None else load_truth(recipe.truth, network, recipe.read)
        if original is None and plan.full_graph.read and isinstance(network, Network):
            original = Original(recipe.seed, network.whole())
        stages = Stages(plan, original, defaultdict(float, source=opened.seconds))

        sample = stages.sample(network, attributes)
        estimators = estimators_for(plan, sample)
        estimates, exact = stages.estimate(sample, estimators)
        graph = stages.reconstruct(sample)
        found = stages.cluster(sample, graph)
        clusterer, partition = (found[0].clusterer, found[0].partition) if found else (None, None)
        graph = graph and with_free_attributes(graph, attributes)
        run = Evaluation(
            recipe.seed, original, sample, estimates, graph, clusterer, partition, truth
        )
        run.wants_reference = plan.full_graph.clustered
        found = list(map(stages.refine, found))
        run.refined = found[0].partition if recipe.refine else None
        lookups = stages.check(run, network)
        run.estimates = {name: each.doubted(*said.doubts) for name, each in estimates.items()}
        stages.score(run, failures)
        if recipe.hubs_by == "followers":
            read_followers(run)

        origin = network.origin
        stored = replace(
            recipe, source=opened.location, read=dict(origin.options), estimators=estimators
        )
        verdicts = verdicts_of(stored, run, exact)
        columns = node_attributes(run) if recipe.runs or run.rankings else {}

    if graph is not None:  # so that it too is never written over the graph's file
        graph.origin = replace(graph.origin, files=origin.files)
    return Result(
        recipe=stored,
        sample=sample,
        reconstruction=graph,
        clusterings=[each.judged(not verdicts.against_communities) for each in found],
        node_attributes=columns,
        estimates=run.estimates,
        exact=exact,
        metrics=run.scores,
        verdicts=verdicts,
        asked=frozenset([*by_label(plan.request.estimators), *by_label(plan.request.metrics)]),
        evaluation=run,
        seconds=dict(stages.seconds),
        lookups=lookups,
        notes=[*origin.notes, *said.notes],
        reliable=said.reliable and all(each.reliable for each in estimates.values()),
        reason=_common_reason(said.doubts, estimates.values()),
        inputs=files_of(network),
    )


def _common_reason(doubts: list[str], estimates: Collection[Estimate]) -> str:
    """Where only some estimates are not reliable, those say so themselves."""
    reasons = [each.reason for each in estimates]
    return next(iter(doubts or (reasons if all(reasons) else ())), "")
