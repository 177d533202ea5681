"""The figures that a report of a respondent-driven survey gives beside each estimate."""

import numpy as np

import netsample as ns
from netsample_plugins.estimators.surveys.responses import Responses


def comparisons(answer: Responses) -> dict[str, ns.Estimate]:
    """By name, each figure that this survey has the data for."""
    rows = {"sample-mean": answer.values.mean(axis=1), "design-effect": design_effect(answer)}
    if answer.categories is None:
        return {name: ns.Estimate(float(row[0])) for name, row in rows.items() if row is not None}
    found = {
        name: ns.Estimate(row, points=np.array(answer.categories))
        for name, row in ({"rds-i": rds_i(answer)} | rows).items()
        if row is not None
    }
    if (ratio := homophily(answer)) is not None:
        found["homophily"] = ns.Estimate(ratio)
    return found


def rds_i(answer: Responses) -> ns.FloatArray | None:
    """The shares at which recruitment would settle, each over its group's harmonic mean degree.

    This is the estimator of Salganik and Heckathorn (2004). A group that recruited nobody is
    taken to recruit as all others did. Groups that never recruit each other leave it undefined.
    """
    recruiters, recruits = answer.pairs
    if not (counts := recruiters @ recruits.T).any():
        return None
    counts[counts.sum(axis=1) == 0] = counts.sum(axis=0)
    size, steps = len(counts), counts / counts.sum(axis=1, keepdims=True)
    balance = np.vstack([steps.T - np.eye(size), np.ones(size)])
    settled, _, rank, _ = np.linalg.lstsq(balance, np.eye(size + 1)[-1], rcond=1e-10)
    if rank < size:
        return None
    inverse_degrees = answer.values @ (1 / answer.sample.degrees[answer.known])
    shares = settled.round(12).clip(0) * inverse_degrees / answer.values.sum(axis=1)
    return np.asarray(shares / shares.sum())


def homophily(answer: Responses) -> float | None:
    """The recruits in their recruiter's category, over the number that chance would give."""
    recruiters, recruits = answer.pairs
    expected = recruiters.sum(axis=1) @ recruits.sum(axis=1) / max(recruits.shape[1], 1)
    return float((recruiters * recruits).sum() / expected) if expected else None


def design_effect(answer: Responses) -> ns.FloatArray | None:
    """The variance among limbs, over that of a simple random sample of as many people."""
    limbs = np.unique(answer.limbs, return_inverse=True)[1]
    count, size = limbs.max() + 1, answer.sample.population_size or np.inf
    excess, shares = answer.values - answer.mean()[:, None], answer.weights / answer.weights.sum()
    simple = excess**2 @ shares / len(shares) * (1 - len(shares) / size)
    if count == 1 or np.ptp(answer.values, axis=1).min() == 0 or not simple.all():
        return None
    errors = np.array([np.bincount(limbs, row * shares) for row in excess])
    variance = (errors**2).sum(axis=1) * count / (count - 1) * (1 - answer.design.fraction)
    return np.asarray(variance / simple)
