"""Degree distributions on logarithmic axes."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from netsample.data.arrays import FloatArray, IntArray
from netsample.data.estimate import Estimate
from netsample.interfaces.chart import Chart
from netsample.interfaces.estimator import Estimator
from netsample.results.histograms import binned
from netsample.results.report.canvas import color, legend, log_axis

TRUE = color(1)
BINNED_FROM = 12
"""Single degrees are too noisy to read from here on."""
MOST_GROUPS = 6
Series = tuple[str, Estimate, Estimate | None]


def series(estimate: Estimate, exact: Estimate | None) -> list[Series]:
    """What to draw, with a label and the true values: each group's estimate, or else the one."""
    if not estimate.groups:
        return [("estimate", estimate, exact)]
    groups = list(estimate.groups.items())[:MOST_GROUPS]
    return [(name, each, exact and exact.groups.get(name)) for name, each in groups]


def distribution_charts(
    estimator: Estimator, estimate: Estimate, exact: Estimate | None
) -> list[Chart]:
    """Degree 0 has no place on these axes, so its share goes in the caption."""
    degrees, shares = _arrays(estimate)
    isolated = f" Degree 0, with {shares[0]:.1%}, is not drawn." if degrees[0] == 0 else ""
    band = " With 95% confidence, the band holds at all degrees at once." if estimate.band else ""
    shown, label = series(estimate, exact), estimator.dimension or "Degree"
    return [
        Chart(
            estimator.title,
            f"The share at each degree. From {BINNED_FROM} on, it is averaged in bins.{isolated}",
            partial(_draw_shares, shown, (label, f"{estimator.quantity} per degree")),
        ),
        Chart(
            f"{estimator.title}, cumulative",
            f"The share at or above each degree.{band}",
            partial(_draw_tail, shown, (label, f"{estimator.quantity} at or above")),
        ),
    ]


def degrees_chart(degrees: Mapping[str, IntArray], caption: str) -> Chart:
    """Plain counts, with no correction. A second entry is the standard for the first."""

    def draw(axes: Axes) -> None:
        for (label, values), shade in zip(degrees.items(), (color(0), TRUE), strict=False):
            present, counts = np.unique(values, return_counts=True)
            axes.step(*_tail(present, counts / len(values)), color=shade, label=label)
        _finish(axes, "Degree", "Share with this degree or more")

    return Chart("Degrees", caption, draw)


def _draw_shares(shown: list[Series], labels: tuple[str, str], axes: Axes) -> None:
    bars: list[tuple[FloatArray, FloatArray, FloatArray, str]] = []
    for index, (label, estimate, exact) in enumerate(shown):
        if exact and len(shown) == 1:
            axes.plot(*_per_degree(exact)[:2], color=TRUE, lw=1.5, label="exact")
        middles, shares, *ends = _per_degree(estimate)
        axes.plot(middles, shares, "o", ms=4, mew=0, color=color(index), label=label)
        bars += [(middles, ends[0], ends[1], color(index))] if ends else []
    bottom = axes.dataLim.minposy / 2
    for middles, low, high, shade in bars:
        named = "95% interval" if len(shown) == 1 else ""
        axes.vlines(middles, low.clip(bottom), high, color=shade, alpha=0.5, lw=1.2, label=named)
    _finish(axes, *labels)


def _per_degree(estimate: Estimate) -> list[FloatArray]:
    """The middles of the bins that hold anything, their mean shares, and any intervals' ends."""
    wider = np.rint(BINNED_FROM * 1.3 ** np.arange(80))
    edges = np.concatenate([np.arange(1, BINNED_FROM), wider])
    bins = binned(estimate, edges)
    columns = [
        each / np.diff(edges) for each in (bins.value, bins.low, bins.high) if each is not None
    ]
    return [each[columns[0] > 0] for each in (np.sqrt(edges[:-1] * (edges[1:] - 1)), *columns)]


def _draw_tail(shown: list[Series], labels: tuple[str, str], axes: Axes) -> None:
    for index, (label, estimate, exact) in enumerate(shown):
        axes.step(*_tail(*_arrays(estimate)), color=color(index), lw=1.8, label=label)
        if exact and len(shown) == 1:
            axes.step(*_tail(*_arrays(exact)), color=TRUE, lw=1.2, label="exact")
    right, bottom = axes.dataLim.xmax, axes.dataLim.minposy
    for index, (_, estimate, _) in enumerate(shown):
        tail = estimate.tail
        if tail.low is not None and estimate.band and np.isfinite(bottom):
            # Past the largest degree drawn, the estimate is 0 and the band goes on.
            degrees = np.append(tail.axis[:-1], right if len(shown) == 1 else tail.axis[-1])
            low, high = (
                np.clip(np.asarray(e), bottom, 1)[degrees > 0] for e in (tail.low, tail.high)
            )
            named = "95% band" if len(shown) == 1 else None
            look = {"fc": color(index), "alpha": 0.2, "label": named}
            axes.fill_between(degrees[degrees > 0], low, high, step="pre", **look)  # type: ignore[arg-type]
    _finish(axes, *labels)


def _arrays(estimate: Estimate) -> tuple[IntArray, FloatArray]:
    return np.asarray(estimate.degrees), np.asarray(estimate.value)


def _tail(degrees: IntArray, shares: FloatArray) -> tuple[FloatArray, FloatArray]:
    """The steps begin before the least degree, so that a single degree is still a line."""
    tail = np.cumsum(shares[::-1])[::-1]
    shown = (degrees > 0) & (tail > 0)
    degrees, tail = degrees[shown], tail[shown]
    return np.append(degrees[:1] * 0.8, degrees), np.append(tail[:1], tail)


def _finish(axes: Axes, across: str, up: str) -> None:
    if not np.isfinite(axes.dataLim.minposx):
        axes.text(0.5, 0.5, "No node has an edge.", ha="center", transform=axes.transAxes)
        axes.set_axis_off()
        return
    log_axis(axes, "x")
    log_axis(axes, "y")
    axes.set(xlabel=across, ylabel=up)
    legend(axes)
