"""The estimators that the user's attributes and groups call for."""

from collections.abc import Iterator
from numbers import Real
from typing import Any

from numpy.typing import NDArray

from netsample.data.attributes import FEW_CODES, MOST_CATEGORIES, are_categories
from netsample.inference.designs import Census
from netsample.inference.groups import distinct_values
from netsample.inference.sample import Sample
from netsample.interfaces.estimator import Estimator
from netsample.pipeline import defaults
from netsample.registry.specs import by_label, create
from netsample.results.recipe import Recipe
from netsample.runtime.journal import note


def with_questions(recipe: Recipe, asked: Recipe, sample: Sample) -> Recipe:
    """Add estimators for what the user gave, after those that were ``asked`` for by name.

    This waits for the sample, whose draws show what kind of values a function returns.
    """
    if not recipe.estimators:
        return recipe
    wanted: list[tuple[str, str]] = []
    if not any(each.reads_attributes for each in recipe.estimators):
        countable = bool(sample.population_size) or isinstance(sample.design, Census)
        given = sample.attributes
        called = {name: sample.values(name) for name in map(given.name_for, given.functions)}
        tabled = {given.name_for(name): values for name, values in given.columns.items()}
        for column, values in (called | tabled).items():
            wanted += [(name, column) for name in _summaries(column, values, countable)]
    if recipe.by:
        wanted = [each for each in wanted if each[1] != recipe.by]
        wanted.append((defaults.ATTRIBUTE_SHARES, recipe.by))
        if sample.degrees.any() and (sample.has_lists or sample.previous is not None):
            wanted.append((defaults.EDGE_SHARES, recipe.by))
    # Quantiles sum up a column such as age, so the share of each of its values goes last.
    measured = {column for name, column in wanted if name == defaults.ATTRIBUTE_QUANTILES}
    added: list[Estimator] = []
    details: list[Estimator] = []
    for name, column in wanted:
        is_detail = name == defaults.ATTRIBUTE_SHARES and column in measured
        (details if is_detail else added).append(create("estimator", name, column=column))
    ordered = [*(asked.estimators or ()), *added, *recipe.estimators, *details]
    distinct = by_label(ordered).values()
    return Recipe.of(recipe, estimators=[each.for_sample(sample) for each in distinct])


def _summaries(column: str, values: NDArray[Any], countable: bool) -> Iterator[str]:
    distinct = distinct_values(values)
    kinds = set(map(type, distinct))
    if kinds and bool not in kinds and all(issubclass(kind, Real) for kind in kinds):
        yield defaults.ATTRIBUTE_MEAN
        if countable:
            yield defaults.ATTRIBUTE_TOTAL
        if not are_categories(distinct) or len(distinct) > FEW_CODES:
            yield defaults.ATTRIBUTE_QUANTILES
        if are_categories(distinct):
            yield defaults.ATTRIBUTE_SHARES
    elif not are_categories(distinct):
        note(f"Left out the attribute {column!r}: it is text with over {MOST_CATEGORIES} values.")
    elif distinct:
        yield defaults.ATTRIBUTE_SHARES
    else:
        note(f"Left out the attribute {column!r}: it has no values.")
