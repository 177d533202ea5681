"""Which sampler, and how many: a metric's points in a sentence."""

import math
from dataclasses import dataclass

from scipy.special import stdtrit

from netsample.comparison.curves import Point, error_of, merit
from netsample.comparison.grid import Grid
from netsample.interfaces.metric import Metric

CONFIDENCE = 0.9
"""The share of repeats that must reach a target. If only the mean did, half would miss it."""


@dataclass(frozen=True)
class Advice:
    """The choice, and why. ``sampler`` is ``None`` if nothing reached the target."""

    text: str
    sampler: str | None = None
    size: int | None = None


def advise(points: list[Point], name: str, grid: Grid) -> Advice:
    if not points:
        return Advice("No run could be scored.")
    metric = grid.metrics[name]
    sampled = [point for point in points if point.size] or points
    largest = max(point.size or 0 for point in sampled)
    rivals = [point for point in sampled if (point.size or 0) == largest]
    sound = [point for point in rivals if not point.failed] or rivals
    rivals = sorted(sound, key=lambda point: -merit(metric, point.mean))
    if grid.target_error is None or math.isinf(error_of(metric, 0, rivals[0].reference)):
        return _leader(rivals, metric, grid)
    goal = f"an error of {grid.target_error:g}"
    if rivals[0].reference is not None:
        goal = f"within {grid.target_error:g} of the full graph's {rivals[0].reference:.3g}"
    if enough := [p for p in points if (p.on_target or 0) >= CONFIDENCE * grid.repeats]:
        best = min(enough, key=lambda point: (point.cost(grid.unit), -merit(metric, point.mean)))
        text = f"{_named(best, grid)} is the cheapest to get {goal} ({_hits(best, grid)})."
        return Advice(text, best.sampler, best.size)
    return Advice(
        f"Nothing here gets {goal} in {CONFIDENCE:.0%} of runs. The nearest is "
        f"{_named(rivals[0], grid)} ({_hits(rivals[0], grid)}). {_next(rivals[0], metric, grid)}"
    )


def _leader(rivals: list[Point], metric: Metric, grid: Grid) -> Advice:
    best = rivals[0]
    scores = "has a mean error of" if best.metric in grid.estimators else "scores"
    text = f"{_named(best, grid)} {scores} {best.mean:.3g}"
    if len(rivals) > 1:
        if best.sd is None:
            text += ", the best. One repeat cannot tell whether that is luck"
        elif close := [rival.sampler for rival in rivals[1:] if not _beats(best, rival, metric)]:
            text += f", the best, but {grid.repeats} repeats cannot tell it from {', '.join(close)}"
        else:
            text += f", clearly better than {rivals[1].sampler} at {rivals[1].mean:.3g}"
    return Advice(f"{text}.", best.sampler, best.size)


def _beats(first: Point, second: Point, metric: Metric) -> bool:
    """Welch's test at 5%, with the cautious degrees of freedom of the smaller group."""
    if first.sd is None or second.sd is None:
        return False
    noise = math.sqrt(first.sd**2 / first.runs + second.sd**2 / second.runs)
    margin = stdtrit(min(first.runs, second.runs) - 1, 0.975) * noise
    return bool(merit(metric, first.mean - second.mean) > margin)


def _next(point: Point, metric: Metric, grid: Grid) -> str:
    """An estimate's error falls as 1/√n, which suggests a size. Other metrics have no such law."""
    if metric.reads != "estimate" or not point.size or not grid.target_error:
        return "Try larger sizes."
    usual_worst = error_of(metric, point.mean, point.reference) + 1.3 * (point.sd or 0)
    size = point.size * max(1.5, (usual_worst / grid.target_error) ** 2)
    if grid.swept == "budget" and size >= grid.nodes:
        return "It may take nearly the whole graph."
    return f"If its error falls as 1/√n, about {float(f'{size:.2g}'):,.0f} would do: try that."


def _named(point: Point, grid: Grid) -> str:
    return f"{point.sampler} with {f'{point.size:,} {grid.unit}' if point.size else 'every node'}"


def _hits(point: Point, grid: Grid) -> str:
    return f"in {point.on_target} of {grid.repeats} runs; mean {point.mean:.3g}"
