"""The rule for estimators: their intervals must hold their own exact values."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from netsample.errors import InputError
from netsample.interfaces.estimator import Estimator
from netsample.interfaces.evaluation import Original
from netsample.pipeline.jobs.performing import result_of
from netsample.registry.specs import label_of
from netsample.results.recipe import Recipe
from netsample.testing.populations import populations
from netsample.testing.trials import contents, require

BUDGET, SEEDS, TOO_MANY = 500, 30, 7
"""A true 95% interval misses 7 times in 30 with a chance of 0.06%."""
REMEDY = "Make the estimate a formula of sample.total, and use with_interval."


def calibrated(estimator: Estimator) -> None:
    """has intervals that hold its exact value"""
    cases, checked = list(_distinct_cases(estimator)), 0
    for (kind, original), access in product(cases, ["whole", "crawl"]):
        claims = list(_claims(estimator, original, access))
        count = sum(share for share, _ in claims)
        require(
            count < TOO_MANY,
            f"Its reliable intervals missed its exact value in {count:.0f} of {SEEDS} runs, "
            f"with {access} access and {kind} attributes. {max(claims, default=(0, ''))[1]} "
            f"{REMEDY} Ask about neighbours through ns.Neighborhoods.",
        )
        checked += len(claims)
    require(
        checked or not cases,
        f"No run of {BUDGET} queries gave a reliable interval or bound, so nothing was checked. "
        + REMEDY,
    )


def _distinct_cases(estimator: Estimator) -> Iterator[tuple[str, Original]]:
    """A kind of attribute that leaves the exact value as it was is not tried again."""
    tried = []
    for kind, graph in populations().items():
        original = Original(0, graph)
        with suppress(InputError):
            exact = original.exact(estimator)
            if exact and (value := contents(exact.value)) not in tried:
                tried.append(value)
                yield kind, original


def _claims(estimator: Estimator, original: Original, access: str) -> Iterator[tuple[float, str]]:
    """For each run with a reliable interval or bound: the share that missed, and an example."""
    label = label_of(estimator)
    for seed in range(SEEDS):
        recipe = Recipe.of(estimators=[estimator], budget=BUDGET, access=access, seed=seed)
        try:
            result = result_of(recipe, original.graph, original=original)
        except InputError:
            continue
        estimate, exact = result.estimates[label], result.exact[label]
        if estimate.reliable and (estimate.low is not None or estimate.high is not None):
            example = f"One gave {estimate} for {exact}." if estimate.kind == "number" else ""
            yield estimate.misses(exact), example
