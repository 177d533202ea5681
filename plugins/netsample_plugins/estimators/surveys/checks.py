"""Whether a survey's estimates have converged, and no longer depend on the seeds."""

import numpy as np

import netsample as ns
from netsample_plugins.estimators.surveys.responses import Responses

FEWEST_ANSWERS, RAREST = 50, 15
"""Fewer answers, or fewer that differ from the commonest, would raise alarms by chance."""
LARGEST_DRIFT, LARGEST_GAP = 2.0, 1.0
"""In half-widths of the interval: from early to late waves, and from sample to equilibrium."""
BEYOND_CHANCE = 3.5
"""In standard errors. A survey has many columns, so chance alone would raise many alarms."""
MOST_AMONG_TREES = 0.25
"""The share of an answer's variance that the choice of tree may explain."""
FEWEST_EFFECTIVE = 10
APART = (
    "differs widely from tree to tree, so the population may be groups that seldom recruit each "
    "other. Estimate each on its own, or recruit more waves."
)
OTHERS = "If that column is no answer, name those that are with --estimator."


def check_answer(answer: Responses) -> None:
    """Mark the run unreliable if a row of the answer drifts, or goes with the tree."""
    if not _can_check(answer):
        return
    for row, values in enumerate(answer.values):
        if np.unique(values, return_counts=True)[1].max() > len(values) - RAREST:
            continue
        if answer.among_trees(row) > MOST_AMONG_TREES:
            ns.distrust(f"Depends on the seed: {answer.column!r} {APART} {OTHERS}")
        if _drifts(answer, row):
            ns.distrust(
                f"Not settled: {answer.column!r} is still changing from wave to wave, so the "
                f"estimate takes after the seeds. Recruit more waves of respondents. {OTHERS}"
            )


def check_degrees(logs: Responses) -> None:
    """Mark the run unreliable if a survey's weights rest on few people, or go with the tree."""
    if not _can_check(logs):
        return
    if (size := logs.effective_size()) < FEWEST_EFFECTIVE:
        ns.distrust(
            f"Uneven weights: the respondents with degrees as low as {logs.sample.degrees.min():,} "
            f"weigh so much that the survey is worth only {size:.0f} equal answers. Check their "
            "degrees, or recruit more respondents."
        )
    if logs.among_trees(0) > MOST_AMONG_TREES:
        ns.distrust(f"Depends on the seed: the degree {APART}")


def _can_check(answer: Responses) -> bool:
    """Whether these are enough answers, of a full survey that left some people out."""
    enough = len(answer.weights) >= FEWEST_ANSWERS
    return enough and not answer.sample.whole and answer.design.fraction < 1


def _drifts(answer: Responses, row: int) -> bool:
    estimate = answer.interval(row)
    if estimate.low is None or estimate.high is None:
        return False
    # A survey that uses up its population drifts by design, so that correction is undone.
    margin = (estimate.high - estimate.low) / 2 / np.sqrt(1 - answer.design.fraction)
    drift, gap = _drift(answer, row), _gap(answer, row)
    return bool(abs(drift) > LARGEST_DRIFT * margin or abs(gap) > LARGEST_GAP * margin)


def _drift(answer: Responses, row: int) -> float:
    """The later half of the waves less the earlier, or 0 if chance can explain that."""
    values, earlier = answer.values[row], np.cumsum(np.bincount(answer.waves)) / len(answer.waves)
    late = answer.waves > np.argmin(abs(earlier - 0.5))
    if late.all() or not late.any():
        return 0
    drift = float(answer.mean(late)[row] - answer.mean(~late)[row])
    sizes = np.array([answer.effective_size(half) for half in (late, ~late)])
    error = values.std() * np.sqrt((1 / sizes).sum())
    return drift if abs(drift) > BEYOND_CHANCE * error else 0


def _gap(answer: Responses, row: int) -> float:
    """The mean at which recruitment would settle, less the sample's own."""
    recruiters, recruits = (each[row] for each in answer.pairs)
    if len(set(recruiters.tolist())) < 2:
        return 0
    slope = np.clip(np.polyfit(recruiters, recruits, 1)[0], 0, 0.99)
    settled = (recruits.mean() - slope * recruiters.mean()) / (1 - slope)
    return float(settled - answer.values[row].mean())
