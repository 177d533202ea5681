"""The scores that share a scale, as bars."""

from collections.abc import Mapping
from functools import partial

from matplotlib.axes import Axes

from netsample.data.score import Score
from netsample.interfaces.chart import Chart
from netsample.interfaces.metric import Metric
from netsample.results.report.canvas import INK, color, legend


def scorecard_charts(metrics: Mapping[str, Metric], scores: Mapping[str, Score]) -> list[Chart]:
    """One chart, if it has two bars or more."""
    shown = {
        f"{name} ↓" if metric.better == "lower" else name: scores[name]
        for name, metric in metrics.items()
        if metric.bounds[1] == 1 and metric.reads != "estimate" and scores[name].value is not None
    }
    caption = "The metrics whose best or worst is 1. For one marked ↓, less is better."
    draw = partial(_draw_scores, scores=shown)
    return [Chart("Scorecard", caption, draw)] if len(shown) > 1 else []


def _draw_scores(axes: Axes, scores: Mapping[str, Score]) -> None:
    values = [score.value or 0.0 for score in scores.values()]
    axes.barh(list(scores), values, 0.5, color=color(5), label="on the network")
    if estimated := {n: s for n, s in scores.items() if s.low != s.high}:
        lows, highs = zip(*((s.low, s.high) for s in estimated.values()), strict=True)
        axes.hlines([*estimated], lows, highs, INK, label="95% interval")
    marks = ("reference", "D", INK, "without sampling"), ("chance", "x", INK, "chance")
    for figure, marker, shade, label in marks:
        known = {n: v for n, s in scores.items() if (v := getattr(s, figure)) is not None}
        if known:
            axes.plot([*known.values()], [*known], marker, c=shade, label=label, clip_on=False)
    axes.set(xlabel="Score", xlim=(min(0, *values), 1), ylim=(len(scores) - 0.4, -0.6))
    axes.grid(False, axis="y")
    legend(axes)
