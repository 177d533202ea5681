"""What the single draws behind a figure say about the draws that did not come.

Replicates show only the spread of what was drawn. Where a few large terms decide a total, a sample
that lacks them is too low and too sure of it. A draw's *influence* is how far the figure would
move if it were drawn once more, and the influences show how large a missing term may be.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from netsample.data.arrays import BoolArray, FloatArray, IntArray

UNDRAWN = 3.7
"""A class that is due this many draws still gets none in one sample of 40 (Poisson)."""
HEAVIEST_TAIL = 0.45
"""From a Pareto shape of 0.5 the variance is infinite. The fitted shape is a little too low."""
UNIFORM = -1
"""The Pareto shape of a uniform law, which is the lightest tail that is told apart."""
MOST_SKEW = 0.2
"""While a sum is more skewed than this (Cochran's rule), any tail heavier than ``UNIFORM`` is too
heavy. A class that is merely rare has no such tail."""
TAIL_SIZE, FEWEST_IN_TAIL = 6, 10
"""The tail of n draws is the top ``TAIL_SIZE · √n``, or half. Too few of them show no shape."""
DECISIVE = 0.2
"""A tail matters only if its largest term is this share of the error that all the terms give."""
SOUGHT_OUT = 0.7
"""If the tail's draws weigh less than this share of the usual, the design seeks them out."""
ROUNDING = 1e-13


@dataclass
class Mixing:
    """How far to doubt the variance of a crawl, whose groups are not quite independent."""

    caution: float = 0
    """How many times over to add the part of a variance that is due to clumping."""
    clumped: float = 0
    """The share of the degree distribution's variance that is due to clumping. It is assumed of a
    figure whose own share is unknown."""
    least_clumped: float = 0
    """The least such share to assume of any figure, where all the groups may lie in one clump."""
    unseen_share: float = 0
    """For listed nodes, the ``Draws.unseen_share`` of the crawl that listed them: a part of the
    network that it missed is missing from its lists too."""
    doubts_tails: bool = True
    """False for counts of edges and shapes, whose heavy tail the room was measured to allow for."""

    def widening(self, clumped: float | FloatArray) -> FloatArray:
        """The factor on the width of an interval with this part of its variance from clumping."""
        return np.asarray(np.sqrt(1 + self.caution * np.maximum(clumped, self.least_clumped)))


@dataclass(frozen=True, eq=False)
class Draws:
    """The draws whose influence a total keeps track of: every ``step``-th of a sample's."""

    weights: FloatArray
    by_chance: BoolArray
    """Which of them were drawn, and not counted."""
    step: int
    usual_weight: float
    """The weight that a node from the part left to chance would have, if it were drawn."""
    mixing: Mixing

    @cached_property
    def unseen_share(self) -> float:
        """The largest share of the nodes that may well get no draw."""
        own = UNDRAWN * self.usual_weight / (self.step * self.weights.sum())
        return min(max(float(own), self.mixing.unseen_share), 1)


class Reach(NamedTuple):
    """What one side of an interval must allow for."""

    room: float
    """How far the draws that did not come may move the figure."""
    is_heavy: bool
    """Whether their tail is too heavy for any interval to allow for."""


def reach(influences: FloatArray, draws: Draws) -> Reach:
    """The room to leave above a figure. For the room below, negate the influences.

    It is the larger of two. A rare class may have members among the nodes of the usual weight,
    however light those that were drawn. And a tail goes on past the largest term that was drawn.
    """
    if not (pulling := influences > 0).any() or not draws.usual_weight:
        return Reach(0, is_heavy=False)
    usual = influences[pulling].sum() / draws.weights[pulling].sum() * draws.usual_weight
    drawn = draws.by_chance & (influences != 0)
    terms, weights = influences[drawn], draws.weights[drawn]
    values, largest, error = terms / weights, terms.max(initial=0), np.linalg.norm(terms)
    shape, top, heaviest = _pareto_shape(values), _tail_of(values), HEAVIEST_TAIL
    if len(top) and weights[top].mean() < SOUGHT_OUT * weights.mean():
        # The design seeks out the top values, as it does hubs. Their tail then counts only as far
        # as it shows in the terms too, and among the heavier half of the draws.
        heavier = values[weights >= np.median(weights)]
        shape = min(shape, _pareto_shape(terms), _pareto_shape(heavier))
    elif values**2 @ values > MOST_SKEW * np.linalg.norm(values) ** 3:
        heaviest = UNIFORM
    room = UNDRAWN * max(usual, largest * max(shape, 0) / (1 - shape))
    is_heavy = shape > heaviest and largest > DECISIVE * error
    return Reach(room, bool(is_heavy and draws.mixing.doubts_tails))


def influences_on(value: FloatArray, again: FloatArray) -> FloatArray:
    """Each draw's influence, given the figure with each of them drawn once more."""
    changes = again - value[..., None]
    return np.where(np.abs(changes) > ROUNDING * np.abs(value)[..., None], changes, 0)


def _pareto_shape(values: FloatArray) -> float:
    """The Pareto shape of the values' upper tail: 0 if it is exponential, and at most 0.9."""
    tail = np.sort(values[_tail_of(values)])
    excess = tail[tail > tail[:1] + 1e-3 * np.abs(tail[-1:])] - tail[:1]
    if (count := len(excess)) < FEWEST_IN_TAIL:
        return UNIFORM
    # A generalised Pareto law's Gini coefficient is 1 / (2 - shape) (Hosking and Wallis).
    gini = (2 * np.arange(count) - count + 1) @ excess / ((count - 1) * excess.sum())
    return float(np.clip(2 - 1 / max(gini, 0.1), UNIFORM, 0.9))


def _tail_of(values: FloatArray) -> IntArray:
    size = int(min(len(values) / 2, TAIL_SIZE * np.sqrt(len(values))))
    return np.argpartition(values, -size)[-size:] if size else np.zeros(0, np.int64)
