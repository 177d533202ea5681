"""The arrays of a graph in memory, and finding nodes and edges in them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.data.arrays import BoolArray, FloatArray, IdArray, IntArray, NodeArray, frozen
from netsample.data.ids import IdIndex
from netsample.data.positions import as_positions
from netsample.data.rows import Rows, list_edges, search_rows


class Adjacency(ABC):
    """The part of a ``Graph`` that its checks, its exports and its ``EdgeList`` work on."""

    ids: IdArray
    indptr: IntArray
    indices: NodeArray
    weights: FloatArray | None
    attributes: Mapping[str, NDArray[Any]]
    trusted: bool

    @property
    @abstractmethod
    def rows(self) -> Rows:
        """The neighbour lists, as kernels read them."""

    @property
    def node_count(self) -> int:
        """The number of nodes."""
        return len(self.ids)

    @property
    def edge_count(self) -> int:
        """The number of pairs of neighbours, whatever their directions."""
        return len(self.indices) // 2

    @cached_property
    def degrees(self) -> IntArray:
        """How many distinct neighbours each node has."""
        return frozen(np.diff(self.indptr))

    def edges(self) -> tuple[NodeArray, NodeArray, FloatArray | None]:
        """Each edge once: its lower ends, its higher ends and its weights."""
        ends = np.empty((2, self.edge_count), np.int32)
        weights = np.empty(0 if self.weights is None else self.edge_count)
        count = list_edges(self.rows, ends[0], ends[1], weights)
        return ends[0, :count], ends[1, :count], None if self.weights is None else weights[:count]

    def find_edges(self, sources: NodeArray, targets: NodeArray) -> IntArray:
        """Where in ``indices`` each pair of positions is, or -1 if it is no edge."""
        ends = as_positions(sources), as_positions(targets)
        pairs = np.column_stack(ends).astype(np.int64, "C")
        if len(pairs) and not 0 <= pairs.min() <= pairs.max() < self.node_count:
            raise IndexError("the graph has no node at such a position")
        search_rows(self.rows, pairs, places := np.empty(len(pairs), np.int64))
        return places

    def has_edges(self, sources: NodeArray, targets: NodeArray) -> BoolArray:
        """Whether each pair of positions is an edge."""
        return self.find_edges(sources, targets) >= 0

    def find(self, ids: IdArray) -> NodeArray:
        """The position of each id, or -1 where the graph has no such node."""
        return self._index.find(ids)

    @cached_property
    def _index(self) -> IdIndex:
        return IdIndex(self.ids)
