"""The job for estimates: the best design that the access allows, with error bars."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from netsample.access.budget import default_budget, resolve_access
from netsample.access.oracle import OneWayError, OutLinkView
from netsample.io.formats.table import Workbook
from netsample.io.tables.node_tables import holds_a_survey
from netsample.options.jobs import EstimateJob
from netsample.options.keywords import keywords_of
from netsample.pipeline import defaults
from netsample.pipeline.jobs.performing import performed, result_of
from netsample.pipeline.planning.facts import SourceFacts
from netsample.pipeline.planning.parts import refusal
from netsample.pipeline.targets import target_of
from netsample.registry.specs import by_label, create
from netsample.results.recipe import Recipe, request_of
from netsample.results.result import Result


@keywords_of(EstimateJob)
def estimate(job: EstimateJob) -> Result:
    """Estimate the mean degree and both degree distributions, with 95% intervals.

    ``source`` may also be a sample made elsewhere: a table with ``node`` and ``degree`` columns. A
    directed network gets the distributions of in-degree and out-degree, and the reciprocity.
    ``estimators`` come before those usual ones.

    Check an estimate's ``reliable`` before you use its interval. ``result.reliable`` is true if
    they all are.

    >>> mean = estimate("planted", access="crawl", budget=1000).estimates["mean-degree"]
    >>> mean.low < mean.value < mean.high
    True
    """
    read = dict(job.read or {})
    if job.sampled is None:
        read = _for_a_survey(job, read)
    population = None if job.sampled is None else job.population
    request = request_of(job, read={"edge_attributes": False, **read}, population=population)

    def compute() -> Result:
        try:
            return result_of(request, job.source, with_usual_estimators)
        except OneWayError as error:
            return _from_out_links(request, error)

    return performed(job, compute)


def _for_a_survey(job: EstimateJob, read: dict[str, Any]) -> dict[str, Any]:
    """The reading options, with those of a survey if the source is one."""
    if job.population is not None:
        read["population"] = job.population
    if "format" not in read and (_has_survey_options(read) or holds_a_survey(job.source, read)):
        read["format"] = defaults.SAMPLE_FORMAT
    return read


def with_usual_estimators(request: Recipe, source: SourceFacts) -> Recipe:
    """Add those that ``estimate`` always runs, after those that the user asked for."""
    names: tuple[str, ...] = defaults.DEGREE_ESTIMATORS
    if source.sampled:
        names = defaults.PART_ESTIMATORS + (defaults.DIRECTED_ESTIMATORS if source.directed else ())
    elif source.out_links_only:
        names = defaults.OUT_LINK_ESTIMATORS
    elif source.directed:
        names = defaults.DIRECTED_ESTIMATORS + (() if source.remote else names)
    asked, target = request.estimators or [], target_of(request)
    aimed = [e for e in target.estimators if e not in asked] if target and target.named else []
    usual = [create("estimator", name) for name in names]
    if source.sampled:
        usual = [each for each in usual if not refusal(each, source)]
        if source.sampled.kind == "crawl":  # for its hubs
            request = Recipe.of(request, reconstructor=defaults.OBSERVED)
    return replace(request, estimators=[*by_label([*aimed, *asked, *usual]).values()])


def _from_out_links(request: Recipe, error: OneWayError) -> Result:
    """Spend the rest of the budget on uniform nodes, if those can make up for a walk."""
    if request.sampler or "nodes" not in resolve_access(request.access, error.oracle.offers):
        raise error
    budget = request.budget
    if not request.draws and (budget or not request.target_error):
        budget = max(int(budget or default_budget(None)) - error.spent, 1)
    rest = replace(request, read={}, budget=budget)  # the Oracle is open already
    result = result_of(rest, OutLinkView(error.oracle), with_usual_estimators)
    lost = f"{error.evidence} Seeing that took {error.spent:,} of the budget's queries."
    return replace(result, notes=[f"{lost} directed=True saves them.", *result.notes])


def _has_survey_options(read: Mapping[str, Any]) -> bool:
    """Whether an option is one that a survey takes, and a table or a sheet of edges does not."""
    if not (others := read.keys() - Workbook.model_fields.keys()):
        return False  # without importing the survey's reader
    return not others.isdisjoint(dict(create("source", defaults.SAMPLE_FORMAT)))
