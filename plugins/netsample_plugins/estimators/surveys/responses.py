"""One column of a survey, as the comparisons, checks and charts need it."""

from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

import netsample as ns


class Responses:
    """The respondents who gave an answer, and their values.

    ``values`` has a row of numbers for each category, 1 for those in it, or one row for a
    numeric answer. So every figure is a mean of each row.
    """

    def __init__(
        self, sample: ns.Sample, column: str, given: NDArray[Any], *, numeric: bool
    ) -> None:
        self.sample, self.column = sample, column
        self.design = cast(ns.Survey, sample.design)
        self.known = ns.kit.is_known(given)
        self.categories: list[str] | None = None
        if numeric:
            self.values: ns.FloatArray = given[None, self.known].astype(float)
        else:
            self.categories, classes = ns.kit.categories(given[self.known])
            self.values = np.eye(len(self.categories))[:, classes]
        self.weights = sample.replicates.weights[self.known]
        self.waves = np.asarray(self.design.waves)[self.known]
        self.trees = np.asarray(self.design.groups)[self.known]
        self.limbs = np.asarray(self.design.limbs)[self.known]

    def mean(self, among: ns.BoolArray | slice = slice(None)) -> ns.FloatArray:
        """The weighted mean of each row."""
        return np.asarray(np.average(self.values[:, among], 1, self.weights[among]))

    def interval(self, row: int) -> ns.Estimate:
        """The estimate of one row."""
        values = np.zeros(len(self.sample))
        values[self.known] = self.values[row]
        return (self.sample.total(values) / self.sample.total(self.known)).with_interval()

    def among_trees(self, row: int) -> float:
        """The share of a row's variance that lies among trees, less what chance would put there."""
        if not np.ptp(values := self.values[row]):
            return 0
        excess, sizes = values - values.mean(), np.bincount(self.trees).clip(1)
        products = np.bincount(self.trees, excess) ** 2 - np.bincount(self.trees, excess**2)
        return float((products / sizes).sum() / (excess**2).sum())

    def effective_size(self, among: ns.BoolArray | slice = slice(None)) -> float:
        """How many equal weights would give as precise a mean (Kish)."""
        weights = self.weights[among]
        return float(weights.sum() ** 2 / (weights**2).sum())

    @cached_property
    def pairs(self) -> tuple[ns.FloatArray, ns.FloatArray]:
        """The values of recruiters and of their recruits, where both count in the estimate."""
        recruits = self.sample.nodes[self.known]
        recruiters = np.asarray(self.sample.previous)[self.known]
        both, order = np.isin(recruiters, recruits), np.argsort(recruits)
        places = order[np.searchsorted(recruits, recruiters[both], sorter=order)]
        return self.values[:, places], self.values[:, both]
