"""Estimates that have a share for each of many numbers."""

import numpy as np

from netsample.data.attributes import FEW_CODES
from netsample.data.estimate import Estimate
from netsample.inference.total import Total


def is_histogram(estimate: Estimate) -> bool:
    """Whether it has a share for each of many numbers, such as degrees or ages."""
    names = estimate.categories or []
    numbered = len(names) > FEW_CODES and all(name.removeprefix("-").isdecimal() for name in names)
    return numbered or estimate.degrees is not None


def binned(distribution: Estimate, edges: np.ndarray) -> Estimate:
    """The share from each edge up to the next, with its own interval if there are replicates."""
    figures = distribution.figures
    figures = np.asarray(distribution.value)[:, None] if figures is None else figures
    bounds = np.searchsorted(distribution.axis, edges)
    sums = np.array([part.sum(axis=0) for part in np.split(figures, bounds)[1:-1]])
    found = Total(sums).as_curve(edges[:-1], 0, 1)
    return found.without_interval() if distribution.figures is None else found
