"""The degree paper's estimators (Deri and Moura, equations 11 to 15)."""

from dataclasses import replace
from typing import ClassVar, cast

import numpy as np

import netsample as ns
from netsample_plugins.estimators.surveys.review import reviewed_degree

COCHRAN = 25
"""A mean's interval needs this many draws for each unit of squared skewness (Cochran's rule)."""


class DegreeDistribution(ns.Estimator):
    """The share of nodes that have each degree: ``p_k = n_k / N``."""

    power: ClassVar[int] = 0

    @property
    def quantity(self) -> str:
        return "Share of edge ends" if self.power else "Share of nodes"

    def estimate(self, sample: ns.Sample) -> ns.Estimate:
        if self.power:
            _check_hubs(sample.best)
        degrees, shares = sample.best.degree_shares
        return with_undrawn(self._distribution(degrees, shares), sample)

    def exact(self, graph: ns.Graph) -> ns.Estimate:
        counts = np.bincount(graph.degrees)
        degrees = np.flatnonzero(counts)
        return self._distribution(degrees, ns.Total(counts[degrees, None].astype(float)))

    def verdict(self, estimate: ns.Estimate, exact: ns.Estimate | None) -> str:
        return "" if self.power else in_words(estimate, "degree")

    def _distribution(self, degrees: ns.IntArray, nodes: ns.Total) -> ns.Estimate:
        weighted = nodes * degrees**self.power
        if not weighted.value.any():
            raise ns.InputError(
                "No node drawn has an edge, so there is no biased distribution. Raise --budget."
            )
        return weighted.as_distribution(degrees)


class BiasedDegreeDistribution(DegreeDistribution):
    """The share of edge ends at nodes of each degree: ``k p_k / <k>``."""

    power = 1


class MeanDegree(ns.Estimator):
    """The mean number of neighbours. Over draws by degree, it is their harmonic mean."""

    def estimate(self, sample: ns.Sample) -> ns.Estimate:
        _check_hubs(sample.best)
        degrees, shares = sample.best.degree_shares
        total = (shares * degrees).sum()
        if (mean := total.with_interval(least=0)).low is None:
            return mean
        if total.widening > 1:  # a dense part that a crawl missed can raise the mean many times
            mean = replace(mean, high=total.with_interval(scale="log").high)
        with_leaves = mean.value - _undrawn(sample) * (mean.value - 1)
        return reviewed_degree(
            replace(mean, low=min(cast(float, mean.low), float(with_leaves))), sample
        )

    def exact(self, graph: ns.Graph) -> ns.Estimate:
        return ns.Estimate(2 * graph.edge_count / graph.node_count)

    def verdict(self, estimate: ns.Estimate, exact: ns.Estimate | None) -> str:
        return f"The mean degree is about {estimate}." + (
            f" Exactly, it is {exact}." if exact else ""
        )


def with_undrawn(distribution: ns.Estimate, sample: ns.Sample) -> ns.Estimate:
    """A distribution whose band has room for the nodes that no draw stands for."""
    if distribution.band is None:
        return distribution
    undrawn, below = _undrawn(sample), distribution.cumulative
    ends = np.asarray(below.low), 1 - (1 - np.asarray(below.high)) * (1 - undrawn)
    return replace(distribution, band=min(max(distribution.band, undrawn), 1), cumulative_ends=ends)


def in_words(distribution: ns.Estimate, count: str) -> str:
    """Its median and its top 1%, and how well it is known."""
    below = np.asarray(distribution.cumulative.value)
    median, top = (distribution.axis[np.argmax(below >= share)] for share in (0.5, 0.99))
    sentence = f"The median {count} is about {median:,}, and the top 1% begins at about {top:,}."
    if not distribution.band:
        return sentence
    return (
        f"{sentence} With 95% confidence, the cumulative distribution is within "
        f"{distribution.band:.2g} of the true one."
    )


def _undrawn(sample: ns.Sample) -> float:
    """The largest share of the nodes that may well get no draw (the rule of three)."""
    return 0 if sample.is_census else min(3 / len(sample), 1)


def _check_hubs(sample: ns.Sample) -> None:
    """Distrust a sum of degrees that rests on a few draws, as larger hubs went undrawn."""
    weights = sample.replicates.weights
    if sample.replicates.count == 0 or (weights != weights[0]).any():
        return  # other designs seek the hubs out
    degrees, shares = sample.degree_shares[0], sample.degree_shares[1].value
    excess = degrees - shares @ degrees
    if COCHRAN * (shares @ excess**3) ** 2 > len(sample) * (shares @ excess**2) ** 3:
        ns.distrust(
            "Too few hubs: uniform draws seldom meet them, so the mean degree and the biased "
            "distribution may be off by more than their intervals. Leave out --sampler, or use "
            "one that favours hubs."
        )
