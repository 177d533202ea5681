"""The part of the graph that a crawl has seen so far."""

import numpy as np

from netsample.data.arrays import FloatArray, IntArray, NodeArray, frozen, grown
from netsample.data.rows import Rows
from netsample.runtime.compiler import kernel


class Seen:
    """The queried nodes and their neighbours, numbered in the order they were first seen.

    Handles differ between sources, but these *local* numbers do not, and they never change. So
    a sampler may sort by them, and size its arrays by the sample instead of the network.
    """

    def __init__(self) -> None:
        self._node_count = self._query_count = self._entry_count = 0
        self._local = np.zeros(0, np.int32)  # by handle, plus one so that 0 means unseen
        self._nodes = np.zeros(0, np.int32)
        self._queried = np.zeros(0, np.int32)
        self._starts, self._stops = np.zeros(0, np.int64), np.zeros(0, np.int64)
        self._indices, self._weights = np.zeros(0, np.int32), np.zeros(0)

    @property
    def nodes(self) -> NodeArray:
        """The handle of each local node."""
        return self._nodes[: self._node_count]

    @property
    def queried(self) -> NodeArray:
        """The local nodes that were queried, in order."""
        return self._queried[: self._query_count]

    @property
    def rows(self) -> Rows:
        """The lists in local numbers, stored in query order. An unqueried node's is empty."""
        nodes, entries = self._node_count, self._entry_count
        return Rows(
            frozen(self._starts[:nodes]),
            frozen(self._stops[:nodes]),
            frozen(self._indices[:entries]),
            frozen(self._weights[:entries]),
        )

    def local(self, nodes: NodeArray) -> NodeArray:
        """The local number of each handle, or -1 for one not seen."""
        return self._local[nodes] - 1

    def catch_up(self, rows: Rows, log: NodeArray) -> None:
        """Add the lists of the queries in ``log`` that are not on the map yet."""
        fresh = log[self._query_count :]
        listed = int(rows.degrees(fresh).sum())
        most = min(self._node_count + len(fresh) + listed, len(rows.starts))
        entries = self._entry_count + listed
        self._local = grown(self._local, len(rows.starts))
        self._nodes = grown(self._nodes, most)
        self._starts, self._stops = grown(self._starts, most), grown(self._stops, most)
        self._indices = grown(self._indices, entries)
        self._weights = grown(self._weights, entries if len(rows.weights) else 0)
        self._node_count = _copy_lists(
            rows, fresh, self._local, self._nodes, self._node_count,
            self._starts, self._stops, self._indices, self._weights, self._entry_count,
        )  # fmt: skip
        self._queried = grown(self._queried, len(log))
        self._queried[self._query_count : len(log)] = self.local(fresh)
        self._query_count, self._entry_count = len(log), entries


@kernel(borrow=True)
def _copy_lists(
    rows: Rows, fresh: NodeArray, local: NodeArray, nodes: NodeArray, count: int,
    starts: IntArray, stops: IntArray, indices: NodeArray, weights: FloatArray, end: int,
) -> int:  # fmt: skip
    for index, node in enumerate(fresh):
        rows.look_ahead(fresh, index)
        if local[node] == 0:
            nodes[count] = node
            count += 1
            local[node] = count
        starts[local[node] - 1] = end
        for position in range(rows.starts[node], rows.stops[node]):
            other = rows.indices[position]
            if local[other] == 0:
                nodes[count] = other
                count += 1
                local[other] = count
            indices[end] = local[other] - 1
            if len(weights):
                weights[end] = rows.weights[position]
            end += 1
        stops[local[node] - 1] = end
    return count
