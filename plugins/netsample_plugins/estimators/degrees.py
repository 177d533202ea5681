"""The degree paper's estimators (Deri and Moura, equations 11 to 15)."""

from dataclasses import replace
from typing import ClassVar

import numpy as np

import netsample as ns
from netsample_plugins.estimators.jackknife import band, with_interval
from netsample_plugins.estimators.ratio import Tally, shares
from netsample_plugins.estimators.trust import check_hubs, checked_tally, is_census


class DegreeDistribution(ns.Estimator):
    """The share of nodes that have each degree: ``p_k = n_k / N``."""

    power: ClassVar[int] = 0

    def estimate(self, sample: ns.Sample) -> ns.Estimate:
        tally = checked_tally(sample)
        if self.power:
            check_hubs(tally)
        degrees, rows = tally.by_degree[0], self._shares(*tally.by_degree)
        if (margin := band(rows)) is not None:
            margin = max(margin, _undrawn(sample, tally))
        return replace(with_interval(rows, most=1), degrees=degrees, band=margin)

    def exact(self, graph: ns.Graph) -> ns.Estimate:
        counts = np.bincount(graph.degrees).astype(float)
        degrees = np.flatnonzero(counts)
        return ns.Estimate(self._shares(degrees, counts[None, degrees])[0], degrees=degrees)

    def _shares(self, degrees: ns.IntArray, totals: ns.FloatArray) -> ns.FloatArray:
        weighted = totals * degrees**self.power
        if not weighted[0].any():
            raise ns.InputError(
                "No node drawn has an edge, so there is no biased distribution. Raise --budget."
            )
        return shares(weighted)


class BiasedDegreeDistribution(DegreeDistribution):
    """The share of edge ends at nodes of each degree: ``k p_k / <k>``."""

    power = 1


class MeanDegree(ns.Estimator):
    """The mean number of neighbours. Over draws by degree, it is their harmonic mean."""

    def estimate(self, sample: ns.Sample) -> ns.Estimate:
        check_hubs(tally := checked_tally(sample))
        degrees, rows = tally.by_degree
        mean = with_interval(rows @ degrees)
        if mean.low is None:
            return mean
        with_leaves = mean.value - _undrawn(sample, tally) * (mean.value - 1)
        return replace(mean, low=min(mean.low, with_leaves))

    def exact(self, graph: ns.Graph) -> ns.Estimate:
        return ns.Estimate(2 * graph.edge_count / graph.node_count)


def _undrawn(sample: ns.Sample, tally: Tally) -> float:
    """The largest share of the nodes that may well get no draw (the rule of three)."""
    return 0 if is_census(sample, tally) else min(3 / len(sample), 1)
