"""Intervals from a figure and its replicates, which lie along the last axis of an array."""

from functools import cache, partial

import numpy as np
from scipy.special import expit, logit, ndtr, ndtri, stdtrit

from netsample.data.arrays import FloatArray

CONFIDENCE = 0.95
NORMAL = float(ndtri(0.5 + CONFIDENCE / 2))
SKEW_TERM = (2 * NORMAL**2 + 1) / 6
"""How far a unit of skewness moves the quantiles of t (the Cornish-Fisher expansion)."""
MARGIN = 1.04
"""The t interval is an approximation, and without this holds a little under 95% of the time."""
LARGEST_LOG = 700
"""The exponential of a larger number overflows."""


def interval(
    figures: FloatArray,
    least: float,
    most: float,
    scale: str,
    widening: float | FloatArray = 1,
    confidence: float = CONFIDENCE,
) -> list[FloatArray]:
    """The value and, if there are replicates enough, the ends of its t interval."""
    span, on_scale = most - least, partial(_ends, confidence=confidence, widening=widening)
    if scale == "log" and (figures > 0).all():
        ends = [np.exp(end.clip(max=LARGEST_LOG)) for end in on_scale(np.log(figures))]
    elif scale == "logit" and ((figures > least) & (figures < most)).all():
        ends = [least + span * expit(end) for end in on_scale(logit((figures - least) / span))]
    else:
        ends = on_scale(figures)
    value = np.asarray(figures[..., 0].clip(least, most))
    if figures.shape[-1] == 1:  # exactly, as the way back from another scale rounds
        return [value] * 3
    return [value, *(np.asarray(end.clip(least, most)) for end in ends)]


def band(figures: FloatArray, confidence: float = CONFIDENCE) -> float | None:
    """A margin that holds for all the rows at once, by a multiplier bootstrap."""
    if (spread := deviations(figures)) is None:
        return None
    count = spread.shape[-1]
    largest = np.abs(spread @ _multipliers(count)).max(axis=0)
    normal = ndtri(0.5 + confidence / 2)
    return float(np.quantile(largest, confidence) * _t(count - 1, confidence) / normal)


def risk_of_each(spread: FloatArray) -> float:
    """The one-sided risk for each row of ``deviations`` at which all rows' intervals hold."""
    scaled = spread / np.sqrt((spread**2).sum(axis=-1, keepdims=True)).clip(1e-150)
    largest = np.abs(scaled @ _multipliers(spread.shape[-1])).max(axis=0)
    return float(ndtr(-max(np.quantile(largest, CONFIDENCE), NORMAL)))


def deviations(figures: FloatArray) -> FloatArray | None:
    """The replicates' errors, scaled so that their squares sum to the variance."""
    replicates, count = figures[..., 1:], figures.shape[-1] - 1
    if count == 1 or not np.isfinite(figures).all():
        return None
    if count == 0:  # every node was counted
        return replicates
    centred = replicates - replicates.mean(axis=-1, keepdims=True)
    return np.asarray(centred * np.sqrt(1 - 1 / count))


def _ends(figures: FloatArray, confidence: float, widening: float | FloatArray) -> list[FloatArray]:
    if (spread := deviations(figures)) is None:
        return []
    value, error = figures[..., 0], np.sqrt((spread**2).sum(axis=-1))
    parts = spread / np.maximum(error, 1e-150)[..., None]
    squares = parts * parts
    # A variance that rests on few groups is itself uncertain (Satterthwaite's rule).
    freedom = np.minimum(3 / (squares**2).sum(axis=-1).clip(1e-9), spread.shape[-1] - 1)
    reach = _t(freedom, confidence)
    # Where a few groups pull one way, a sample with more of them would lie further that way.
    lean = -SKEW_TERM * (squares * parts).sum(axis=-1)
    error = error * widening * MARGIN
    return [value - (reach - lean.clip(max=0)) * error, value + (reach + lean.clip(0)) * error]


def _t(freedom: int | FloatArray, confidence: float) -> FloatArray:
    return np.asarray(stdtrit(np.maximum(freedom, 1), 0.5 + confidence / 2))


@cache
def _multipliers(count: int) -> FloatArray:
    return np.random.default_rng(0).standard_normal((count, 1000))
