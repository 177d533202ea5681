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
        if has_replicates and len(ends) > 1:
            # Draws that should come m times stay away with a chance of exp(-m), so a smaller risk
            # needs more room, by its logarithm.
            stricter = np.log((1 - confidence) / 2) / np.log((1 - intervals.CONFIDENCE) / 2)
            below, above = stricter * np.hypot(_rooms(first, axis), _rooms(second, axis)[::-1])
            value, low, high = ends
            ends[1:] = value - np.hypot(value - low, below), value + np.hypot(high - value, above)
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
    return _on_axis(figures, estimate, axis, absent=np.zeros(figures.shape[-1]))


def _rooms(estimate: Estimate, axis: list[Any]) -> FloatArray:
    """What its interval allows beyond its replicates' own, below and above: for undrawn terms."""
    value, low, high = intervals.interval(_aligned(estimate, axis), -np.inf, np.inf, "linear")
    ends = np.stack([np.asarray(estimate.low), np.asarray(estimate.high)], axis=-1)
    # A class that got no draw is known no better than the best known of those that did.
    ends = _on_axis(ends, estimate, axis, absent=np.array([0, np.diff(ends).min()]))
    stated, bare = np.moveaxis(ends, -1, 0) - value, np.array([low, high]) - value
    return np.asarray(np.sqrt((stated**2 - bare**2).clip(0)))


def _on_axis(
    rows: FloatArray, estimate: Estimate, axis: list[Any], absent: FloatArray
) -> FloatArray:
    """From a row for each of the estimate's own places, one for each place on the axis."""
    if estimate.kind == "number":
        return rows
    own = {place: row for row, place in enumerate(estimate.axis)}
    return np.vstack([rows, absent])[[own.get(place, -1) for place in axis]]


def _has_replicates(estimate: Estimate) -> bool:
    return estimate.figures is not None and estimate.low is not None
