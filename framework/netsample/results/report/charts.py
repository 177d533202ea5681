"""Which charts a run has."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from matplotlib.axes import Axes

from netsample.data.estimate import as_stated
from netsample.data.score import Score
from netsample.interfaces.chart import Chart
from netsample.registry.specs import by_label, label_of
from netsample.results.findings import Findings
from netsample.results.report.canvas import INK, color, legend
from netsample.results.report.communities import community_charts
from netsample.results.report.degrees import degrees_chart
from netsample.results.report.estimates import usual_charts

MOST_DIAGNOSTICS = 9


def result_charts(result: Findings) -> Iterator[Chart]:
    """All of a run's charts. Those that belong side by side come first, in pairs."""
    graph, original, clusterer = result.reconstruction, result.original, result.recipe.clusterer
    if graph and graph.node_count and clusterer and result.partition:
        whole = None
        if original and result.evaluation.wants_reference:
            whole = original.graph, original.communities(clusterer)
        extended = whole and len(result.partition.ids) > graph.node_count
        shown = original.graph if original and extended else graph
        yield from community_charts(shown, result.partition.on(shown), whole)
    estimators = by_label(result.recipe.estimators)
    drawn = {c.title: c for each in estimators.values() for c in each.diagnostics(result.sample)}
    yield from [*drawn.values()][:MOST_DIAGNOSTICS]
    for name, estimator in estimators.items():
        estimate, exact = result.estimates[name], result.exact.get(name)
        special = [*estimator.charts(estimate, exact)]
        for chart in special or usual_charts(estimator, as_stated(estimate), exact):
            doubted = replace(chart, title=f"{chart.title} (not reliable)")
            yield chart if estimate.reliable else doubted
    for name, metric in by_label(result.recipe.metrics).items():
        yield from metric.charts(result.metrics[name], result.evaluation)
    if len(scores := dict(_on_one_scale(result))) > 1:
        caption = "The metrics whose best or worst is 1. For one marked ↓, less is better."
        yield Chart("Scorecard", caption, partial(_draw_scores, scores=scores))
    if all(estimate.degrees is None for estimate in result.estimates.values()):
        own = {"reconstruction": graph.degrees} if graph else {"draws": result.sample.degrees}
        full = {"full graph": original.graph.degrees} if original else {}
        yield degrees_chart(own | full, "Counted as they are, with no correction for the sampler.")


def _on_one_scale(result: Findings) -> Iterator[tuple[str, Score]]:
    for metric in result.recipe.metrics or ():
        score = result.metrics[label_of(metric)]
        if metric.bounds[1] == 1 and metric.reads != "estimate" and score.value is not None:
            yield label_of(metric) + " ↓" * (metric.better == "lower"), score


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
    axes.set(xlim=(min(0, *values), 1), ylim=(len(scores) - 0.4, -0.6))
    axes.grid(False, axis="y")
    legend(axes)
