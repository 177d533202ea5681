"""An estimated figure that carries its own error through arithmetic."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netsample.data.arrays import FloatArray, IntArray
from netsample.data.estimate import Estimate
from netsample.inference import intervals
from netsample.inference.allowance import Allowance, allowance
from netsample.inference.influence import Draws
from netsample.inference.tails import cumulative_ends

Operator = Callable[["Total", "Total | ArrayLike"], "Total"]
MOST_TRACKED = 64
"""The most classes for which a total keeps track of each draw's influence."""


def _operator(function: np.ufunc) -> tuple[Operator, Operator]:
    """An operator, and the same with its operands swapped."""
    return (lambda a, b: function(a, b)), (lambda a, b: function(b, a))


@dataclass(frozen=True, eq=False)
class Total:
    """A total over the nodes, or any formula of totals, with its replicates.

    It is a number or a row of numbers, and takes part in arithmetic and in numpy's functions
    as one. Each step is also done on every replicate, whose spread gives the interval at the end.

    >>> import netsample as ns
    >>> sample = ns.run("planted", sampler="node").sample
    >>> mean = (sample.total(sample.degrees) / sample.total()).with_interval()
    >>> mean.low < mean.value < mean.high
    True
    """

    figures: FloatArray
    """Along the last axis: the figure from all the draws, and then that of each replicate."""
    draws: tuple[Draws, ...] = ()
    """The samples that it is made from."""
    _again: dict[Draws, FloatArray] = field(default_factory=dict, init=False, repr=False)
    """Along the last axis, the figure with each draw drawn once more. ``replace`` forgets it."""

    __add__, __radd__ = _operator(np.add)
    __sub__, __rsub__ = _operator(np.subtract)
    __mul__, __rmul__ = _operator(np.multiply)
    __truediv__, __rtruediv__ = _operator(np.divide)
    __pow__, __rpow__ = _operator(np.power)

    def __array_ufunc__(self, function: np.ufunc, method: str, *operands: Any) -> Total:
        if method != "__call__" or function.signature:
            raise TypeError(f"{function.__name__} is not done item by item. Use Total.sum")
        totals = [x if isinstance(x, Total) else Total(np.asarray(x)[..., None]) for x in operands]
        return _applied(function, totals)

    def __neg__(self) -> Total:
        return 0 - self

    def __getitem__(self, classes: int | slice | Sequence[int] | NDArray[Any]) -> Total:
        return _applied(lambda figures: figures[classes, :], [self])

    @classmethod
    def stack(cls, totals: Sequence[Total]) -> Total:
        """Totals of one sample, one after another as the classes of a single total."""
        return _applied(_stacked, totals)

    @classmethod
    def _of_terms(cls, figures: FloatArray, draws: Draws, terms: FloatArray) -> Total:
        """A plain sum, of which ``terms`` has each draw's part."""
        total = cls(figures, (draws,))
        total._again[draws] = figures[..., :1] + terms
        return total

    @property
    def value(self) -> Any:
        """The estimate itself: a float, or an array with an item for each class."""
        return self.figures[..., 0][()]

    @property
    def widening(self) -> Any:
        """The factor on its interval's width, where a crawl's replicates understate the error."""
        return self._allowance().widening[()]

    def sum(self) -> Total:
        """The sum over the classes."""
        return _applied(lambda figures: figures.sum(axis=0), [self])

    def squared(self) -> Total:
        """The square without its bias, which is the variance: no draw is paired with itself."""
        spread = intervals.deviations(self.figures)
        return self**2 - (0 if spread is None else (spread**2).sum(axis=-1))

    def cumsum(self) -> Total:
        """The running sum over the classes."""
        return _applied(lambda figures: figures.cumsum(axis=0), [self])

    def with_interval(
        self,
        least: float = -np.inf,
        most: float = np.inf,
        scale: Literal["linear", "log", "logit"] = "linear",
    ) -> Estimate:
        """The estimate with its 95% interval, kept between ``least`` and ``most``.

        The error of a count is nearer to symmetric on the ``log`` scale, and that of a value close
        to one of its two limits on the ``logit`` scale.

        The interval has room for large terms that were not drawn, such as the members of a rare
        class. Where no room would do, as for a heavy tail, the estimate is not ``reliable``.
        """
        allowed = self._allowance(least, most)
        value, *ends = intervals.interval(self.figures, least, most, scale, allowed.widening)
        if ends:
            ends[0] = (value - np.hypot(value - ends[0], allowed.below)).clip(least)
            ends[1] = (value + np.hypot(ends[1] - value, allowed.above)).clip(max=most)
        plain: list[Any] = [each if each.ndim else each.item() for each in (value, *ends)]
        found = replace(Estimate(*plain), figures=self._widened(allowed.widening))
        return allowed.judged(found, most - least, scale)

    def as_shares(self, categories: Sequence[object]) -> Estimate:
        """Each class's share of the sum, under the name of its category."""
        shares = (self / self.sum()).with_interval(0, 1)
        return replace(shares, categories=list(map(str, categories)))

    def as_distribution(self, degrees: IntArray) -> Estimate:
        """The share of the sum at each of these degrees, with a band for the cumulative shares."""
        shares = self / self.sum()
        found = replace(shares.with_interval(0, 1), degrees=degrees)
        # A band is for all degrees at once, so it gets one factor for all. The copy has forgotten
        # the draws' influences, which would give each degree its own.
        untracked = replace(shares)
        if (band := untracked.cumsum().band()) is None:
            return found
        unseen = max((each.unseen_share for each in self.draws), default=0)
        ends = cumulative_ends(untracked._widened(untracked.widening), degrees, unseen)
        return replace(found, band=min(max(band, unseen), 1), cumulative_ends=ends)

    def as_curve(self, points: ArrayLike, least: float = -np.inf, most: float = np.inf) -> Estimate:
        """A value at each of these points, which are numbers or names."""
        return replace(self.with_interval(least, most), points=np.asarray(points))

    def band(self) -> float | None:
        """A 95% margin that holds for all the classes at once."""
        return intervals.band(self._widened(self.widening))

    def _allowance(self, least: float = -np.inf, most: float = np.inf) -> Allowance:
        return allowance(self.figures, self.draws, self._again, least, most)

    def _widened(self, factor: ArrayLike) -> FloatArray:
        excess = np.asarray(factor)[..., None] - 1
        with np.errstate(invalid="ignore"):
            return np.asarray(self.figures + excess * (self.figures - self.figures[..., :1]))


def _applied(function: Callable[..., FloatArray], totals: Sequence[Total]) -> Total:
    """One step of a formula, done on the replicates and with each draw drawn once more."""
    with np.errstate(all="ignore"):  # an undefined replicate leaves no interval
        figures = function(*(total.figures for total in totals))
        samples = tuple(dict.fromkeys(draws for total in totals for draws in total.draws))
        made = Total(figures, samples)
        for draws in samples if figures[..., 0].size <= MOST_TRACKED else ():
            if any(draws in total._again for total in totals):
                parts = (total._again.get(draws, total.figures[..., :1]) for total in totals)
                made._again[draws] = function(*parts)
    return made


def _stacked(*parts: FloatArray) -> FloatArray:
    width = max(part.shape[-1] for part in parts)
    return np.vstack([np.broadcast_to(part, (*part.shape[:-1], width)) for part in parts])
