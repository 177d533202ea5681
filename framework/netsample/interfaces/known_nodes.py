"""The nodes that a run knows of, and what it knows of their degrees."""

from typing import Literal, NamedTuple

import numpy as np

from netsample.access.remote import Remote
from netsample.data.arrays import BoolArray, IntArray, NodeArray
from netsample.data.graph import Graph
from netsample.data.hidden_edges import hidden_edges
from netsample.inference.sample import Sample
from netsample.interfaces.evaluation import Evaluation


class KnownNodes(NamedTuple):
    """The nodes of ``graph``, their degrees in the network, and which of those were read."""

    graph: Graph
    degrees: IntArray
    read: BoolArray


def known_nodes(run: Evaluation) -> KnownNodes:
    """Every node, if the run could read them all. Otherwise those that the sample saw."""
    sample = run.sample
    if (whole := _whole(run)) is not None:
        return KnownNodes(whole, whole.degrees, np.ones(whole.node_count, bool))
    if thinning := sample.thinning:
        degrees = np.rint(thinning.graph.degrees / thinning.chance).astype(np.int64)
        return KnownNodes(thinning.graph, degrees, np.zeros(len(degrees), bool))
    graph, network, handles = sample.seen, sample.probe.network, sample.probe.seen().nodes
    places = graph.find(network.ids_of(handles))
    listed = network.rows.degrees(handles) > 0  # a hidden list tells nothing
    queried = places[sample.probe.are_queried(handles) & listed]
    degrees = graph.degrees + np.rint(hidden_edges(graph, queried)).astype(np.int64)
    if network.node_count:
        degrees = np.minimum(degrees, network.node_count - 1)

    probe = run.last_probe
    was_read = (probe.are_queried(handles) & listed) | ("degrees" in probe.access)
    degrees[places[was_read]] = network.degrees_of(handles[was_read])
    read = np.zeros(graph.node_count, bool)
    read[places[was_read]] = True
    return KnownNodes(graph, degrees, read)


def known_counts(run: Evaluation, kind: Literal["degree", "followers"]) -> IntArray:
    """For each node of the reconstruction, its count in the network as far as the run knows it.

    A degree that was not read is estimated, and followers that were not read are -1.
    """
    if kind == "followers" and (thinning := run.sample.thinning):
        return np.rint(thinning.shown("in-degree") / thinning.chance).astype(np.int64)
    if kind == "followers":
        read_followers(run)
        return known_followers(run, run.reconstruction)
    graph, degrees, _ = known_nodes(run)
    return np.append(degrees, 0)[graph.find(run.reconstruction.ids)]


def _whole(run: Evaluation) -> Graph | None:
    if run.original and (run.refined or "whole" in run.sample.probe.access):
        return run.original.graph
    edges = run.sample.trace.edges
    if isinstance(edges, Graph) and edges.edge_count == run.sample.source.edge_count:
        return edges
    return None


def read_followers(run: Evaluation) -> None:
    """Ask a remote source for the in-degrees that are to rank the top nodes."""
    if run.has_reconstruction and isinstance(run.sample.source, Remote):
        run.sample.source.values_of("in-degree", _with_followers(run.sample))


def known_followers(run: Evaluation, graph: Graph) -> IntArray:
    """The in-degree of each node of ``graph``, or -1 where the run did not learn it."""
    network, followers = run.sample.probe.network, np.full(graph.node_count, -1)
    if not len(handles := _with_followers(run.sample)):
        return followers
    if graph is _whole(run):
        return graph.directed_degrees[:, 0]
    if isinstance(network, Remote):
        counts = network.known_values("in-degree", handles).astype(float)
    else:
        counts = run.sample.attributes.values("in-degree", handles)
    places = graph.find(network.ids_of(handles))
    followers[places[places >= 0]] = np.nan_to_num(counts, nan=-1)[places >= 0]
    return followers


def _with_followers(sample: Sample) -> NodeArray:
    """The nodes whose in-degrees cost no further query."""
    probe = sample.probe
    if not probe.network.directed or probe.network.out_links_only:
        return probe.log[:0]
    if sample.is_given:  # a crawl's file has only the arcs that leave its queried nodes
        return probe.log[:0]
    listed = "degrees" in probe.access and sample.attributes.is_free("in-degree")
    return probe.seen().nodes if listed else probe.log
