"""Nodes as a caller names them: by position, or by a mask."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netsample.errors import InputError


def as_positions(nodes: ArrayLike, count: int | None = None) -> NDArray[np.integer[Any]]:
    """These positions, or those that a mask over ``count`` nodes selects.

    Without ``count`` a mask is refused, as casting it would name the nodes 0 and 1.
    """
    array = np.asarray(nodes)
    if array.dtype.kind in "iu":
        return array
    if array.size == 0:
        return np.zeros(0, np.int32)
    if array.dtype != bool:
        raise InputError(
            f"Nodes go by their positions here, and {array.ravel().tolist()[0]!r} is none. "
            "Give integers. A graph's find(ids) gives the positions of ids."
        )
    if count is None:
        raise InputError("Give the nodes themselves here and not a mask, as in nodes[mask].")
    if array.shape != (count,):
        raise InputError(
            f"The mask has {array.size:,} values, for {count:,} nodes. Give one for each node."
        )
    return np.flatnonzero(array)
