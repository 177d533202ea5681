"""Nodes in the order of a value, and how sure that order is."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from netsample.data.arrays import BoolArray, FloatArray, IdArray, IntArray
from netsample.data.stability import SOLID

TIE = 1e-8
"""Values that differ by less than this share are equal, as equal sums can round differently."""


@dataclass(frozen=True, eq=False)
class Ranking:
    """Each node's centrality. The arrays are in the order of ``ids``, and ranks count from 1."""

    ids: IdArray
    value: FloatArray
    top: int
    """How many nodes were asked for."""
    low: FloatArray | None = None
    high: FloatArray | None = None
    """The 95% intervals. They have no width if the values are exact, and a crawl has none."""
    stability: FloatArray | None = None
    """From a crawl that is long enough: the share of its halves in which the node is in the top."""

    @cached_property
    def order(self) -> IntArray:
        """The places of all nodes, the most central first."""
        return highest(self.value, len(self.value))

    @cached_property
    def leaders(self) -> IntArray:
        """The places of the top nodes."""
        return highest(self.value, self.top)

    def ranks(self, places: IntArray) -> tuple[IntArray, IntArray] | None:
        """The best and the worst rank that these nodes could have, given the intervals and ties."""
        if self.low is None or self.high is None:
            return None
        count, slack = len(self.value), TIE * np.abs(self.value[places])
        surely_above = count - np.sort(self.low).searchsorted(self.high[places] + slack, "right")
        return surely_above + 1, count - np.sort(self.high).searchsorted(self.low[places] - slack)

    @property
    def rivals(self) -> int:
        """How many nodes could be the first."""
        low, high = (self.value if end is None else end for end in (self.low, self.high))
        return int(np.count_nonzero(high + TIE * np.abs(self.value) >= low.max()))

    @cached_property
    def certain(self) -> BoolArray:
        """Which of the ``leaders`` are surely in the top or, from a crawl, stably."""
        if ranks := self.ranks(self.leaders):
            return ranks[1] <= self.top
        if self.stability is None:
            return np.zeros(self.top, bool)
        return self.stability[self.leaders] >= SOLID

    @property
    def error(self) -> float:
        """How far any interval in the top reaches from its value, as a share of that.

        A value of 0 has no shares, and is measured by the least of the others.
        """
        if self.low is None or self.high is None:
            return np.inf
        value, low, high = (each[self.leaders] for each in (self.value, self.low, self.high))
        reach = np.maximum(high - value, value - low)
        sizes = np.abs(value)
        sizes = np.where(sizes > 0, sizes, sizes[sizes > 0].min() if sizes.any() else 1e-9)
        return float(np.max(reach / sizes))


def highest(values: IntArray | FloatArray, count: int) -> IntArray:
    """The places of the highest values, in descending order. Of equals, the first come first."""
    least = np.partition(values, -count)[-count] if len(values) > count else -np.inf
    places = np.flatnonzero(values >= least)
    return places[np.argsort(-values[places], kind="stable")[:count]]


def top_overlap(true: FloatArray, guessed: FloatArray, count: int) -> float:
    """The share of the guessed top that is right, with no tie settled by a node's id.

    Nodes tied for the last guessed places share those places evenly. Any node tied for the last
    true places is right, until those places are filled.
    """
    above, tied, places = _cut(guessed, count)
    picked = above + tied * (places / tied.sum())
    above, tied, places = _cut(true, count)
    return min(1.0, float(picked[above].sum() + min(picked[tied].sum(), places)) / count)


def _cut(scores: FloatArray, count: int) -> tuple[BoolArray, BoolArray, int]:
    """The nodes surely in the top, those tied at its edge, and the places left for the tied."""
    edge = np.partition(scores, -count)[-count]
    tied = np.abs(scores - edge) <= TIE * abs(edge)
    above = (scores > edge) & ~tied
    return above, tied, count - int(above.sum())
