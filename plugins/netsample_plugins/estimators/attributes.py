"""The mean, total, quantiles or shares of something that is known about each node."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

import netsample as ns
from netsample_plugins.estimators.prevalence import are_sets, prevalence
from netsample_plugins.estimators.sizes import node_count
from netsample_plugins.estimators.surveys.charts import survey_charts
from netsample_plugins.estimators.surveys.review import reviewed

QUANTILES = {"10%": 0.1, "25%": 0.25, "median": 0.5, "75%": 0.75, "90%": 0.9}


class ColumnEstimator(ns.Estimator):
    """An estimator of the attribute that was named, or else of the sample's first."""

    column: str | None = None
    """An attribute of the graph, or a column of --attributes. Default: the first."""
    _first: str = ""  # kept apart from the option, which is part of the estimate's label

    @property
    def _name(self) -> str:
        return self.column or self._first

    def for_sample(self, sample: ns.Sample) -> Self:
        if self.column:
            return self
        settled = self.model_copy()
        settled._first = next(iter(sample.attributes.names), "")
        return settled

    def _name_in(self, names: Iterable[str]) -> str:
        return self._name or next(iter(names), "")


class AttributeEstimator(ColumnEstimator):
    """A summary of one attribute, over the nodes that have a value."""

    reads_attributes = True
    needs_lists = False
    summary: ClassVar[str]
    is_average: ClassVar[bool] = False
    """Whether it is a mean or shares, which surveys compare with other estimators'."""

    @property
    def title(self) -> str:
        return f"{self.summary} of {self._name or 'the first attribute'}"

    @abstractmethod
    def formula(self, sample: ns.Sample, draws: ns.Sample, values: NDArray[Any]) -> ns.Estimate:
        """The estimate from the values of ``draws``, which are the sample or its listed nodes."""

    def estimate(self, sample: ns.Sample) -> ns.Estimate:
        name = self._name_in(sample.attributes.names)
        draws = sample.best_for(name)
        values = draws.values(name)
        if not (known := ns.kit.is_known(values)).any():
            raise ns.InputError(
                f"The sample has no value of {name!r}. If it comes from a table, check that the "
                "ids are spelt as in the graph. If values are rare, raise --budget."
            )
        if not known.all():
            missing = (draws.total(~known) / draws.total()).value
            ns.note(f"About {missing:.1%} have no value of {name!r}. Its estimate is of the rest.")
        estimate = self.formula(sample, draws, values)
        if are_sets(values):
            return estimate
        if self.is_average and isinstance(sample.design, ns.Survey):
            return reviewed(estimate, sample, name)
        if not sample.is_census and (values[known] == values[known][0]).all():
            return _all_alike(estimate, draws, known, name)
        return estimate

    def exact(self, graph: ns.Graph) -> ns.Estimate | None:
        name = self._name_in(graph.attributes)
        if name not in graph.attributes:  # a function is not called for every node
            return None
        census = ns.Sample.census(graph)
        return self.formula(census, census, census.values(name))

    def suits_groups(self, column: str) -> bool:
        return column != self._name

    def diagnostics(self, sample: ns.Sample) -> list[ns.Chart]:
        return survey_charts(sample, self._name_in(sample.attributes.names))


class AttributeMean(AttributeEstimator):
    """The mean of a numeric attribute, over the nodes that have it."""

    summary = "Mean"
    is_average = True

    def formula(self, sample: ns.Sample, draws: ns.Sample, values: NDArray[Any]) -> ns.Estimate:
        return (
            draws.total(_numbers(values)) / draws.total(ns.kit.is_known(values))
        ).with_interval()


class AttributeTotal(AttributeEstimator):
    """The sum of a numeric attribute. Unless the source tells its size, that is estimated too."""

    summary, needs_lists = "Total", True

    def formula(self, sample: ns.Sample, draws: ns.Sample, values: NDArray[Any]) -> ns.Estimate:
        total = draws.total(_numbers(values))
        if not isinstance(draws.design, ns.Census):
            total = node_count(sample) * total / draws.total()
        return total.with_interval(scale="log")


