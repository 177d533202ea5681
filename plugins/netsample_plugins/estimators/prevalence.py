"""The share of nodes that have each value, where a node may have several."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import netsample as ns


def are_sets(values: NDArray[Any]) -> bool:
    return isinstance(next((each for each in values if each is not None), None), frozenset)


def prevalence(draws: ns.Sample, sets: NDArray[Any]) -> ns.Estimate:
    """A node counts for each value in its set, so the shares may add up to more than 1."""
    classes = ns.kit.categories(sets)[1]
    found, firsts = np.unique(classes, return_index=True)
    combinations = sets[firsts[found >= 0]].tolist()
    names = sorted(frozenset().union(*combinations))
    # A gap's class is -1, which picks the False at the end.
    have = (np.array([*(name in each for each in combinations), False]) for name in names)
    totals = ns.Total.stack([draws.total(each[classes]) for each in have])
    return (totals / draws.total(classes >= 0)).as_curve(names, 0, 1)
