"""How much wider a crawl's intervals must be, where it moved slowly through the graph.

A jackknife takes its groups to be independent, and so understates the error by more the longer a
walk remembers where it was.
"""

import numpy as np

from netsample.inference.intervals import deviations
from netsample.inference.sample import Sample

DOUBLING = 4
"""The design effect at which the variance is doubled."""
IN_A_POCKET = 30
"""The least design effect of a crawl that met a pocket. It may never have left that pocket, and
then its groups agree with each other, right or wrong."""


def widening(sample: Sample, *, met_pocket: bool) -> float:
    """The factor on the width of each interval."""
    effect = max(design_effect(sample), IN_A_POCKET * met_pocket)
    return float(np.sqrt(1 + effect / DOUBLING))


def design_effect(sample: Sample) -> float:
    """The variance of the degree distribution, over that of independent draws of these weights."""
    degrees, shares = sample.degree_shares
    below, replicates = shares.cumsum(), sample.replicates
    squares = replicates.squared_weights(by=sample.degree_classes[1])
    squares_below = squares.cumsum() / replicates.weights.sum() ** 2
    squares_above = squares_below[-1] - squares_below
    independent = squares_below * (1 - below.value) ** 2 + squares_above * below.value**2
    if (spread := deviations(below.figures)) is None or len(degrees) == 1:
        return 1.0
    return float((spread**2).sum(axis=-1).max() / max(independent.max(), 1e-30))
