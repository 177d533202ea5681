"""How much wider a crawl's intervals must be, where it moved slowly through the graph.

A jackknife takes its groups to be independent, and so understates the error by more the longer a
walk remembers where it was. That matters only for values that are alike among nearby nodes.
"""

from netsample.inference.intervals import deviations
from netsample.inference.sample import Sample

LEAST_CAUTION = 0.5
USUAL_EFFECT, EFFECT_PER_CAUTION = 2.5, 3
"""The design effect of a crawl that mixes well, and how much more adds 1 to the caution."""
POCKET_CAUTION, POCKET_CLUMPED = 12, 0.3
"""The least caution and clumping to assume of a crawl that met a pocket. It may never have left
that pocket, or have missed others, and then its groups agree with each other, right or wrong."""


def doubt_mixing(sample: Sample, *, met_pocket: bool) -> None:
    """Have each interval widened, by as much as its own values come in clumps."""
    caution = (design_effect(sample) - USUAL_EFFECT) / EFFECT_PER_CAUTION
    for each in sample, *filter(None, [sample.listed]):
        mixing = each.replicates.mixing
        mixing.caution = max(caution, POCKET_CAUTION if met_pocket else LEAST_CAUTION)
        mixing.clumped = 1 - 1 / max(design_effect(each), 1)
        mixing.least_clumped = POCKET_CLUMPED if met_pocket else 0
    if sample.listed:
        sample.listed.replicates.mixing.unseen_share = sample.replicates.draws(
            weighted=True
        ).unseen_share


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
