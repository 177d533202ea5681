"""Estimates in the terminal."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

import numpy as np
from rich.console import RenderableType

from netsample.data.attributes import FEW_CODES
from netsample.data.estimate import Estimate
from netsample.inference.total import Total
from netsample.runtime.terminal import interval, table

EXACT, INTERVAL = "Exact", "95% interval"
Row = tuple[Any, ...]


def estimate_tables(
    estimates: Mapping[str, Estimate], exact: Mapping[str, Estimate]
) -> Iterator[RenderableType]:
    """In order, a table for each run of numbers, and each distribution, set of shares or curve."""
    for are_numbers, names in groupby(estimates, lambda name: estimates[name].kind == "number"):
        found = [(name, estimates[name], exact.get(name)) for name in names]
        if are_numbers:
            rows = [row for each in found for row in _numbers(*each)]
            yield table(("Estimate", "Value", INTERVAL, EXACT), rows)
        else:
            yield from ((_values if e[1].degrees is None else _distribution)(*e) for e in found)


def is_histogram(estimate: Estimate) -> bool:
    """Whether it has a share for each of many numbers, such as degrees or ages."""
    names = estimate.categories or []
    numbered = len(names) > FEW_CODES and all(name.removeprefix("-").isdecimal() for name in names)
    return numbered or estimate.degrees is not None


def stated_interval(estimate: Estimate, low: object, high: object) -> str | None:
    """One of its intervals, as a table shows it."""
    return interval(low, high) if estimate.reliable else "not reliable"


def _numbers(name: str, estimate: Estimate, exact: Estimate | None) -> Iterator[Row]:
    ends = stated_interval(estimate, estimate.low, estimate.high)
    yield name, estimate.value, ends, exact and exact.value
    yield from _related(estimate, exact)


def _related(estimate: Estimate, exact: Estimate | None) -> Iterator[Row]:
    for label, each in estimate.related.items():
        if each.kind == "number":
            yield from _numbers(f"  {label}", each, exact and exact.related.get(label))


def _distribution(name: str, estimate: Estimate, exact: Estimate | None) -> RenderableType:
    """Shares in bins that double in width: degree 0, 1, 2 to 3, 4 to 7 and so on."""
    largest = max(*estimate.axis, *(exact.axis if exact else ()), 0)
    edges = np.append(0, 2 ** np.arange(int(largest).bit_length() + 1))
    shares, true = binned(estimate, edges).value, exact and binned(exact, edges).value
    tail, rows = estimate.tail, []
    for index, (first, stop) in enumerate(zip(edges.tolist(), edges[1:].tolist(), strict=False)):
        share, known = np.asarray(shares)[index], exact and np.asarray(true)[index]
        if share or known:
            above = tail.at(tail.axis[min(np.searchsorted(tail.axis, first), len(tail.axis) - 1)])
            band = None if above.low is None else f"{above.low:.3g} to {above.high:.3g}"
            band = band if estimate.reliable else "not reliable"
            degrees = f"{first:,}" if first == stop - 1 else f"{first:,} to {stop - 1:,}"
            rows.append((degrees, share, known, above.value, band))
    return table((name, "Share", EXACT, "This or more", "95% band"), rows)


def binned(distribution: Estimate, edges: np.ndarray) -> Estimate:
    """The share from each edge up to the next, with its own interval if there are replicates."""
    figures = distribution.figures
    figures = np.asarray(distribution.value)[:, None] if figures is None else figures
    bounds = np.searchsorted(distribution.axis, edges)
    sums = np.array([part.sum(axis=0) for part in np.split(figures, bounds)[1:-1]])
    found = Total(sums).as_curve(edges[:-1], 0, 1)
    return found.without_interval() if distribution.figures is None else found


def _values(name: str, estimate: Estimate, exact: Estimate | None) -> RenderableType:
    true = dict(zip(exact.axis, np.asarray(exact.value), strict=False)) if exact else {}
    columns = np.broadcast_arrays(estimate.value, np.array(estimate.low), np.array(estimate.high))
    beside: dict[str, Any] = {
        key: each.value for key, each in estimate.related.items() if each.kind == "curve"
    }
    rows: list[Row] = [
        (label, share, stated_interval(estimate, low, high), true.get(label), *others)
        for label, share, low, high, *others in zip(
            estimate.axis, *columns, *beside.values(), strict=True
        )
    ]
    rows += [(*row, *[None] * len(beside)) for row in _related(estimate, exact)]
    heading = "Share" if estimate.kind == "shares" else "Value"
    return table((name, heading, INTERVAL, EXACT, *beside), rows)
