"""An estimated property of the network."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from netsample.data.arrays import FloatArray, IntArray
from netsample.runtime.terminal import number

PARTS = "related", "groups", "differences"


@dataclass(frozen=True, eq=False, repr=False)
class Estimate:
    """An estimated property of the network, with its 95% interval from ``low`` to ``high``.

    ``result.estimates`` holds one for each estimator. ``value`` is a number, or an array with an
    item for each of ``degrees``, ``categories`` or ``points``, and ``low`` and ``high`` have the
    same shape. They are ``None`` if the sample gives no interval.

    >>> f"{Estimate(15.9, 14.2, 17.8)}"
    '15.9 (95% interval: 14.2 to 17.8)'
    """

    value: float | FloatArray
    low: float | FloatArray | None = None
    high: float | FloatArray | None = None
    degrees: IntArray | None = None
    band: float | None = None
    """With 95% confidence, the whole cumulative distribution is within this of the estimate's.
    So it bounds the Kolmogorov-Smirnov error."""
    categories: list[str] | None = None
    points: NDArray[Any] | None = None
    """For a curve: the number or name that each value belongs to. The values need not sum to 1."""
    upper_bound: bool = False
    """Whether the value errs upwards. Then only ``high`` is given."""
    related: Mapping[str, "Estimate"] = field(default_factory=dict)
    """Further estimates that are shown beside it, by name, such as a survey's design effect."""
    groups: Mapping[str, "Estimate"] = field(default_factory=dict)
    """With ``by``, the same estimate for each group of nodes."""
    differences: Mapping[str, "Estimate"] = field(default_factory=dict)
    """With ``by``, the differences between groups, under names such as ``"b - a"``. With 95%
    confidence, all their intervals hold at once."""
    reason: str = ""
    """Why it is not ``reliable``, with the remedy."""
    figures: FloatArray | None = None
    """The value and its replicates, as in ``Total.figures``. Differences get their intervals from
    these."""
    cumulative_ends: tuple[FloatArray, FloatArray] | None = None
    """The limits of ``cumulative``, if it has better ones than ``band`` on either side."""
    exact: "Estimate | None" = None
    """The true value, which a sentence gives first. Only ``Estimator.verdict`` is given it."""

    @property
    def reliable(self) -> bool:
        """Whether its interval can be believed. If not, ``reason`` says why."""
        return not self.reason

    @property
    def kind(self) -> Literal["number", "shares", "curve"]:
        """Whether this is one number, shares of categories, or a curve over ``points``."""
        if np.ndim(self.value) == 0:
            return "number"
        return "shares" if self.points is None else "curve"

    @property
    def axis(self) -> list[Any]:
        """The degree, category or point that each value belongs to."""
        given = (each for each in (self.degrees, self.categories, self.points) if each is not None)
        return list(np.asarray(next(given, [])).tolist())

    @property
    def cumulative(self) -> "Estimate":
        """The share at or below each degree, between limits that hold for all of them at once."""
        shares = np.cumsum(self.value).clip(max=1)
        if self.band is None:
            return Estimate(shares, degrees=self.degrees)
        low, high = self.cumulative_ends or (shares - self.band, shares + self.band)
        return Estimate(shares, low.clip(0, shares), high.clip(shares, 1), self.degrees)

    @property
    def tail(self) -> "Estimate":
        """The share at or above each degree, and above the largest, in that same band."""
        below, degrees = self.cumulative, np.asarray(self.degrees)
        points = np.append(degrees, degrees[-1] + 1)
        shares = np.append(np.cumsum(np.asarray(self.value)[::-1])[::-1].clip(max=1), 0)
        if below.low is None or below.high is None:
            return Estimate(shares, points=points)
        lower_still = np.subtract(below.high, below.value)[:1] * (degrees[0] > 0)
        low = 1 - np.append(lower_still, below.high)
        high = 1 - np.append(0, below.low)
        return Estimate(shares, low.clip(max=shares), high.clip(shares), points=points)

    def at(self, place: object) -> "Estimate":
        """The number at one degree, category or point."""
        exact = self.exact.at(place) if self.exact and place in self.exact.axis else None
        if exact and place not in self.axis:  # no draw had it
            ends = () if self.low is None else (0.0, max(1 - float(np.sum(self.low)), 0))
            return replace(Estimate(0.0, *ends), reason=self.reason, exact=exact)
        index, columns = self.axis.index(place), (self.value, self.low, self.high)
        found: list[Any] = [None if c is None else float(np.asarray(c)[index]) for c in columns]
        return replace(Estimate(*found), reason=self.reason, exact=exact)

    def beside(self, exact: "Estimate | None") -> "Estimate":
        """The estimate with the true value to format beside it."""
        if exact is None:
            return self
        related = {
            name: each.beside(exact.related.get(name)) for name, each in self.related.items()
        }
        return replace(self, exact=exact, related=related)

    def misses(self, exact: "Estimate") -> float:
        """The share of its intervals that leave out the true value. A band counts as one."""
        if self.band is not None:
            tail, true = self.tail, exact.tail
            degrees = np.union1d(tail.axis, true.axis)
            ours, theirs = (
                np.searchsorted(each.axis, degrees).clip(max=len(each.axis) - 1)
                for each in (tail, true)
            )
            low, high = np.asarray(tail.low)[ours], np.asarray(tail.high)[ours]
            return float(_outside(np.asarray(true.value)[theirs], low, high).any())
        if self.kind == "number":
            return float(_outside(exact.value, self.low, self.high))
        known = dict(zip(exact.axis, np.asarray(exact.value), strict=True))
        true_values = np.array([known.get(place, np.nan) for place in self.axis])
        return float(_outside(true_values, self.low, self.high).mean())

    def with_related(self, numbers: Mapping[str, "Estimate"]) -> "Estimate":
        """The estimate with numbers that are shown beside it."""
        return replace(self, related=numbers)

    def doubted(self, *reasons: str) -> "Estimate":
        """The estimate as not reliable, for the first of these reasons that is not empty."""
        if not (reason := next(filter(None, reasons), "")):
            return self
        parts: dict[str, Any] = {
            key: {name: each.doubted(reason) for name, each in getattr(self, key).items()}
            for key in PARTS
        }
        return replace(self, reason=reason, **parts)

    def without_interval(self) -> "Estimate":
        """The values alone, as for an exact count."""
        related = {name: each.without_interval() for name, each in self.related.items()}
        return replace(self, low=None, high=None, band=None, related=related, figures=None)

    def to_dict(self) -> dict[str, Any]:
        """The estimate as plain values, as ``--json`` prints it."""
        names = "value", "low", "high", "degrees", "band", "categories", "points"
        given = {name: value for name in names if (value := getattr(self, name)) is not None}
        fields = {"value": None, "low": None, "high": None} | given
        plain = {key: np.asarray(value).tolist() for key, value in fields.items()}
        plain["reliable"] = self.reliable
        if self.reason:
            plain["reason"] = self.reason
        if self.upper_bound:
            plain["upper_bound"] = True
        if self.band is not None:
            plain["cumulative"] = self.cumulative.to_dict()
        for key in PARTS:
            if parts := getattr(self, key):
                plain[key] = {name: each.to_dict() for name, each in parts.items()}
        return plain

    def __repr__(self) -> str:
        if self.kind == "number":
            return f"<Estimate: {self}>"
        doubt = "" if self.reliable else ", not reliable"
        return f"<Estimate: {self.kind} of {np.size(self.value):,} values{doubt}>"

    def __format__(self, spec: str) -> str:
        """A number in a sentence, as in ``15.9 (95% interval: 14.2 to 17.8)``."""
        if self.kind != "number":
            return str(self)
        shown = (lambda each: format(each, spec)) if spec else number
        found, ends = shown(self.value), ""
        if self.upper_bound:
            found = f"at most {shown(self.value if self.high is None else self.high)}"
        elif self.low is not None and self.low != self.high:
            ends = f"95% interval: {shown(self.low)} to {shown(self.high)}"
        if self.exact is None:
            if not self.reliable:
                return f"uncertain (the sample suggests {found}, but cannot tell)"
            return f"{found} ({ends})" if ends else found
        if not self.reliable:
            remarks = [found, "which is not reliable"]
        else:
            remarks = [found, ends, "which misses it" if self.misses(self.exact) else ""]
        true = shown(self.exact.value)
        said = ", ".join(filter(None, remarks))
        return true if said == true else f"{true} (counted in full; the sample gives {said})"


def as_stated(estimate: Estimate) -> Estimate:
    """The estimate and its groups, each with its interval only if that is reliable."""
    groups = {name: as_stated(each) for name, each in estimate.groups.items()}
    return replace(estimate if estimate.reliable else estimate.without_interval(), groups=groups)


def _outside(true: Any, low: Any, high: Any) -> NDArray[np.bool_]:
    """Whether values lie beyond an interval's ends, by more than rounding. It may lack an end."""
    slack = 1e-9 * np.maximum(np.abs(true), 1)
    low, high = -np.inf if low is None else low, np.inf if high is None else high
    return np.asarray((true < low - slack) | (true > high + slack))
