"""The estimators that the user's attributes and groups call for."""

import re
from collections.abc import Collection
from numbers import Real
from typing import Any

import numpy as np
import polars as pl

from netsample.data.attributes import FEW_CODES, MOST_CATEGORIES, Several, are_categories
from netsample.data.graph import Network
from netsample.data.meanings import check_numbers, quantities
from netsample.data.values import as_texts
from netsample.errors import InputError
from netsample.inference.designs import Census
from netsample.inference.groups import distinct_values
from netsample.inference.sample import Sample
from netsample.interfaces.estimator import Estimator
from netsample.io.tables.headings import plain as plain_heading
from netsample.pipeline import defaults
from netsample.pipeline.attributes import refuse_overlaps
from netsample.pipeline.planning.facts import SourceFacts
from netsample.pipeline.planning.parts import refusal
from netsample.pipeline.planning.plan import Plan
from netsample.registry.specs import by_label, create
from netsample.runtime.journal import note

LEAST_LONG_ID = 10**15
_CODES = re.compile(r"\b(zip|zip ?code|post(al)? ?code|id)$")
"""Headings of whole numbers that have no mean, even if none begins with 0."""

Question = tuple[str, str]
"""An estimator's name, and the attribute to estimate."""


def estimators_for(plan: Plan, sample: Sample) -> list[Estimator]:
    """The plan's estimators, with those of the user's attributes after the ones that were named.

    This waits for the sample, whose draws show what kind of values a function returns.
    """
    given, by = sample.attributes, plan.recipe.by
    if given.table and isinstance(given.network, Network):
        given.table.review(given.network)
    if not plan.estimators:
        return []
    is_specific = any(each.reads_attributes for each in plan.estimators)
    wanted = [] if is_specific else _usual_questions(sample, by)
    if by:
        refuse_overlaps(by, given)  # a crawl shows them only now
        wanted.append((defaults.ATTRIBUTE_SHARES, by))
        if sample.degrees.any() and (sample.has_lists or sample.previous is not None):
            wanted.append((defaults.EDGE_SHARES, by))
    added: list[Estimator] = []
    details: list[Estimator] = []
    for name, column in wanted:
        estimator = create("estimator", name, column=column)
        if reason := refusal(estimator, SourceFacts.of(given)):
            note(f"Left out the attribute {column!r}: {reason}.")
            continue
        (details if _is_detail(name, column, wanted) else added).append(estimator)
    ordered = [*(plan.request.estimators or ()), *added, *plan.estimators, *details]
    return [each.for_sample(sample) for each in by_label(ordered).values()]


def _is_detail(name: str, column: str, wanted: list[Question]) -> bool:
    """Whole numbers may be labels or amounts, so they get both shares and summaries.

    Without a heading they are most likely labels. With one, quantiles sum them up, as for ages.
    """
    if column.isdigit() and (defaults.ATTRIBUTE_SHARES, column) in wanted:
        return name in (
            defaults.ATTRIBUTE_MEAN,
            defaults.ATTRIBUTE_TOTAL,
            defaults.ATTRIBUTE_QUANTILES,
        )
    return name == defaults.ATTRIBUTE_SHARES and (defaults.ATTRIBUTE_QUANTILES, column) in wanted


def _usual_questions(sample: Sample, by: str | None) -> list[Question]:
    """A column that cannot be estimated stops the run only if there is nothing else to estimate."""
    questions: list[Question] = []
    faults = []
    for column in (name for name in sample.attributes.asked_about if name != by):
        try:
            questions += [(name, column) for name in _summaries(column, sample)]
        except InputError as error:
            faults.append((column, error))
    if faults and not questions and not by:
        raise faults[0][1]
    for column, fault in faults:
        note(f"Left out the attribute {column!r}. {fault}")
    return questions


def _summaries(column: str, sample: Sample) -> list[str]:
    """The estimators that suit an attribute's values."""
    if (values := sample.attributes.column(column)) is None:
        values, nodes = sample.values(column), sample.nodes
    else:
        nodes = np.arange(len(values), dtype=np.int32)
    if not (distinct := distinct_values(values)):
        note(f"Left out the attribute {column!r}: it has no values.")
        return []
    if isinstance(distinct[0], Several):
        return _shares_if_few(column, frozenset().union(*distinct))
    numbers = _quantities(column, distinct)
    if numbers is None:
        if isinstance(distinct[0], str):
            check_numbers(
                column,
                as_texts(values),
                lambda row: f"The node {sample.source.ids_of(nodes[[row]]).tolist()[0]!r}",
            )
        return _shares_if_few(column, distinct)
    names = [defaults.ATTRIBUTE_MEAN]
    if sample.population_size or isinstance(sample.design, Census):
        names.append(defaults.ATTRIBUTE_TOTAL)
    if not are_categories(numbers) or len(numbers) > FEW_CODES:
        names.append(defaults.ATTRIBUTE_QUANTILES)
    if are_categories(numbers) or len(numbers) < len(distinct):  # as with 1.10 and 1.1
        is_yes_or_no = len(numbers) <= 2  # whose mean says less plainly what its shares do
        names.insert(0 if is_yes_or_no else len(names), defaults.ATTRIBUTE_SHARES)
    return names


def _quantities(column: str, distinct: list[Any]) -> list[Any] | None:
    """The distinct numbers, unless the values are words, truth values or codes."""
    kinds = set(map(type, distinct))
    if kinds == {str}:
        plain = quantities(pl.Series(distinct))
        return None if plain is None else plain.cast(pl.Float64).unique().to_list()
    if bool in kinds or not all(issubclass(kind, Real) for kind in kinds):
        return None
    are_long = kinds == {int} and max(distinct) >= LEAST_LONG_ID
    is_named_so = _CODES.search(plain_heading(column)) and all(each % 1 == 0 for each in distinct)
    return None if are_long or is_named_so else distinct


def _shares_if_few(column: str, distinct: Collection[Any]) -> list[str]:
    if len(distinct) <= MOST_CATEGORIES:
        return [defaults.ATTRIBUTE_SHARES]
    note(f"Left out the attribute {column!r}: it has over {MOST_CATEGORIES} words or codes.")
    return []
