"""The graphs of networkx, igraph, NetworKit and scipy."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress
from operator import methodcaller
from typing import Any

import numpy as np

from netsample.data.arrays import IdArray, IntArray
from netsample.data.building import graph_from_nodes
from netsample.data.graph import Graph
from netsample.data.ids import MAX_NODES
from netsample.errors import InputError
from netsample.io import sides
from netsample.io.file_format import MaybeTwoMode
from netsample.io.objects.arrays import EdgeArray
from netsample.io.objects.library import Library
from netsample.io.symmetry import Symmetry


class Networkx(Library):
    """A networkx graph of any class, with its directions, attributes and edges' ``weight``."""

    def open(self, location: Any) -> Graph:
        if "Edge" in type(location).__name__ and not hasattr(location, "adjacency"):  # a view
            return EdgeArray(**self.model_dump()).open(list(location))
        if not hasattr(location, "adjacency"):
            raise InputError(f"A {type(location).__name__} is no graph. Give the graph itself.")
        ends, edges = _arcs(location, ids := list(location))
        nodes = [record for _, record in location.nodes(data=True)]
        return self.from_records(ids, nodes, ends, edges, location.is_directed())


def _arcs(graph: Any, ids: list[Hashable]) -> tuple[IntArray, list[Any]]:
    """The ends and records of ``graph.edges``, without its loop in Python."""
    lists = dict(graph.adjacency())
    nodes: Iterable[Any] = chain(lists, chain.from_iterable(lists.values()))
    if ids != list(range(len(ids))):
        nodes = map(dict(zip(ids, range(len(ids)), strict=True)).get, nodes)
    heads, others = np.split(np.fromiter(nodes, int), [len(lists)])
    ends = np.column_stack([np.repeat(heads, list(map(len, lists.values()))), others])
    once = (ends[:, 0] <= ends[:, 1]) | graph.is_directed()
    records = list(compress(_inner_values(lists.values()), once.tolist()))
    if graph.is_multigraph():
        return np.repeat(ends[once], list(map(len, records)), 0), list(_inner_values(records))
    return ends[once], records


def _inner_values(mappings: Iterable[Mapping[Any, Any]]) -> Iterator[Any]:
    return chain.from_iterable(map(methodcaller("values"), mappings))


class Igraph(Library):
    """An igraph graph. Its ids are the vertices' ``name``, if they have distinct ones."""

    def open(self, location: Any) -> Graph:
        attributes = {name: location.vs[name] for name in location.vs.attributes()}
        count = location.vcount()
        named = len(set(attributes.get("name", ())) - {None}) == count > 0
        ids = attributes.pop("name") if named else np.arange(count)
        ends = np.fromiter(chain.from_iterable(location.get_edgelist()), np.int64)
        edges, directed = location.es, location.is_directed()
        return self.from_columns(
            ids, attributes, ends, edges.attributes(), edges.__getitem__, directed
        )


class Networkit(Library):
    """A NetworKit graph, whose ids are its node numbers."""

    def open(self, location: Any) -> Graph:
        ids = np.fromiter(location.iterNodes(), np.int64)
        edges = np.fromiter(chain.from_iterable(location.iterEdgesWeights()), float).reshape(-1, 3)
        ends = np.searchsorted(ids, edges[:, :2])
        names = ["weight"] if location.isWeighted() else []
        return self.from_columns(ids, {}, ends, names, lambda _: edges[:, 2], location.isDirected())


class Scipy(MaybeTwoMode, Library):
    """A sparse matrix, whose ids are 0 to n - 1.

    It is directed unless it is symmetric or triangular, and a rectangular one is two-mode.
    """

    def open(self, location: Any) -> Graph:
        import scipy.sparse

        shape: Any = getattr(location, "shape", ())
        if len(shape) != 2 or location.dtype.kind not in "biuf":
            raise InputError("A matrix must have rows and columns of real numbers.")
        if max(shape) > MAX_NODES:
            raise InputError(
                f"The matrix has {max(shape):,} nodes, and the limit is {MAX_NODES:,}."
            )
        matrix = location.astype(float) if location.dtype == np.float16 else location
        entries = scipy.sparse.coo_array(matrix, copy=True)
        entries.eliminate_zeros()
        weights = None if self.weight == "none" or (entries.data == 1).all() else entries.data
        rows, columns, side, symmetry = entries.row, entries.col, None, Symmetry()
        ids: Sequence[Hashable] | IdArray = np.arange(shape[0])
        if sides.has_two_modes(shape, self.two_mode):
            ids, side = sides.side_by_side(range(shape[0]), range(shape[1]), sides.OF_MATRIX)
            columns = columns.astype(np.int64) + shape[0]
        else:
            symmetry.watch(rows, columns, weights)
        directed = self._keeps_directions(symmetry.shows_directions)
        return graph_from_nodes(
            ids, rows, columns, weights, side, mutual=self.mutual, directed=directed
        )