class AttributeQuantiles(AttributeEstimator):
    """The median, quartiles and outer deciles of a numeric attribute, with Woodruff's intervals.

    Each interval is that of the share of nodes below the quantile, mapped back to values.
    """

    summary = "Quantiles"

    @property
    def quantity(self) -> str:
        return self._name

    def formula(self, sample: ns.Sample, draws: ns.Sample, values: NDArray[Any]) -> ns.Estimate:
        numbers, known = _numbers(values), ns.kit.is_known(values)
        order = np.flatnonzero(known)[np.argsort(numbers[known], kind="stable")]
        running = np.cumsum(draws.replicates.weights[order])

        def quantile(shares: ns.FloatArray) -> ns.FloatArray:
            places = np.searchsorted(running, shares * running[-1] * (1 - 1e-12))
            return np.asarray(numbers[order[places.clip(max=len(order) - 1)]])

        levels = np.array([*QUANTILES.values()])
        points = quantile(levels)
        # Where many nodes tie at a quantile, the shares below it and up to it both matter.
        below, up_to = (
            ns.Total.stack([draws.total(known & side(numbers, x)) for x in points])
            / draws.total(known)
            for side in (np.less, np.less_equal)
        )
        under, over = below.with_interval(), up_to.with_interval()
        if under.low is None or under.high is None or over.low is None:
            return ns.Estimate(points, points=np.array([*QUANTILES]))
        down, up = under.high - under.value, over.value - over.low
        low, high = quantile(levels - down), quantile(levels + up)
        slope = (high - low) / np.maximum(down + up, 1e-12)
        linear: ns.Total = points - slope * (up_to - up_to.value)  # for differences by group
        return replace(linear.as_curve([*QUANTILES]), low=low, high=high)

    def verdict(self, estimate: ns.Estimate, exact: ns.Estimate | None) -> str:
        return f"The median of {self._name} is {estimate.at('median')}."


class AttributeShares(AttributeEstimator):
    """The share of each value of an attribute, among the nodes that have one.

    A node with several values, as in ``drama|comedy``, counts for each of them.
    """

    summary = "Shares"
    is_average = True

    @property
    def quantity(self) -> str:
        return "Share of the population"

    @property
    def dimension(self) -> str:
        return self._name

    def formula(self, sample: ns.Sample, draws: ns.Sample, values: NDArray[Any]) -> ns.Estimate:
        if are_sets(values):
            return prevalence(draws, values)
        names, classes = ns.kit.categories(values)
        return draws.total(classes >= 0, by=classes.clip(0)).as_shares(names)

    def verdict(self, estimate: ns.Estimate, exact: ns.Estimate | None) -> str:
        if estimate.axis in (["False", "True"], ["0", "1"]):
            value = estimate.axis[1]
            return f"The share with {self._name} = {value} is {estimate.at(value):.1%}."
        value = estimate.axis[np.argmax(estimate.value)]
        return f"The most common {self._name} is {value}, at {estimate.at(value):.1%}."


def _all_alike(
    estimate: ns.Estimate, draws: ns.Sample, known: ns.BoolArray, name: str
) -> ns.Estimate:
    """Draws that all agree show no spread, though a rare value may have gone undrawn."""
    nodes = np.unique(draws.nodes[known], return_inverse=True)[1]
    weights = np.bincount(nodes, draws.replicates.weights[known])
    # The rule of three, for the number of equal weights that these are worth.
    undrawn = min(3 * float(weights @ weights / weights.sum() ** 2), 1)
    ns.note(f"The sample has only one value of {name!r}. Up to {undrawn:.1%} may have another.")
    if estimate.kind == "shares":
        return replace(estimate, low=np.array([1 - undrawn]), high=np.ones(1))
    # How far off another value would lie is unknown. A total still has the error of the count.
    certain = estimate.low is None or np.allclose(estimate.low, estimate.value)
    return estimate.without_interval() if certain else estimate


def _numbers(values: NDArray[Any]) -> ns.FloatArray:
    """The values as floats, with 0 for a gap."""
    try:
        numbers = np.where(ns.kit.is_known(values), values, 0).astype(float)
    except (TypeError, ValueError) as error:
        raise ns.InputError(
            f"That attribute has no mean: {error}. Use the estimator attribute-shares."
        ) from error
    if not np.isfinite(numbers).all():
        raise ns.InputError("That attribute has an infinite value. Correct it, or blank it.")
    return numbers
