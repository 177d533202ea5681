"""The rule for estimators: their intervals must hold their own exact values."""

from collections.abc import Iterator
from contextlib import suppress

from netsample.errors import InputError
from netsample.interfaces.estimator import Estimator
from netsample.interfaces.evaluation import Original
from netsample.pipeline.execute import execute
from netsample.registry.specs import label_of
from netsample.results.recipe import Recipe
from netsample.testing.populations import populations
from netsample.testing.trials import contents, require

BUDGET, SEEDS, TOO_MANY = 500, 30, 7
"""A true 95% interval misses 7 times in 30 with a chance of 0.06%."""


def calibrated(estimator: Estimator) -> None:
    """has intervals that hold its exact value"""
    for kind, original in _distinct_cases(estimator):
        for access in "whole", "crawl":
            misses = list(_misses(estimator, original, access))
            count = sum(share for share, _ in misses)
            require(
                count < TOO_MANY,
                f"Its reliable intervals missed its exact value in {count:.0f} of {SEEDS} runs, "
                f"with {access} access and {kind} attributes. {max(misses, default=(0, ''))[1]} "
                "Make the estimate a formula of sample.total, use with_interval, and ask about "
                "neighbours through ns.Neighborhoods.",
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


def _misses(estimator: Estimator, original: Original, access: str) -> Iterator[tuple[float, str]]:
    """For each reliable run that missed: the share of its intervals that did, and an example."""
    label = label_of(estimator)
    for seed in range(SEEDS):
        recipe = Recipe.of(estimators=[estimator], budget=BUDGET, access=access, seed=seed)
        try:
            result = execute(recipe, original.graph, original)
        except InputError:
            continue
        estimate, exact = result.estimates[label], result.exact[label]
        if estimate.reliable and (share := estimate.misses(exact)):
            example = f"One gave {estimate} for {exact}." if estimate.kind == "number" else ""
            yield share, example
