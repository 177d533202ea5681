"""A survey's intervals, widened on the side to which the choice of seeds may bias them."""

from dataclasses import replace

import numpy as np

import netsample as ns
from netsample_plugins.estimators.surveys.responses import Responses

NORMAL = 1.96
UNLIKE = 1.5
"""Seeds whose mean is this many standard errors from their recruits' may bias an estimate."""
SLOWER = 6
"""A seed's effect is taken to fade this many times more slowly than the correlation of recruit and
recruiter suggests. A chain stays in one community, which an answer shows only faintly."""


def answer_interval(estimate: ns.Estimate, answer: Responses, row: int = 0) -> ns.Estimate:
    """The shares of all rows or the mean of one, with room for the bias from the seeds."""
    if estimate.figures is None or estimate.low is None or answer.design.fraction == 1:
        return estimate
    rows = row if estimate.kind == "number" else np.arange(len(answer.values))
    bias = np.vectorize(lambda each: _seed_bias(answer, each), [float])(rows)
    limits = -np.inf, np.inf
    if np.isin(answer.values, (0, 1)).all():
        estimate, limits = _wilson(estimate, ns.Total(estimate.figures), answer), (0, 1)
    low, high = estimate.low + bias.clip(max=0), estimate.high + bias.clip(0)
    return replace(estimate, low=low.clip(*limits), high=high.clip(*limits))


def degree_interval(mean: ns.Estimate, logs: Responses) -> ns.Estimate:
    """The mean degree with room for the bias from the seeds, and from dead ends.

    Hubs answer only once, and a chain cannot branch at someone with two contacts or fewer. The
    more such people a survey meets, the more it underestimates the degrees.
    """
    if mean.figures is None or mean.low is None:
        return mean
    dead_ends = float(np.mean(logs.sample.degrees <= 2)) * (1 - logs.design.fraction)
    high = np.asarray(ns.Total(mean.figures).with_interval(scale="log").high) * (1 + dead_ends)
    factor = float(np.exp(_seed_bias(logs, 0)))
    return replace(mean, low=mean.low * min(factor, 1), high=float(high) * max(factor, 1))


def _seed_bias(answer: Responses, row: int) -> float:
    """How far the truth may lie from the estimate, because recruits take after their seeds.

    It is the recruits' mean less the seeds', times how much of that carries on. The variance among
    trees shows this only if their seeds differ, so the fading from wave to wave counts too.
    """
    values, is_seed = answer.values[row], answer.waves == 0
    if is_seed.all() or not is_seed.any() or not np.ptp(values):
        return 0
    gap = values[~is_seed].mean() - values[is_seed].mean()
    if abs(gap) <= UNLIKE * values.std() / np.sqrt(is_seed.sum()):
        return 0
    recruiters, recruits = (each[row] - values.mean() for each in answer.pairs)
    correlation = recruiters @ recruits / max(len(recruits), 1) / values.var()
    unfaded = np.mean(np.clip(correlation, 0, 1) ** (answer.waves / SLOWER))
    carried = max(unfaded, np.sqrt(max(answer.among_trees(row), 0)))
    return float(gap * carried * (1 - answer.design.fraction))


def _wilson(estimate: ns.Estimate, total: ns.Total, answer: Responses) -> ns.Estimate:
    """With Wilson's interval, which reaches further up from a rare answer than down.

    Its sample size is the one that gives the replicates' error or, if all gave the same answer,
    the one that the weights are worth.
    """
    share, plain = np.clip(estimate.value, 0, 1), total.with_interval()
    if np.ptp(answer.values):
        margin = (np.asarray(plain.high) - np.asarray(plain.low)) / 2
        pull = margin**2 / (share * (1 - share))  # z² / n
    else:
        pull = NORMAL**2 / answer.effective_size()
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = ((share + pull / 2 + side * reach) / (1 + pull) for side in (-1, 1))
    return replace(estimate, low=np.minimum(low, share), high=np.maximum(high, share))
