"""Values that nodes carry."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.data.arrays import BoolArray, NodeArray

MOST_CODES, MOST_CATEGORIES = 50, 300
FEW_CODES = 10
"""Whole numbers with more values than this are likely to be measurements, such as ages."""
BETWEEN_VALUES = "|"
"""Separates the values of a node that has several."""


class Several(frozenset[str]):
    """The values of a node that may have several. It prints as a table has them: ``a|b``."""

    def __repr__(self) -> str:
        return BETWEEN_VALUES.join(sorted(self))


def attribute_array(
    node_count: int, nodes: NodeArray | BoolArray, values: Sequence[Any]
) -> NDArray[Any]:
    """A value for every node: numbers if all nodes have one, or else objects with ``None`` gaps."""
    array = np.full(node_count, None, object)
    array[nodes] = np.fromiter(values, object, len(values))
    return array.astype(float) if _are_mixed_numbers(array) else narrowed(array)


def narrowed(objects: NDArray[Any]) -> NDArray[Any]:
    """As an array of integers or of floats, if every value is one such."""
    kinds = set(map(type, objects.tolist()))
    with suppress(OverflowError):
        if kinds in ({int}, {float}):
            return objects.astype(np.int64 if int in kinds else float)
    return objects


def fit_floats(numbers: NDArray[Any]) -> bool:
    """Whether floats can hold all these numbers: no integer among them would be rounded."""
    return all(type(each) is not int or abs(each) <= 2**53 for each in numbers.tolist())


def _are_mixed_numbers(objects: NDArray[Any]) -> bool:
    return set(map(type, objects.tolist())) == {int, float} and fit_floats(objects)


def is_gap(value: object) -> bool:
    """Whether this is ``None``, or a missing value such as NaN, which does not equal itself."""
    if isinstance(value, np.ndarray):
        return False
    same = value == value  # pandas's NA gives NA
    return value is None or not (isinstance(same, bool | np.bool_) and same)


def are_categories(distinct: Collection[Any]) -> bool:
    """Whether an attribute with these distinct values has classes, and not names or measurements.

    That is up to 50 whole numbers, or up to 300 values of another kind.

    >>> are_categories(["red", "blue"]), are_categories([0, 1.0]), are_categories([0.5, 1])
    (True, True, False)
    """
    if len(distinct) > MOST_CATEGORIES:
        return False
    if all(isinstance(each, Real) for each in distinct):
        return len(distinct) <= MOST_CODES and all(each % 1 == 0 for each in distinct)
    return True
