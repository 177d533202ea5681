"""One run of a comparison: a picklable piece of work, and what came of it."""

import math
from dataclasses import dataclass, field

from netsample.comparison.calibration import calibration
from netsample.comparison.subject import Subject
from netsample.errors import InputError, NetsampleError
from netsample.interfaces.metric import Metric
from netsample.pipeline.jobs.performing import result_of
from netsample.registry.specs import by_label, label_of
from netsample.results.recipe import Recipe
from netsample.results.result import Result
from netsample.runtime.journal import journal


@dataclass(frozen=True)
class Cell:
    """One sampler, at one size, in one repeat."""

    sampler: str
    size: int | None
    """The budget or the draws. A sampler that reads the whole graph has none."""
    repeat: int
    recipe: Recipe = field(compare=False)
    estimators: tuple[str, ...] = field(default=(), compare=False)
    """The labels of the estimators to score."""


@dataclass(frozen=True)
class Outcome:
    """Plain values only, so that it can be stored as JSON. Each metric has a score or an error."""

    scores: dict[str, dict[str, float | None]] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    queries: int | None = None
    draws: int | None = None
    seconds: float = 0.0
    """The time that the method took, without scoring."""
    reliable: bool | None = None
    notes: list[str] = field(default_factory=list)
    refused: bool = False
    """Whether it failed on the user's input, and not on a component's fault."""


def measure(cell: Cell, subject: Subject) -> Outcome:
    """Run a cell. A component's failure is part of the outcome, and raises nothing."""
    original, errors = subject.original(), dict[str, str]()
    try:
        with journal(quiet=True):
            result = result_of(cell.recipe, original.graph, original=original, failures=errors)
    except NetsampleError as error:
        scored = *cell.estimators, *map(label_of, cell.recipe.metrics or ())
        errors = dict.fromkeys(scored, str(error))
        return Outcome(errors=errors, refused=isinstance(error, InputError))
    scores, metrics = {}, by_label(result.recipe.metrics)
    for name in cell.estimators:
        if exact := result.exact.get(name):
            scores[name] = calibration(result.estimates[name], exact)
        else:
            errors[name] = f"The estimator {name!r} gives no exact value on this graph to score by."
    for name, score in result.metrics.items():
        figures = {key: _finite(figure) for key, figure in score.to_dict().items()}
        if figures["value"] is None:
            errors[name] = f"The metric {name!r} has no value on this graph."
        else:
            scores[name] = figures | _own_reliability(metrics[name], result)
    return Outcome(
        scores,
        errors,
        queries=result.sample.cost.queries,
        draws=result.sample.cost.draws,
        seconds=sum(took for stage, took in result.seconds.items() if stage != "metric"),
        reliable=result.reliable,
        notes=[note for note in result.notes if note not in original.graph.origin.notes],
    )


def _own_reliability(metric: Metric, result: Result) -> dict[str, float | None]:
    """A metric that scores one estimate is as reliable as that, whatever the others are."""
    estimate = result.estimates.get(metric.estimator or "")
    return {"reliable": estimate.reliable} if estimate else {}


def _finite(figure: float | None) -> float | None:
    return float(figure) if figure is not None and math.isfinite(figure) else None
