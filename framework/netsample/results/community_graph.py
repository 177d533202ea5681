"""The graph of communities, as a file that Gephi opens."""

from pathlib import Path

import networkx as nx
import numpy as np

from netsample.data.arrays import FloatArray, IntArray
from netsample.data.ranking import highest
from netsample.data.rows import Rows
from netsample.results.highlights import Highlights
from netsample.runtime.compiler import kernel
from netsample.runtime.terminal import text

MOST_COMMUNITIES = 500
SMALLEST_DOT, LARGEST_DOT = 2, 50


def write_community_graph(found: Highlights, path: Path) -> None:
    """A node for each of the largest communities, and the weight of the edges between them.

    The edges are the full graph's if the communities were refined, and otherwise the sample's.
    """
    run, partition = found.run, found.partition
    assert partition is not None
    graph = run.original.graph if run.refined and run.original else run.reconstruction
    largest = highest(found.sizes, MOST_COMMUNITIES)
    places = np.full(partition.count, len(largest))  # all the others share a spare last place
    places[largest] = np.arange(len(largest))
    weights = np.zeros((len(largest) + 1, len(largest) + 1))
    _add_edges(graph.rows, places[partition.labels], weights)

    made: nx.Graph[int] = nx.Graph()
    members, hubs = partition.sizes, found.top_hubs
    for place, community in enumerate(largest.tolist()):
        share = float(found.sizes[community])
        dot = max(LARGEST_DOT * (share / found.sizes[largest[0]]) ** 0.5, SMALLEST_DOT)
        made.add_node(
            community,
            label=text(hubs.get(community, community)).plain,
            share=share,
            nodes=int(members[community]),
            inside=float(weights[place, place] / 2),
            viz={"size": float(dot)},
        )
    for first, second in np.argwhere(np.triu(weights[:-1, :-1], 1)).tolist():
        made.add_edge(
            int(largest[first]), int(largest[second]), weight=float(weights[first, second])
        )
    nx.write_gexf(made, path)


@kernel(borrow=True)
def _add_edges(rows: Rows, places: IntArray, weights: FloatArray) -> None:
    for node, place in enumerate(places):
        for position in range(rows.starts[node], rows.stops[node]):
            weights[place, places[rows.indices[position]]] += rows.weight(position)
