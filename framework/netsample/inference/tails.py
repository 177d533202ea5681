"""A band for a cumulative distribution that is narrow, in relative terms, out in the tail."""

import numpy as np
from scipy.special import gammaincinv

from netsample.data.arrays import FloatArray, IntArray
from netsample.inference import intervals

DECAY = 2
"""The band leaves room for one node that was not drawn. Its weight is the largest seen at any lower
degree, divided by the ratio of the two degrees to this power."""
TINY = 1e-30


def cumulative_ends(
    shares: FloatArray, degrees: IntArray, unseen: float
) -> tuple[FloatArray, FloatArray] | None:
    """Limits on the share at or below each degree, which hold for all the degrees at once.

    ``shares`` has the replicates of each degree's share. The share above a degree is a sum of few
    weights, so it gets Fay and Feuer's gamma interval, whose upper end has room for one more.
    ``unseen`` is the share of the nodes that may have got no draw, and be of any lower degree.
    """
    above = np.vstack([np.cumsum(shares[::-1], axis=0)[::-1][1:], np.zeros_like(shares[0])])
    if (spread := intervals.deviations(above)) is None:
        return None
    rest, below = above[:, 0], (1 - above[:, 0]).clip(0)
    if spread.size == 0:  # every node was counted
        return below, below
    variance, heaviest = (spread**2).sum(axis=1), np.abs(spread).max(axis=1)
    risk, scale = intervals.risk_of_each(spread), (degrees + 1.0) ** DECAY
    undrawn = np.maximum.accumulate(heaviest * scale) / scale
    least, most = _gamma_ends(rest, variance, undrawn, risk)
    ends = _gamma_ends(below, variance, heaviest, risk)
    low, high = np.where(rest > below, ends, (1 - most, 1 - least))
    # A cumulative share never falls, so each limit also binds the degrees beyond it.
    low, high = np.maximum.accumulate(low), np.minimum.accumulate(high[::-1])[::-1]
    return low.clip(0, below), 1 - (1 - high.clip(below, 1)) * (1 - unseen)


def _gamma_ends(
    share: FloatArray, variance: FloatArray, undrawn: FloatArray, risk: float
) -> tuple[FloatArray, FloatArray]:
    def quantile(mean: FloatArray, spread: FloatArray, level: float) -> FloatArray:
        shape = (mean**2 / (spread + TINY)).clip(1e-9, 1e12)
        return np.asarray(mean * gammaincinv(shape, level) / shape)

    return quantile(share, variance, risk), quantile(
        share + undrawn, variance + undrawn**2, 1 - risk
    )
