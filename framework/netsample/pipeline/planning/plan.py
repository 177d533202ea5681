"""What a request becomes on a source."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from netsample.errors import InputError
from netsample.interfaces.clusterer import Clusterer
from netsample.interfaces.estimator import Estimator
from netsample.interfaces.metric import Metric
from netsample.interfaces.reconstructor import Reconstructor
from netsample.interfaces.sampler import Sampler
from netsample.pipeline import defaults
from netsample.pipeline.planning.facts import SourceFacts
from netsample.pipeline.planning.limits import Limits, budget_to_refine, limits_for
from netsample.pipeline.planning.parts import check_part
from netsample.pipeline.planning.samplers import sampler_for
from netsample.pipeline.planning.scoring import (
    FullGraph,
    full_graph_for,
    hold_back_for,
    metrics_for,
)
from netsample.pipeline.targets import Target, target_of
from netsample.registry.specs import create, name_of
from netsample.results.recipe import Recipe
from netsample.runtime.journal import journal

JobDefaults = Callable[[Recipe, SourceFacts], Recipe]
"""What one job adds to a request, before the defaults that all jobs share."""


@dataclass(frozen=True)
class Plan:
    """Every decision of a run. A stage that is ``None`` or empty does not run."""

    sampler: Sampler | None
    limits: Limits
    target: Target | None
    estimators: list[Estimator]
    reconstructor: Reconstructor | None
    clusterers: list[Clusterer]
    """One for each resolution, the nearest to 1 first. The metrics score that one."""
    metrics: list[Metric]
    full_graph: FullGraph
    request: Recipe
    """What the user asked for, without any default."""
    recipe: Recipe
    """The request that gives this plan again. Options that need no decision are read here."""
    notes: list[str]


def no_defaults(request: Recipe, source: SourceFacts) -> Recipe:
    return request


def plan(request: Recipe, source: SourceFacts, job_defaults: JobDefaults = no_defaults) -> Plan:
    """Give a default to each stage that a named one needs, or to all if none is named."""
    with journal(quiet=True) as said:
        wanted = job_defaults(request, source)
        hold_back, target = hold_back_for(wanted, source), target_of(wanted)
        metrics = metrics_for(wanted, source, hold_back)
        estimators = _estimators(wanted, target, metrics)
        clusterer = _clusterer(wanted, metrics, hold_back)
        reconstructor = _reconstructor(wanted, metrics, clusterer)
        _check_source(wanted, source, reconstructor, estimators)
        sampler = None if source.is_drawn else sampler_for(wanted, source, estimators)
        recipe = replace(
            wanted,
            sampler=sampler,
            estimators=estimators,
            reconstructor=reconstructor,
            clusterer=clusterer,
            metrics=metrics,
            hold_back=hold_back,
            budget=wanted.budget or budget_to_refine(wanted, source),
            by=_attribute_named(wanted.by, source),
        )
        limits = limits_for(recipe, source)
    return Plan(
        sampler=sampler,
        limits=limits,
        target=target,
        estimators=estimators,
        reconstructor=reconstructor,
        clusterers=_at_resolutions(clusterer, wanted.resolution) if clusterer else [],
        metrics=metrics,
        full_graph=full_graph_for(recipe, source),
        request=request,
        recipe=recipe,
        notes=said.notes,
    )


def _estimators(request: Recipe, target: Target | None, metrics: list[Metric]) -> list[Estimator]:
    """Those that were named, with those that the target error and the metrics are about."""
    named, aimed = request.estimators or [], target.estimators if target else []
    estimators = [*(each for each in aimed if each not in named), *named]
    for metric in metrics:
        if metric.estimator and metric.estimator not in map(name_of, estimators):
            estimators.append(create("estimator", metric.estimator))
    return estimators


def _clusterer(request: Recipe, metrics: list[Metric], hold_back: int | str) -> Clusterer | None:
    is_scored = any(metric.reads == "partition" for metric in metrics)
    is_tuned = request.refine or request.runs or request.resolution
    is_needed = request.names_no_stage or is_tuned or hold_back or is_scored
    return request.clusterer or (create("clusterer", defaults.CLUSTERER) if is_needed else None)


def _at_resolutions(clusterer: Clusterer, resolutions: list[float] | None) -> list[Clusterer]:
    if resolutions and "resolution" not in type(clusterer).model_fields:
        raise InputError(
            f"The clusterer {name_of(clusterer)!r} has no resolution. Leave out --resolution, or "
            f"use {defaults.CLUSTERER!r}."
        )
    distinct = sorted({*(resolutions or ())}, key=lambda r: (-min(r, 1 / r) if r else 0, r))
    return [create("clusterer", clusterer, resolution=each) for each in distinct] or [clusterer]


def _reconstructor(
    request: Recipe, metrics: list[Metric], clusterer: Clusterer | None
) -> Reconstructor | None:
    is_needed = clusterer or any(metric.reads == "reconstruction" for metric in metrics)
    if request.reconstructor or not is_needed:
        return request.reconstructor
    return create("reconstructor", defaults.RECONSTRUCTOR)


def _attribute_named(name: str | None, source: SourceFacts) -> str | None:
    """The name in its attribute's own case."""
    alike = {each for each in source.attributes if name and each.casefold() == name.casefold()}
    return alike.pop() if len(alike) == 1 else name


def _check_source(
    request: Recipe,
    source: SourceFacts,
    reconstructor: Reconstructor | None,
    estimators: list[Estimator],
) -> None:
    """Refuse, before any work, what this source or these stages cannot give."""
    if source.sampled:
        check_part(request, source, estimators)
    if request.refine and "whole" not in source.offers:
        raise InputError(
            "--refine reads every node's list, which this source does not allow. Leave it out."
        )
    limits = request.budget, request.draws, request.target_error, request.start
    if source.recorded and (reconstructor or request.sampler or any(limits)):
        raise InputError(
            "This source is a sample that was drawn already, so only estimators apply. Use "
            "`netsample estimate` without a sampler, budget, draws, start or target error."
        )
    if request.hubs_by == "followers":
        require_followers(source, "followers")
    if request.by and not estimators:
        raise InputError(
            "--by compares estimates. Add an --estimator, or use `netsample estimate`."
        )


def require_followers(source: SourceFacts, centrality: str) -> None:
    if source.out_links_only or not source.directed:
        raise InputError(
            f"Ranking by {centrality} needs the links that lead to each node. Add --directed, or "
            "give the Oracle followers=."
        )
