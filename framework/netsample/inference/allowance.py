"""The one rule for what an interval allows for, beyond the spread of its replicates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from netsample.data.arrays import FloatArray
from netsample.data.estimate import Estimate
from netsample.inference.influence import Draws, influences_on, reach
from netsample.inference.intervals import deviations

NEARLY_ALL = 0.8
"""An interval that spans this share of the possible values says nothing."""
MOST_TIMES = 30
"""An interval of a count says nothing if it is this many times as wide as the estimate."""
HEAVY_TAIL = (
    "Heavy tail: a few very large values decide it, and larger ones may have gone undrawn. "
    "Take a larger sample or, of an attribute, estimate quantiles or the logarithm."
)
ALL_ALIKE = (
    "All alike: the draws agree, so they do not show how far off the undrawn nodes may be. "
    "Take a larger sample."
)
CANNOT_TELL = "Cannot tell: the interval spans nearly all possible values. Take a larger sample."
NO_INTERVAL = "No interval: one group of the draws decides it. Take a larger sample."


@dataclass(frozen=True)
class Allowance:
    """Each array has an item for each class of a total."""

    widening: FloatArray
    """The factor on the width that the replicates give."""
    below: FloatArray
    """The room on each side for draws that did not come."""
    above: FloatArray
    doubt: str = ""
    """Why the estimate is unreliable however wide its interval, if it is."""

    def judged(self, estimate: Estimate, span: float, scale: str) -> Estimate:
        """The estimate with any reason to doubt it. ``span`` is that of the possible values."""
        if estimate.low is None or estimate.high is None:
            return estimate.doubted(NO_INTERVAL)
        if self.doubt == ALL_ALIKE:
            return estimate.without_interval().doubted(ALL_ALIKE)
        widest = MOST_TIMES * estimate.value if scale == "log" else NEARLY_ALL * span
        says_nothing = np.any((np.subtract(estimate.high, estimate.low) >= widest) & (widest > 0))
        return estimate.doubted(self.doubt, CANNOT_TELL if says_nothing else "")


def allowance(
    figures: FloatArray,
    samples: Sequence[Draws],
    again: Mapping[Draws, FloatArray],
    least: float,
    most: float,
) -> Allowance:
    """``again`` has the figure with each draw drawn once more, unless that was not tracked."""
    value, spread = figures[..., 0], deviations(figures)
    if spread is None or not any(each.usual_weight for each in samples):
        return Allowance(np.ones_like(value), np.zeros_like(value), np.zeros_like(value))
    rooms, is_heavy, independent = np.zeros((2, *value.shape)), False, np.zeros_like(value)
    for draws, changed in again.items():
        influences = influences_on(value, changed)
        independent = independent + draws.step * influences**2 @ draws.by_chance
        for side, *row in np.ndindex(rooms.shape):
            found = reach(influences[*row] * (1 if side else -1), draws)
            rooms[side, *row] = max(rooms[side, *row], found.room)
            is_heavy |= found.is_heavy
    doubt = ""
    if np.isinf(most - least):  # so no limit says how far off an undrawn node may be
        is_alike = again and not rooms.any() and (np.isinf(least) or (value <= least).all())
        doubt = HEAVY_TAIL if is_heavy else ALL_ALIKE if is_alike else ""

    # Where no draw pulls towards a limit, the nodes that got no draw may all lie at that limit.
    gaps = np.nan_to_num(np.array([value - least, most - value]), posinf=0).clip(0)
    below, above = np.where(rooms > 0, rooms, gaps * max(each.unseen_share for each in samples))

    mixing = max((each.mixing for each in samples), key=lambda each: each.caution)
    clumped = np.full_like(value, mixing.clumped)
    if again:
        clumped = (1 - independent / (spread**2).sum(axis=-1).clip(1e-300)).clip(0)
    return Allowance(mixing.widening(clumped), below, above, doubt)
