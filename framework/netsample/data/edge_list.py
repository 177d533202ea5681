"""The user's own edges: one for each row of the input, with its direction and attributes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from netsample.data.adjacency import Adjacency
from netsample.data.arrays import BoolArray, FloatArray, IdArray, IntArray, NodeArray, frozen
from netsample.data.rows import Arcs, Rows

if TYPE_CHECKING:
    import polars

OWN_COLUMNS = "source", "target", "weight"


class GivenEdges(Protocol):
    """The user's edges, in memory or in a store. A graph shares them with all of its parts."""

    @property
    def directed(self) -> bool: ...
    def within(self, graph: Adjacency) -> EdgeList: ...


@dataclass(frozen=True, eq=False)
class EdgeList:
    """Edges as the user gave them, with their directions and attributes: see ``Graph.edge_list``.

    Edge ``e`` leads from ``ids[sources[e]]`` to ``ids[targets[e]]``. Edges may repeat.
    """

    ids: IdArray
    sources: NodeArray
    targets: NodeArray
    weights: FloatArray | None = None
    attributes: polars.DataFrame | None = None
    """The edges' other columns, with a row for each edge."""
    directed: bool = False

    def __len__(self) -> int:
        return len(self.sources)

    def within(self, graph: Adjacency) -> EdgeList:
        """The rows behind a graph's edges, in the user's order. Merging them gives that graph.

        So weights are scaled where the graph has changed them, and an edge that the graph has
        added gets a row without attributes: one each way, if edges are directed.
        """
        sources, targets = self.sources, self.targets
        if graph.ids is not self.ids:
            positions = graph.find(self.ids)
            sources, targets = positions[sources], positions[targets]
        usable = (sources >= 0) & (targets >= 0)
        rows = np.flatnonzero(usable if self.weights is None else usable & (self.weights > 0))
        places = graph.find_edges(sources[rows], targets[rows])
        rows, forward = rows[places >= 0], places[places >= 0]
        weights = None if self.weights is None else self.weights[rows]
        attributes = None if self.attributes is None else _writable(self.attributes[rows])
        kept = EdgeList(graph.ids, sources[rows], targets[rows], weights, attributes, self.directed)
        backward = graph.find_edges(kept.targets, kept.sources)
        return kept._weighted_as(graph, forward, backward)._completed(graph, forward, backward)

    def are_in(self, graph: Adjacency) -> BoolArray:
        """Whether ``graph`` has each of these edges, by their ids and either way round."""
        positions = graph.find(self.ids)
        sources, targets = positions[self.sources], positions[self.targets]
        shared = (sources >= 0) & (targets >= 0)
        shared[shared] = graph.has_edges(sources[shared], targets[shared])
        return shared

    def has_repeats(self) -> bool:
        """Whether an arc, or without directions an edge, is given more than once."""
        ends = np.array([self.sources, self.targets], np.int64)
        first, second = ends if self.directed else np.sort(ends, axis=0)
        return not np.diff(np.sort(first << 32 | second)).all()

    def summed(self) -> EdgeList:
        """Each arc once, in order, with its repeats' weights added and without attributes."""
        keys, places = np.unique(
            self.sources.astype(np.int64) << 32 | self.targets, return_inverse=True
        )
        weights = None if self.weights is None else np.bincount(places, self.weights).astype(float)
        ends = (keys >> 32).astype(np.int32), keys.astype(np.int32)
        return EdgeList(self.ids, *ends, weights, directed=self.directed)

    def arcs(self) -> Arcs:
        """The lists of each node's targets, and of its sources."""
        from scipy import sparse

        weights = np.ones(len(self), bool) if self.weights is None else self.weights
        matrix = sparse.csr_array((weights, (self.sources, self.targets)), (len(self.ids),) * 2)

        def rows(lists: Any) -> Rows:
            bounds, indices = lists.indptr.astype(np.int64), lists.indices.astype(np.int32)
            values = np.empty(0) if self.weights is None else lists.data.astype(float)
            return Rows(frozen(bounds[:-1]), frozen(bounds[1:]), frozen(indices), frozen(values))

        return Arcs(rows(matrix), rows(matrix.tocsc()))

    def _weighted_as(self, graph: Adjacency, forward: IntArray, backward: IntArray) -> EdgeList:
        if graph.weights is None:
            return replace(self, weights=None)
        given = np.ones(len(self)) if self.weights is None else self.weights
        sums = np.bincount(forward, given, len(graph.indices))
        scale = graph.weights[forward] / np.maximum(sums[forward], sums[backward])
        return replace(self, weights=np.where(abs(scale - 1) < 1e-12, given, given * scale))

    def _completed(self, graph: Adjacency, forward: IntArray, backward: IntArray) -> EdgeList:
        lacking = np.ones(len(graph.indices), bool)
        lacking[forward] = lacking[backward] = False
        if not len(places := np.flatnonzero(lacking)):
            return self
        owners = (np.searchsorted(graph.indptr, places, "right") - 1).astype(np.int32)
        once = self.directed | (owners < graph.indices[places])
        owners, places = owners[once], places[once]
        weights, attributes = self.weights, self.attributes
        if weights is not None:
            weights = np.concatenate([weights, graph.rows.weights[places]])
        if attributes is not None:
            attributes = attributes.vstack(attributes.clear(len(places)))
        ends = np.append(self.sources, owners), np.append(self.targets, graph.indices[places])
        return EdgeList(self.ids, *ends, weights, attributes, self.directed)


def attribute_frame(columns: Mapping[str, Sequence[Any]]) -> polars.DataFrame | None:
    """Edge attributes from Python values, with ``None`` for gaps. Mixed kinds become text."""
    if not columns:
        return None
    import polars

    return polars.DataFrame({name: _series(values) for name, values in columns.items()})


def _series(values: Sequence[Any]) -> polars.Series:
    import polars

    kinds = set(map(type, values)) - {type(None)}
    if any(issubclass(kind, np.generic) for kind in kinds):
        return _series([each.item() if isinstance(each, np.generic) else each for each in values])
    if kinds == {int, float}:
        return polars.Series(values, dtype=polars.Float64)
    if len(kinds) == 1 and kinds <= {bool, float, str, date, datetime}:
        return polars.Series(values)
    if kinds == {int} and all(each is None or abs(each) < 2**63 for each in values):
        return polars.Series(values)
    texts = [None if each is None else str(each) for each in values]
    return polars.Series(texts, dtype=polars.String)


def _writable(attributes: polars.DataFrame) -> polars.DataFrame:
    """With types that every format holds, and no name that the ends or the weights have."""
    import polars

    plain = polars.String, polars.Boolean, polars.Date, polars.Datetime, polars.Time
    attributes = attributes.with_columns(
        _series(column.to_list()).alias(column.name)
        for column in attributes
        if not (column.dtype.is_numeric() or column.dtype in plain)
    )
    for name in attributes.columns:
        if name.lower() in OWN_COLUMNS:
            free = f"{name}_attribute"
            while free in attributes.columns:
                free += "_"
            attributes = attributes.rename({name: free})
    return attributes
