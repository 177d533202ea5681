"""The front for estimates: the best design that the access allows, with error bars."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from netsample.access.oracle import OneWayError, OutLinks
from netsample.io.formats.table import Workbook
from netsample.io.tables.node_tables import holds_a_survey
from netsample.pipeline import defaults
from netsample.pipeline.execute import execute
from netsample.pipeline.one_way import after_one_way
from netsample.registry.specs import Spec, create
from netsample.results.recipe import Recipe
from netsample.results.result import Result
from netsample.runtime.threads import using_jobs


def estimate(
    source: Any = None,
    *,
    sampler: Spec | None = None,
    estimators: Iterable[Spec] | None = None,
    metrics: Iterable[Spec] | None = None,
    attributes: Any = None,
    by: str | None = None,
    population: int | str | None = None,
    target_error: float | str | None = None,
    budget: int | str | None = None,
    draws: int | None = None,
    access: str | Iterable[str] | None = None,
    start: Hashable | list[Hashable] | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    read: Mapping[str, Any] | None = None,
) -> Result:
    """Estimate the mean degree and both degree distributions, with 95% intervals.

    ``source`` is as for ``run``, or a sample made elsewhere: a table with ``node`` and ``degree``
    columns. ``read`` has the keywords of ``load``. A directed network gets the distributions of
    in-degree and out-degree, and the reciprocity. ``estimators`` come before those usual ones.

    ``attributes`` are estimated too: a table with a row for each node, or a mapping from names to
    functions of a node's id. ``by`` names one of them, and gives each estimate ``groups`` and
    ``differences``. ``population`` is how many people a respondent-driven survey was drawn from.

    With ``target_error``, sampling goes on until the error is that small, or ``budget`` ends. It
    is a KS error, or an estimator's as in ``"mean-degree=0.5"`` or ``"mean-degree=2%"``.

    Check an estimate's ``reliable`` before you use its interval. ``result.reliable`` is true if
    they all are.

    >>> mean = estimate("planted", access="crawl", budget=1000).estimates["mean-degree"]
    >>> mean.low < mean.value < mean.high
    True
    """
    read = dict(read or {}) | ({} if population is None else {"population": population})
    if "format" not in read and (_has_survey_options(read) or holds_a_survey(source, read)):
        read["format"] = defaults.SAMPLE_FORMAT
    recipe = Recipe.of(
        sampler=sampler,
        estimators=estimators,
        metrics=metrics,
        attributes=attributes,
        by=by,
        target_error=target_error,
        budget=budget,
        draws=draws,
        access=access,
        start=start,
        seed=seed,
        read=read,
    )
    with using_jobs(jobs):
        try:
            result = execute(recipe, source, usual_estimates=True)
        except OneWayError as error:
            rest, out_links = after_one_way(recipe, error), OutLinks(error.oracle)
            result = execute(rest, out_links, usual_estimates=True)
            lost = f"{error.evidence} Seeing that took {error.spent:,} of the budget's queries."
            result = replace(result, notes=[f"{lost} directed=True saves them.", *result.notes])
    return result


def _has_survey_options(read: Mapping[str, Any]) -> bool:
    """Whether an option is one that a survey takes, and a table or a sheet of edges does not."""
    if not (others := read.keys() - Workbook.model_fields.keys()):
        return False  # without importing the survey's reader
    return not others.isdisjoint(dict(create("source", defaults.SAMPLE_FORMAT)))
