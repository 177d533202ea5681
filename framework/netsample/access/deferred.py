"""Batched requests for samplers that are written a node at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from netsample.data.arrays import NodeArray

if TYPE_CHECKING:
    from netsample.access.probe import Probe


class Deferred:
    """The methods of ``Meter`` over a crawl, where a query waits until some list is needed.

    All that are waiting then go as one batch, so a breadth-first search asks a level at a time.
    """

    def __init__(self, probe: Probe) -> None:
        self._probe = probe
        self._waiting: dict[int, None] = {}

    def queried(self, node: int) -> bool:
        return node in self._waiting or self._probe.queried(node)

    def query(self, node: int) -> bool:
        if not self.queried(node):
            if len(self._waiting) == self._probe.remaining:
                return False
            self._waiting[node] = None
        return True

    def query_many(self, nodes: NodeArray) -> int:
        self.flush()
        return self._probe.query_many(nodes)

    def degree(self, node: int) -> int:
        return len(self.neighbors(node))

    def neighbor(self, node: int, rank: int) -> int:
        return int(self.neighbors(node)[rank])

    def neighbors(self, node: int) -> NodeArray:
        if not self._probe.queried(node):
            self.flush()
        return self._probe.neighbors(node)

    def look_ahead(self, nodes: NodeArray, index: int) -> None:
        pass

    def flush(self) -> None:
        """Make the queries that are waiting."""
        self._probe.query_many(np.fromiter(self._waiting, np.int32))
        self._waiting.clear()
