"""Intervals from rows of which the first is an estimate, and the others its replicates."""

from functools import cache

import numpy as np
from scipy.special import expit, logit, ndtri, stdtrit

import netsample as ns

MOST_GROUPS = 40
CONFIDENCE = 0.95
NORMAL = float(ndtri(0.5 + CONFIDENCE / 2))
SKEW_TERM = (2 * NORMAL**2 + 1) / 6
"""How far a unit of skewness moves the quantiles of t (the Cornish-Fisher expansion)."""


def with_interval(rows: ns.FloatArray, least: float = 0, most: float = np.inf) -> ns.Estimate:
    """The estimate with its t interval, if there are replicates enough."""
    value, spread = rows[0].clip(least, most), _deviations(rows)
    ends = [value]
    if spread is not None:
        error = np.sqrt((spread**2).sum(axis=0))
        parts = spread / np.maximum(error, 1e-150)
        # A variance that rests on few groups is itself uncertain (Satterthwaite's rule).
        reach = _t(np.minimum(3 / (parts**4).sum(axis=0).clip(1e-9), len(spread) - 1))
        # Where a few groups pull one way, a sample with more of them would lie further that way.
        lean = -SKEW_TERM * (parts**3).sum(axis=0)
        low, high = (
            value - (reach - lean.clip(max=0)) * error,
            value + (reach + lean.clip(0)) * error,
        )
        ends += [low.clip(least), high.clip(max=most)]
    return ns.Estimate(*(end if end.ndim else end.item() for end in ends))


def count_with_interval(rows: ns.FloatArray) -> ns.Estimate:
    """The same for a count, whose error is nearer to symmetric in its logarithm."""
    logs = (
        with_interval(np.log(rows / rows[0]), least=-np.inf, most=50) if (rows > 0).all() else None
    )
    if logs is None or logs.low is None or logs.high is None:
        return ns.Estimate(float(rows[0]))
    low, high = rows[0] * np.exp(np.array([logs.low, logs.high]))
    return ns.Estimate(float(rows[0]), float(low), float(high))


def bounded_with_interval(rows: ns.FloatArray, least: float) -> ns.Estimate:
    """The same for a value from ``least`` to 1. Near an end, it errs most towards the middle."""
    if ((rows > least) & (rows < 1)).all():
        odds = with_interval(logit((rows - least) / (1 - least)), least=-np.inf)
        if odds.low is not None and odds.high is not None:
            low, high = least + (1 - least) * expit(np.array([odds.low, odds.high]))
            return ns.Estimate(float(rows[0]), float(low), float(high))
    return with_interval(rows, least, 1)


def band(shares: ns.FloatArray) -> float | None:
    """A margin that holds for all cumulative shares at once, by a multiplier bootstrap."""
    if (spread := _deviations(np.cumsum(shares, axis=1))) is None:
        return None
    largest = np.abs(_multipliers()[:, : len(spread)] @ spread).max(axis=1)
    few_groups = _t(len(spread) - 1) / NORMAL
    return min(float(np.quantile(largest, CONFIDENCE) * few_groups), 1.0)


def _deviations(rows: ns.FloatArray) -> ns.FloatArray | None:
    """The replicates' errors, scaled so that their squares sum to the variance."""
    count = len(rows) - 1
    if count == 1 or np.isnan(rows).any():
        return None
    if count == 0:  # every draw is certain
        return rows[1:]
    return np.asarray((rows[1:] - rows[1:].mean(axis=0)) * np.sqrt(1 - 1 / count))


def _t(freedom: int | ns.FloatArray) -> ns.FloatArray:
    return np.asarray(stdtrit(np.maximum(freedom, 1), 0.5 + CONFIDENCE / 2))


@cache
def _multipliers() -> ns.FloatArray:
    return np.random.default_rng(0).standard_normal((1000, MOST_GROUPS))
