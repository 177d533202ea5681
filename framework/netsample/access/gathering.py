"""From what a probe has read to a graph on the user's ids."""

import numpy as np

from netsample.access.probe import Probe
from netsample.data.arrays import NodeArray
from netsample.data.building import graph_from_positions
from netsample.data.graph import Graph, Network
from netsample.data.ids import sorted_ids
from netsample.data.subgraphs import ascending


def seen_graph(probe: Probe) -> Graph:
    """The queried nodes, their neighbours, and every edge that a query showed."""
    seen = probe.seen()
    ids, position = sorted_ids(probe.network.ids_of(seen.nodes))
    rows = seen.rows
    sources = np.repeat(position[seen.queried], rows.degrees(seen.queried))
    weights = rows.weights if len(rows.weights) else None
    return graph_from_positions(ids, sources, position[rows.indices], weights)


def kept_graph(probe: Probe, pairs: NodeArray) -> Graph:
    """The queried nodes, and the edges between these pairs of them, with their weights."""
    rows = probe.network.rows
    nodes = ascending(probe.log, len(rows.starts))
    position = np.empty(len(rows.starts), np.int32)
    ids, position[nodes] = sorted_ids(probe.network.ids_of(nodes))
    graph = graph_from_positions(ids, *position.take(pairs.T))
    if len(rows.weights) == 0:
        return graph
    seen = seen_graph(probe)
    matrix = seen.subgraph(seen.find(ids)).to_scipy().multiply(graph.to_scipy()).tocsr()
    matrix.sort_indices()
    return Graph(ids, matrix.indptr, matrix.indices, matrix.data, trusted=True)


def part_of(graph: Graph, network: Network, nodes: NodeArray) -> Graph:
    """The subgraph of what was gathered from ``network``, on those of these handles that it has."""
    ids = network.ids_of(ascending(nodes, len(network.rows.starts)))
    if np.array_equal(ids, graph.ids):
        return graph
    positions = graph.find(ids)
    return graph.subgraph(positions[positions >= 0])
