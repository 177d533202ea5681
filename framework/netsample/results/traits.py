"""What a community is made of: the values of attributes that set it apart from the other nodes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.data.arrays import BoolArray, FloatArray, IntArray
from netsample.data.attributes import are_categories
from netsample.data.values import meant
from netsample.inference.groups import categories, distinct_values, is_known
from netsample.runtime.terminal import number

LEAST_EFFECT, LEAST_Z = 0.5, 4
"""A trait differs from the other nodes by this many standard deviations, and standard errors."""
MOST_TRAITS = 2
TRUTHS = "true", "false", "yes", "no"


@dataclass(frozen=True)
class Trait:
    """A value that is more common in a community than elsewhere, or a mean that differs."""

    attribute: str
    value: str | None
    """It is ``None`` for a mean."""
    inside: float
    """The share of the members that have the value, or their mean. Gaps are left out."""
    outside: float
    """The same for all other nodes."""

    def __str__(self) -> str:
        if self.value is None:
            side = "high" if self.inside > self.outside else "low"
            return f"{side} {self.attribute}, {number(self.inside)}"
        is_code = len(self.value) < 2 or not self.value[0].isalpha() or self.value.lower() in TRUTHS
        name = f"{self.attribute} {self.value}" if is_code else self.value
        return f"{name}, {self.inside:.0%}"


def traits_of(labels: IntArray, columns: Mapping[str, NDArray[Any]]) -> dict[int, list[Trait]]:
    """For each community that has any, its clearest traits."""
    found: dict[int, list[Trait]] = {}
    candidates = (each for name in columns for each in _candidates(labels, name, columns[name]))
    for _, community, trait in sorted(candidates, key=lambda each: -each[0]):
        if len(traits := found.setdefault(community, [])) < MOST_TRAITS:
            traits.append(trait)
    return found


def _candidates(
    labels: IntArray, name: str, values: NDArray[Any]
) -> Iterator[tuple[float, int, Trait]]:
    """A number counts as itself, and a class as 1 or 0, so both are compared by their means."""
    values = meant(values) if values.dtype == object else values
    known = is_known(values)
    labels, values = labels[known], values[known]
    sizes = np.bincount(labels)
    if are_categories(distinct := distinct_values(values)):
        names, classes = categories(values)
        for place, value in enumerate(names):
            for effect, community, *means in _differences(labels, sizes, classes == place):
                if effect > 0:
                    yield effect, community, Trait(name, value, *means)
    elif all(isinstance(each, int | float) for each in distinct):
        for effect, community, *means in _differences(labels, sizes, values.astype(float)):
            yield abs(effect), community, Trait(name, None, *means)


def _differences(
    labels: IntArray, sizes: IntArray, values: FloatArray | BoolArray
) -> Iterator[tuple[float, int, float, float]]:
    """Each community whose mean clearly differs from the rest: the effect, and both means."""
    with np.errstate(all="ignore"):
        sums, others = np.bincount(labels, values), len(labels) - sizes
        inside, outside = sums / sizes, (sums.sum() - sums) / others
        if values.dtype == bool:  # Cohen's h, as the normal law would overrate a rare value
            effects = 2 * (np.arcsin(np.sqrt(inside)) - np.arcsin(np.sqrt(outside)))
        else:
            effects = (inside - outside) / values.std()
        needed = np.maximum(LEAST_EFFECT, LEAST_Z * np.sqrt(1 / sizes + 1 / others))
    for each in np.flatnonzero(np.abs(effects) >= needed).tolist():
        yield float(effects[each]), each, float(inside[each]), float(outside[each])
