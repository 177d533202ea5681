"""Figures of one answer: the trees, and its estimate as the survey and each tree grew."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, cast

import numpy as np

import netsample as ns
from netsample_plugins.estimators.surveys.intervals import answer_interval
from netsample_plugins.estimators.surveys.responses import Responses

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_COLORS, MOST_LINES, MOST_SEEDS = 8, 4, 12
GREY, INK = "#c3c9d0", "#1f2933"


def survey_charts(sample: ns.Sample, column: str) -> list[ns.Chart]:
    """The three figures of a column. A sample that is no recorded survey gets none."""
    if not (isinstance(sample.design, ns.Survey) and isinstance(sample.source, ns.Recorded)):
        return []
    values = sample.values(column)
    numeric = values.dtype != object and len(ns.kit.categories(values)[0]) > MOST_COLORS
    answer = Responses(sample, column, values, numeric=numeric)
    return [
        ns.Chart(
            f"Recruitment trees, by {column}",
            "A dot for each respondent. Seeds are the large dots in the middle, and each wave lies "
            "further out. Patches of one colour show homophily.",
            partial(_draw_trees, answer=answer),
        ),
        ns.Chart(
            f"{column} as the survey grew",
            "The estimate from the respondents so far, wave by wave. It should level off well "
            "before the end, where a bar shows the final 95% interval.",
            partial(_draw_growth, answer=answer),
        ),
        ns.Chart(
            f"{column} for each seed",
            f"The same within each tree, for up to {MOST_SEEDS} of the largest. Long lines that "
            "end far apart mean that the estimate depends on the seeds.",
            partial(_draw_seeds, answer=answer),
        ),
    ]


def _draw_trees(axes: Axes, answer: Responses) -> None:
    recruiters = cast(ns.Recorded, answer.sample.source).recruiters
    waves = np.asarray(ns.Survey.of(recruiters).waves)
    places = (waves + 1.0) * np.exp(2j * np.pi * _turns(recruiters, waves))
    recruits = np.flatnonzero(recruiters >= 0)
    gaps = np.full(len(recruits), complex(np.nan, np.nan))
    lines = np.column_stack([places[recruits], places[recruiters[recruits]], gaps]).ravel()
    many = len(waves) > 2000
    axes.plot(lines.real, lines.imag, color=GREY, linewidth=0.5, zorder=1, rasterized=many)
    areas = np.clip(4000 / len(waves), 1, 40) * np.where(recruiters < 0, 3, 1)

    def dots(nodes: ns.IntArray | ns.NodeArray, **style: Any) -> Any:
        x, y = places[nodes].real, places[nodes].imag
        return axes.scatter(x, y, areas[nodes], linewidths=0, rasterized=many, **style)

    answered = answer.sample.nodes[answer.known]
    if answer.categories is None:
        axes.figure.colorbar(dots(answered, c=answer.values[0]), label=answer.column, shrink=0.7)
    else:
        rows = _commonest(answer, MOST_COLORS)
        for row in rows:
            chosen = answered[answer.values[row] > 0]
            dots(chosen, color=_color(answer, row), label=answer.categories[row])
        answered = answered[answer.values[rows].any(axis=0)]
    if len(rest := np.setdiff1d(np.arange(len(waves)), answered)):
        dots(rest, color=GREY, label="other or left out")
    axes.set_aspect("equal")
    axes.set_axis_off()
    if axes.get_legend_handles_labels()[1]:
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=3, frameon=False)


def _turns(recruiters: ns.IntArray, waves: ns.IntArray) -> ns.FloatArray:
    """Each respondent's angle in turns: the middle of a sector with room for their subtree."""
    order, above = np.argsort(waves, kind="stable").tolist(), recruiters.tolist()
    # The extra last item, which -1 reaches, is the whole circle.
    widths, free = np.zeros(len(order) + 1), np.zeros(len(order) + 1)
    for node in reversed(order):
        widths[node] = max(widths[node], 1)
        widths[above[node]] += widths[node]
    middles = np.zeros(len(order))
    for node in order:
        free[node] = free[above[node]]
        middles[node] = free[node] + widths[node] / 2
        free[above[node]] += widths[node]
    return np.asarray(middles / widths[-1])


def _draw_growth(axes: Axes, answer: Responses) -> None:
    rows = _shown(answer)
    for row in rows:
        label = answer.categories[row] if answer.categories and len(rows) > 1 else None
        axes.plot(*_running(answer, row, answer.trees >= 0), c=_color(answer, row), label=label)
        final = answer_interval(answer.interval(row), answer, row)
        if final.low is not None and final.high is not None:
            place = len(answer.weights) * (1.02 + 0.015 * rows.index(row))
            axes.vlines(place, final.low, final.high, _color(answer, row), linewidth=3)
    axes.set(xlabel="Respondents so far", ylabel=_quantity(answer, rows))


def _draw_seeds(axes: Axes, answer: Responses) -> None:
    row, sizes = _shown(answer)[0], np.bincount(answer.trees)
    for tree in np.argsort(-sizes, kind="stable")[: min(MOST_SEEDS, np.count_nonzero(sizes))]:
        axes.plot(*_running(answer, row, answer.trees == tree), "o-", markevery=[-1], lw=1, ms=4)
    axes.axhline(answer.mean()[row], color=INK, linestyle="--", linewidth=1, label="whole survey")
    axes.set(xlabel="Respondents so far in the tree", ylabel=_quantity(answer, [row]))


def _running(answer: Responses, row: int, among: ns.BoolArray) -> tuple[ns.IntArray, ns.FloatArray]:
    order = np.flatnonzero(among)[np.argsort(answer.waves[among], kind="stable")]
    weights = answer.weights[order]
    means = np.cumsum(answer.values[row, order] * weights) / np.cumsum(weights)
    return np.arange(len(order)) + 1, means


def _commonest(answer: Responses, count: int) -> list[int]:
    return list(np.argsort(-answer.values.sum(axis=1), kind="stable")[:count].tolist())


def _shown(answer: Responses) -> list[int]:
    """The rows to draw. Of two categories, one line is enough: the second is usually 1 or yes."""
    return [1] if len(answer.values) == 2 else _commonest(answer, MOST_LINES)


def _color(answer: Responses, row: int) -> str:
    return f"C{sorted(_commonest(answer, MOST_COLORS)).index(row)}"


def _quantity(answer: Responses, rows: list[int]) -> str:
    if answer.categories is None:
        return f"Mean of {answer.column}"
    return (
        "Share" if len(rows) > 1 else f"Share with {answer.column} = {answer.categories[rows[0]]}"
    )
