"""The difference between two groups' estimates, from the replicates that they share."""

from dataclasses import replace
from typing import Any

import numpy as np

from netsample.data.arrays import FloatArray
from netsample.data.estimate import Estimate
from netsample.inference import intervals


def difference(first: Estimate, second: Estimate, confidence: float) -> Estimate:
    """``first`` less ``second``. Of two distributions, it is that of their cumulative shares."""
    axis = list(dict.fromkeys(first.axis + second.axis))
    if first.degrees is not None:
        axis.sort()
    elif first.kind == "curve":
        axis = [point for point in first.axis if point in second.axis]
    ours, theirs = _aligned(first, axis), _aligned(second, axis)
    has_replicates = (
        ours.shape == theirs.shape and _has_replicates(first) and _has_replicates(second)
    )
    gap = ours - theirs if has_replicates else ours[..., :1] - theirs[..., :1]
    if first.degrees is not None:
        gap = gap.cumsum(axis=0)
        margin = intervals.band(gap, confidence)
        ends = [gap[:, 0]] + ([] if margin is None else [gap[:, 0] - margin, gap[:, 0] + margin])
    else:
        ends = intervals.interval(gap, -np.inf, np.inf, "linear", confidence=confidence)
    plain: list[Any] = [each if each.ndim else each.item() for each in ends]
    found = replace(Estimate(*plain), points=np.array(axis) if axis else None)
    return found if has_replicates else found.without_interval()


def widened(estimate: Estimate, other: Estimate) -> Estimate:
    """The estimate with an interval that reaches at least as far, on each side, as the other's."""
    if estimate.low is None or other.low is None or estimate.axis != other.axis:
        return estimate.without_interval()
    shift = np.subtract(estimate.value, other.value)
    low = np.minimum(estimate.low, other.low + shift)
    high = np.maximum(np.asarray(estimate.high), np.asarray(other.high) + shift)
    return replace(
        estimate, low=low if low.ndim else float(low), high=high if low.ndim else float(high)
    )


def _aligned(estimate: Estimate, axis: list[Any]) -> FloatArray:
    """The value and its replicates at each place on the axis. A share that is absent is 0."""
    figures = np.asarray(estimate.value, float)[..., None]
    if estimate.figures is not None:
        figures = figures + estimate.figures - estimate.figures[..., :1]
    if estimate.kind == "number":
        return figures
    rows = {place: row for row, place in enumerate(estimate.axis)}
    padded = np.vstack([figures, np.zeros(figures.shape[1])])
    return padded[[rows.get(place, -1) for place in axis]]


def _has_replicates(estimate: Estimate) -> bool:
    return estimate.figures is not None and estimate.low is not None
