"""A table of nodes, for a network that cannot hold its columns."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.data.arrays import IdArray, NodeArray, grown
from netsample.data.network import NodeSet

UNKNOWN, NO_ROW = 0, -1


class TableRows:
    """Finds a node's row by its id as text, once for each node."""

    def __init__(self, ids: Sequence[str], columns: Mapping[str, NDArray[Any]]) -> None:
        self._row_of = dict(zip(ids, range(1, len(ids) + 1), strict=True))
        self._found = np.zeros(0, np.int32)  # by handle
        # Rows count from 1, and a last one of gaps stands for the nodes that have none.
        self.columns = {
            name: np.concatenate([gap := np.full(1, None, values.dtype), values, gap])
            for name, values in columns.items()
        }

    def of_ids(self, ids: IdArray) -> NodeArray:
        rows = map(self._row_of.get, map(str, ids.tolist()), repeat(NO_ROW))
        return np.fromiter(rows, np.int32, len(ids))

    def of_nodes(self, network: NodeSet, nodes: NodeArray) -> NodeArray:
        found = self._found = grown(self._found, int(nodes.max(initial=0)) + 1)
        new = nodes[found[nodes] == UNKNOWN]
        found[new] = self.of_ids(network.ids_of(new))
        return found[nodes]
