"""The node attributes that sort nodes into classes."""

from collections.abc import Hashable, Mapping
from copy import copy
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

import netsample as ns

MISSING = 0
"""The code of a node that has no value."""
FEW_CLASSES = 10
"""Up to this many values count as classes even if none repeats, if most nodes have no value."""
MOST_ATTRIBUTES = 8
"""Past this many, attributes are more likely a table of features than ways to group nodes."""


class Labels(NamedTuple):
    """Node ``v`` is in the class ``classes[codes[v]]``. The first class, ``None``, is for gaps."""

    classes: list[Any]
    codes: ns.NodeArray

    @classmethod
    def of(cls, values: NDArray[Any]) -> Self:
        """The labels in an attribute's values, in which gaps are ``None`` or NaN."""
        items = values.tolist()
        if not set(map(type, items)) <= {str, int, float, bool, type(None)}:
            items = [each if isinstance(each, str | Real | None) else str(each) for each in items]
        known: dict[Hashable, int] = {None: MISSING}
        code = {
            each: known.setdefault(each, len(known)) if each == each else MISSING
            for each in dict.fromkeys(items)
        }
        return cls(list(known), np.fromiter(map(code.get, items), np.int32, len(items)))


def categorical(attributes: Mapping[str, NDArray[Any]]) -> list[str]:
    """The names of the first few attributes whose values are categories."""
    found = (name for name, values in attributes.items() if _are_classes(values))
    return list(islice(found, MOST_ATTRIBUTES))


def _are_classes(values: NDArray[Any]) -> bool:
    """Whether the values are few and shared, unlike names and measurements."""
    if not ns.kit.are_categories(Labels.of(values[:1000]).classes[1:]):
        return False  # without reading the rest
    (_, *classes), codes = Labels.of(values)
    labelled = int(np.count_nonzero(codes != MISSING))
    most = max(labelled // 2, min(FEW_CLASSES, len(codes) // 2))
    return 0 < len(classes) <= most and ns.kit.are_categories(classes)


def with_attributes(graph: ns.Graph, attributes: Mapping[str, NDArray[Any]]) -> ns.Graph:
    """A copy of a graph that has these attributes."""
    twin = copy(graph)
    twin.attributes = dict(attributes)
    return twin
