"""The graph in memory."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from netsample.data import exporting
from netsample.data.arrays import BoolArray, FloatArray, IdArray, IntArray, NodeArray, frozen
from netsample.data.checking import require_sound
from netsample.data.components import component_labels
from netsample.data.edge_list import EdgeList, GivenEdges
from netsample.data.ids import IdIndex
from netsample.data.merging import Batch, Merger
from netsample.data.network import FULL_ACCESS, Network, Origin
from netsample.data.positions import as_positions
from netsample.data.rows import Rows, edges_at, list_edges, search_rows
from netsample.data.subgraphs import ascending, rows_among
from netsample.errors import InputError

if TYPE_CHECKING:
    import igraph
    import networkx
    import scipy.sparse


class Graph(Network):
    """An immutable, undirected, simple graph in compressed sparse rows.

    Node ``v`` has the id ``ids[v]``. Ids are sorted, and so is each row. ``weights`` is ``None``
    or positive and aligned with ``indices``; ``attributes`` are aligned with ``ids``. These
    rules are checked at first use, unless the arrays are ``trusted``. It is easier to build from
    edges, with ``graph_from_edges``.

    Directions and edge attributes are kept beside these arrays, and ``edge_list`` gives them.
    """

    offers = FULL_ACCESS
    resident = True

    def __init__(
        self,
        ids: IdArray,
        indptr: NDArray[np.integer[Any]],
        indices: NDArray[np.integer[Any]],
        weights: NDArray[np.floating[Any]] | None = None,
        attributes: Mapping[str, NDArray[Any]] | None = None,
        given: GivenEdges | None = None,
        *,
        trusted: bool = False,
    ) -> None:
        self.ids = frozen(ids)
        self.indptr = frozen(np.ascontiguousarray(indptr, np.int64))
        self.indices = frozen(np.ascontiguousarray(indices, np.int32))
        self.weights = None if weights is None else frozen(np.ascontiguousarray(weights, float))
        self.attributes: dict[str, NDArray[Any]] = dict(attributes or {})
        self.given = given
        self.trusted = trusted

    def __repr__(self) -> str:
        kind = "edges" if self.weights is None else "weighted edges"
        kind += ", directed" * self.directed
        return f"<Graph: {self.node_count:,} nodes, {self.edge_count:,} {kind}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the constructor, so that caches stay behind and the arrays arrive read-only.
        arrays = self.ids, self.indptr, self.indices, self.weights, self.attributes
        given = None if self.given is None else self.edge_list()
        return Graph, (*arrays, given), {"origin": self.origin, "trusted": self.trusted}

    def __copy__(self) -> Graph:
        twin = object.__new__(Graph)
        vars(twin).update(vars(self), attributes=dict(self.attributes))
        return twin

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

    @cached_property
    def directed_degrees(self) -> IntArray:
        """A row for each node: its in-degree, out-degree and mutual count.

        They count distinct neighbours. In an undirected graph, all three are the degree.
        """
        if not self.directed:
            return np.column_stack([self.degrees] * 3)
        arcs = self.edge_list()
        merger = Merger(self.node_count, [Batch(arcs.sources, arcs.targets, None)], directed=True)
        merger.arrays()
        return merger.directed_degrees

    @cached_property
    def rows(self) -> Rows:
        require_sound(self)
        weights = frozen(np.empty(0)) if self.weights is None else self.weights
        return Rows(self.indptr[:-1], self.indptr[1:], self.indices, weights)

    def edges(self) -> tuple[NodeArray, NodeArray, FloatArray | None]:
        """Each edge once: its lower ends, its higher ends and its weights."""
        ends = np.empty((2, self.edge_count), np.int32)
        weights = np.empty(0 if self.weights is None else self.edge_count)
        count = list_edges(self.rows, ends[0], ends[1], weights)
        return ends[0, :count], ends[1, :count], None if self.weights is None else weights[:count]

    def edge_list(self) -> EdgeList:
        """The edges as the user gave them, if they have directions or attributes, or else once."""
        return EdgeList(self.ids, *self.edges()) if self.given is None else self._own_rows

    @cached_property
    def _own_rows(self) -> EdgeList:
        assert self.given is not None
        return self.given.within(self)

    def find_edges(self, sources: NodeArray, targets: NodeArray) -> IntArray:
        """Where in ``indices`` each pair of positions is, or -1 if it is no edge."""
        pairs = np.column_stack([as_positions(sources), as_positions(targets)]).astype(
            np.int64, "C"
        )
        if len(pairs) and not 0 <= pairs.min() <= pairs.max() < self.node_count:
            raise IndexError("the graph has no node at such a position")
        search_rows(self.rows, pairs, places := np.empty(len(pairs), np.int64))
        return places

    def has_edges(self, sources: NodeArray, targets: NodeArray) -> BoolArray:
        """Whether each pair of positions is an edge."""
        return self.find_edges(sources, targets) >= 0

    def edges_in(self, other: Graph) -> BoolArray:
        """Whether ``other`` has each of ``edges()``, by their ids."""
        return EdgeList(self.ids, *self.edges()).are_in(other)

    def find(self, ids: IdArray) -> NodeArray:
        """The position of each id, or -1 where the graph has no such node."""
        return self._index.find(ids)

    @cached_property
    def _index(self) -> IdIndex:
        return IdIndex(self.ids)

    def subgraph(self, nodes: ArrayLike) -> Graph:
        """The subgraph induced by the nodes at these positions, or in this mask, with their ids."""
        kept = ascending(as_positions(nodes, self.node_count), self.node_count)
        if len(kept) == self.node_count:
            return self
        indptr, indices, weights = rows_among(self.rows, kept)
        attributes = {name: values[kept] for name, values in self.attributes.items()}
        kept_weights = None if self.weights is None else weights
        arrays = self.ids.take(kept), indptr, indices, kept_weights
        part = Graph(*arrays, attributes, self.given, trusted=True)
        part.origin = Origin(files=self.origin.files)
        return part

    def components(self) -> NodeArray:
        """Each node's connected component, numbered from 0."""
        return self._components.copy()

    @cached_property
    def _components(self) -> NodeArray:
        return component_labels(self.rows)

    def to_scipy(self) -> scipy.sparse.csr_array[np.float64]:
        """The adjacency matrix, in the order of ``ids``."""
        return exporting.to_scipy(self)

    def to_networkx(self) -> networkx.Graph[Hashable]:
        """A networkx graph on the user's ids, with any weights, directions and attributes.

        It is a multigraph if the user repeated an edge that has attributes.
        """
        return exporting.to_networkx(self)

    def to_igraph(self) -> igraph.Graph:
        """An igraph graph like ``to_networkx``'s. Its vertices are ``ids`` in order, as
        ``name``."""
        return exporting.to_igraph(self)

    def edge_index(self) -> IntArray:
        """A sorted 2 × m array of positions in ``ids``, as PyTorch Geometric takes it.

        It has each arc once, and an undirected edge once each way.
        """
        return exporting.edge_index(self)

    def edge_values(self, name: str = "weight") -> NDArray[Any]:
        """An edge attribute, aligned with ``edge_index()``. Repeats of an edge give the first's."""
        return exporting.edge_values(self, name)

    def fetch(self, nodes: NodeArray) -> None:
        pass

    def node(self, node_id: Hashable) -> int:
        return self._index.find_typed(node_id)

    def ids_of(self, nodes: NodeArray) -> IdArray:
        return self.ids.take(as_positions(nodes, self.node_count))

    def directed_degrees_of(self, nodes: NodeArray) -> IntArray:
        return self.directed_degrees[nodes]

    def random_nodes(self, count: int, rng: Generator) -> NodeArray:
        return rng.integers(self.node_count, size=count).astype(np.int32)

    def random_edges(self, count: int, rng: Generator) -> NodeArray:
        if self.edge_count == 0:
            raise InputError("The graph has no edges to follow or draw. Use the sampler 'node'.")
        edges = np.empty((count, 2), np.int32)
        edges_at(self.rows, rng.integers(len(self.indices), size=count), edges)
        return edges

    def whole(self) -> Graph:
        return self
