"""The usual figures for each kind of estimate."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, PercentFormatter

from netsample.data.estimate import Estimate
from netsample.interfaces.chart import Chart
from netsample.interfaces.estimator import Estimator
from netsample.results.histograms import is_histogram
from netsample.results.report.canvas import INK, color
from netsample.results.report.degrees import distribution_charts, series
from netsample.runtime.terminal import number

MOST_ROWS, LONGEST_LABEL = 20, 36
ALL = "network"


def usual_charts(estimator: Estimator, estimate: Estimate, exact: Estimate | None) -> list[Chart]:
    """Points with their intervals, or two views of a distribution."""
    if estimate.degrees is not None:
        return distribution_charts(estimator, estimate, exact)
    caption = "The estimate." if estimate.high is None else "The estimate, with its 95% interval."
    if estimate.kind == "number":
        draw = _draw_number
    elif is_histogram(estimate) or not isinstance(estimate.axis[0], str):
        draw = _draw_curve
    else:
        draw = _draw_rows
        if len(estimate.axis) > MOST_ROWS:
            caption += f" Only the {MOST_ROWS} largest are drawn."
    return [Chart(estimator.title, caption, partial(draw, estimator, estimate, exact))]


def _draw_number(
    estimator: Estimator, estimate: Estimate, exact: Estimate | None, axes: Axes
) -> None:
    rows = [(ALL, estimate), *estimate.groups.items()][:MOST_ROWS]
    true = {ALL: exact, **exact.groups} if exact else {}
    _points(axes, dict(enumerate(each for _, each in rows)), color(0), "estimate")
    _exact_marks(axes, {row: true[name] for row, (name, _) in enumerate(rows) if name in true})
    for row, (_, each) in enumerate(rows if len(rows) <= MOST_ROWS // 2 else ()):
        above = {"xytext": (0, 8), "textcoords": "offset points"}
        axes.annotate(number(each.value), (each.value, row), ha="center", **above)  # type: ignore[arg-type]
    axes.margins(x=0.15)
    _label_rows(axes, [name for name, _ in rows], estimator.quantity)


def _draw_rows(
    estimator: Estimator, estimate: Estimate, exact: Estimate | None, axes: Axes
) -> None:
    largest = np.sort(np.argsort(-np.asarray(estimate.value), kind="stable")[:MOST_ROWS])
    names, shown = [estimate.axis[index] for index in largest], series(estimate, exact)
    for index, (label, each, true) in enumerate(shown):
        shift = 0.6 * ((index + 0.5) / len(shown) - 0.5)
        rows = {row + shift: name for row, name in enumerate(names)}
        _points(
            axes, {y: each.at(n) for y, n in rows.items() if n in each.axis}, color(index), label
        )
        marks = {y: true.at(n) for y, n in rows.items() if true and n in true.axis}
        _exact_marks(axes, marks, labelled=index == len(shown) - 1)
    _label_rows(axes, names, estimator.quantity)
    if estimate.kind == "shares":
        axes.set_xlim(left=0)
        axes.xaxis.set_major_formatter(PercentFormatter(1))


def _draw_curve(
    estimator: Estimator, estimate: Estimate, exact: Estimate | None, axes: Axes
) -> None:
    for index, (label, each, true) in enumerate(series(estimate, exact)):
        places = np.array(each.axis, float)
        axes.plot(places, each.value, "o", color=color(index), label=label)
        if each.low is not None and each.high is not None:
            axes.vlines(places, each.low, each.high, color=color(index), alpha=0.5)
        if true:
            named = None if index else "exact"
            axes.plot(np.array(true.axis, float), true.value, "x", color=INK, label=named)
    axes.set(xlabel=estimator.dimension, ylabel=estimator.quantity)


def _points(axes: Axes, rows: Mapping[float, Estimate], shade: str, label: str) -> None:
    axes.plot(
        np.array([each.value for each in rows.values()]), [*rows], "o", color=shade, label=label
    )
    for row, each in rows.items():
        if each.low is not None and each.high is not None:
            axes.hlines(row, each.low, each.high, color=shade, lw=2, alpha=0.6)


def _exact_marks(axes: Axes, rows: Mapping[float, Estimate], *, labelled: bool = True) -> None:
    if rows:
        values, label = [each.value for each in rows.values()], "exact" if labelled else None
        axes.plot(np.array(values), [*rows], "|", color=INK, ms=11, mew=1.5, label=label)


def _label_rows(axes: Axes, names: list[str], quantity: str) -> None:
    axes.set_yticks(range(len(names)), [name[:LONGEST_LABEL] for name in names])
    axes.set(xlabel=quantity, ylim=(len(names) - 0.4, -0.7))
    axes.grid(False, axis="y")
    axes.locator_params(axis="x", nbins=5)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: number(float(value))))
