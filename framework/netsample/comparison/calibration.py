"""``compare --estimator``: an estimate and its interval, scored against the exact value."""

import numpy as np

from netsample.data.estimate import Estimate
from netsample.data.score import Score
from netsample.errors import InputError
from netsample.interfaces.evaluation import Evaluation
from netsample.interfaces.metric import Metric


class EstimateError(Metric):
    """How far an estimate is from its exact value. Of several values, the furthest counts."""

    reads, better = "estimate", "lower"

    def measure(self, run: Evaluation) -> Score:
        raise InputError("A comparison scores this from the exact values that its runs return.")


def calibration(estimate: Estimate, exact: Estimate) -> dict[str, float | None]:
    """The error and, if a reliable interval is stated, whether it covers and how wide it is."""
    figures: dict[str, float | None] = {"value": _error(estimate, exact)}
    if estimate.reliable and estimate.high is not None:
        figures |= {"covered": 1 - estimate.misses(exact), "width": _width(estimate)}
    return figures | {"reliable": estimate.reliable}


def _error(estimate: Estimate, exact: Estimate) -> float:
    """For a distribution of degrees, it is the Kolmogorov-Smirnov distance."""
    if estimate.kind == "number":
        return abs(float(estimate.value) - float(exact.value))
    ours, true = (dict(zip(e.axis, np.asarray(e.value), strict=True)) for e in (estimate, exact))
    places = ours.keys() & true.keys() if estimate.kind == "curve" else ours.keys() | true.keys()
    gaps = np.array([ours.get(place, 0) - true.get(place, 0) for place in sorted(places)])
    return float(np.abs(gaps if estimate.degrees is None else gaps.cumsum()).max(initial=0))


def _width(estimate: Estimate) -> float | None:
    if estimate.band is not None:
        return 2 * estimate.band
    if estimate.low is None or estimate.high is None:
        return None
    return float(np.max(np.subtract(estimate.high, estimate.low)))
