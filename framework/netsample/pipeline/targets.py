"""What ``--target-error`` limits, and how far a sample is from it."""

import math
import re
from dataclasses import dataclass, replace

import numpy as np

from netsample.data.estimate import Estimate
from netsample.errors import InputError
from netsample.inference.sample import Sample
from netsample.interfaces.estimator import Estimator
from netsample.pipeline import defaults
from netsample.pipeline.estimating import estimated
from netsample.registry.specs import by_label, create, label_of, name_of
from netsample.results.recipe import Recipe
from netsample.runtime.terminal import number


@dataclass(frozen=True)
class Target:
    """The largest 95% error to allow in some estimates."""

    estimators: list[Estimator]
    error: float
    relative: bool = False
    named: bool = False

    @property
    def subject(self) -> str:
        return f"the error of {label_of(self.estimators[0])}" if self.named else "the KS error"

    def for_sample(self, sample: Sample) -> "Target":
        return replace(self, estimators=[each.for_sample(sample) for each in self.estimators])

    def shown(self, error: float) -> str:
        """An error in the terms of the target."""
        return f"{_rounded(100 * error)}%" if self.relative else _rounded(error)

    def error_in(self, sample: Sample) -> float:
        """It is infinite while the sample is too short to tell."""
        try:
            estimates = [estimated(each, sample)[0] for each in self.estimators]
        except InputError:
            if sample.cost.queries >= defaults.PATIENT_QUERIES:
                raise
            return math.inf
        return max(map(self.error_of, estimates))

    def error_of(self, estimate: Estimate) -> float:
        """It is infinite if the estimate is not reliable, as when a tail has not ended yet."""
        if estimate.upper_bound:
            raise InputError("A crawl only bounds that estimate. Set the target on another.")
        if estimate.low is None or estimate.high is None or not estimate.reliable:
            return math.inf
        if estimate.band is not None:
            return estimate.band
        value = np.asarray(estimate.value)
        reach = np.maximum(value - estimate.low, estimate.high - value)
        if not self.relative:
            return float(np.max(reach))
        with np.errstate(divide="ignore"):  # no percentage of 0 covers any doubt
            return float(np.max(reach / np.where(reach > 0, np.abs(value), 1)))


def target_of(recipe: Recipe) -> Target | None:
    """A plain number is for the degree distributions, and ``NAME=ERROR`` for one estimator."""
    if recipe.target_error is None:
        return None
    if not isinstance(recipe.target_error, str):
        usual = [e for e in recipe.estimators or () if e.is_usual_target]
        estimators = usual or [create("estimator", defaults.TARGET_ESTIMATOR)]
        return Target(estimators, recipe.target_error)
    found = re.fullmatch(r"(.+)=\s*((?:\d+\.?\d*|\.\d+)(?:e-?\d+)?) ?(%?)\s*", recipe.target_error)
    if not found or not float(found[2]):
        raise InputError(
            f"{recipe.target_error!r} is no target error. Give a KS error such as 0.01, or an "
            "estimator and its error, as in mean-degree=0.5 or mean-degree=2%."
        )
    error = float(found[2]) / (100 if found[3] else 1)
    return Target([_named(found[1].strip(), recipe)], error, bool(found[3]), named=True)


def _rounded(error: float) -> str:
    return number(float(f"{error:.3g}"))


def _named(spec: str, recipe: Recipe) -> Estimator:
    """The recipe's own estimator of that name, with its options, or else a new one."""
    own = by_label(recipe.estimators)
    alike = (each for each in own.values() if name_of(each) == spec)
    return own.get(spec) or next(alike, None) or create("estimator", spec)
