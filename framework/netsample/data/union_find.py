"""Disjoint sets, as an array in which each item names its parent and a root names itself."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.runtime.compiler import kernel_helper


@kernel_helper
def root_of(parents: NDArray[np.integer[Any]], item: int) -> int:
    """For union-find: the root of an item's set. It shortens the path (path halving)."""
    while parents[item] != item:
        parents[item] = parents[parents[item]]
        item = parents[item]
    return item
