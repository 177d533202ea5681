"""A graph as another library's object."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from netsample.data.adjacency import Adjacency
from netsample.data.arrays import IntArray
from netsample.data.attributes import is_gap
from netsample.data.checking import require_sound
from netsample.data.edge_list import EdgeList
from netsample.errors import unknown
from netsample.runtime.extras import needs_extra

if TYPE_CHECKING:
    import igraph
    import networkx
    import scipy.sparse


def to_scipy(graph: Adjacency) -> scipy.sparse.csr_array[np.float64]:
    import scipy.sparse

    require_sound(graph)
    data = np.ones(len(graph.indices)) if graph.weights is None else graph.weights
    shape = graph.node_count, graph.node_count
    return scipy.sparse.csr_array((data, graph.indices, graph.indptr), shape=shape, copy=True)


def to_networkx(graph: Adjacency, edges: EdgeList) -> networkx.Graph[Hashable]:
    import networkx

    (edges, repeats), ids = _exported(edges), graph.ids.tolist()
    kinds: list[list[Any]] = [
        [networkx.Graph, networkx.DiGraph],
        [networkx.MultiGraph, networkx.MultiDiGraph],
    ]
    made: networkx.Graph[Hashable] = kinds[repeats][edges.directed]()
    made.add_nodes_from(ids)
    for name, values in graph.attributes.items():
        pairs = zip(ids, values.tolist(), strict=True)
        known = {node: value for node, value in pairs if not is_gap(value)}
        networkx.set_node_attributes(made, known, name)
    parts = [graph.ids[edges.sources].tolist(), graph.ids[edges.targets].tolist()]
    if columns := _columns(edges):
        rows = (zip(columns, row, strict=True) for row in zip(*columns.values(), strict=True))
        parts.append([{name: value for name, value in row if value is not None} for row in rows])
    made.add_edges_from(zip(*parts, strict=True))
    return made


def to_igraph(graph: Adjacency, edges: EdgeList) -> igraph.Graph:
    with needs_extra("igraph"):
        import igraph

    edges, _ = _exported(edges)
    values = {name: each.tolist() for name, each in graph.attributes.items()}
    if "name" in values:
        values["name_attribute"] = values["name"]
    return igraph.Graph(
        n=graph.node_count,
        edges=np.column_stack([edges.sources, edges.targets]).tolist(),
        directed=edges.directed,
        vertex_attrs=values | {"name": graph.ids.tolist()},
        edge_attrs=_columns(edges),
    )


def edge_index(edges: EdgeList) -> IntArray:
    keys = np.unique(_arc_keys(edges))
    return np.stack([keys >> 32, keys & 0xFFFFFFFF])


def edge_values(graph: Adjacency, edges: EdgeList, name: str) -> NDArray[Any]:
    keys = _arc_keys(edges)
    _, firsts, arcs = np.unique(keys, return_index=True, return_inverse=True)
    if name == "weight":
        if graph.weights is None:
            return np.ones(len(firsts))
        # Without directions, the rows a-b and b-a are one edge, whose weight is not their sum.
        return np.bincount(arcs, edges.weights) if edges.directed else graph.weights.copy()
    if edges.attributes is None or name not in edges.attributes.columns:
        raise unknown("edge attribute", name, {"weight", *_columns(edges)})
    return edges.attributes[name].to_numpy()[firsts % max(len(edges), 1)]


def _arc_keys(edges: EdgeList) -> IntArray:
    """A number for each row that sorts by its ends. Undirected rows then come again, reversed."""
    sources, targets = np.array([edges.sources, edges.targets], np.int64)
    forward = sources << 32 | targets
    return forward if edges.directed else np.append(forward, targets << 32 | sources)


def _exported(edges: EdgeList) -> tuple[EdgeList, bool]:
    """The edges, and whether some repeat. Repeats are merged unless they have attributes."""
    repeats = edges.has_repeats()
    return (edges.summed(), False) if repeats and edges.attributes is None else (edges, repeats)


def _columns(edges: EdgeList) -> dict[str, list[Any]]:
    columns = {} if edges.attributes is None else edges.attributes.to_dict(as_series=False)
    return columns if edges.weights is None else columns | {"weight": edges.weights.tolist()}
