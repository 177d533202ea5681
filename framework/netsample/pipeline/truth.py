"""From what ``--truth`` names to known communities."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from netsample.data.graph import Graph, Network
from netsample.data.node_set import NodeSet
from netsample.data.truth import LabelsInOrder, Truth
from netsample.data.values import as_texts
from netsample.errors import InputError
from netsample.io.joining.options import JoinOptions
from netsample.io.tables.communities import labelled, read_communities
from netsample.runtime.journal import note


def load_truth(given: str | Truth, network: NodeSet, read: Mapping[str, Any] | None) -> Truth:
    """A node attribute's values, or else a file's communities, checked against the graph."""
    graph = network.whole() if isinstance(network, Network) and "whole" in network.offers else None
    if isinstance(given, LabelsInOrder) and graph:
        truth = given.for_graph(graph)
    elif isinstance(given, Truth):
        truth = given
    elif graph and given in graph.attributes:
        truth = labelled(graph, np.arange(graph.node_count), as_texts(graph.attributes[given]))
    else:
        read = {**network.origin.options, **(read or {})}
        encoding, options = read.get("encoding"), JoinOptions.among(read)
        truth = read_communities(*_file_and_column(given, graph), graph, encoding, options)
    if graph:
        _check(truth, graph)
    return truth


def _file_and_column(given: str, graph: Graph | None) -> tuple[str, str | None]:
    path, _, column = given.rpartition(":")
    for location, name in (given, None), (path, column):
        # Unlike pathlib's, these never raise, whatever was typed.
        if os.path.exists(os.path.expanduser(location)):  # noqa: PTH110, PTH111
            return location, name
    names = ", ".join(graph.attributes) if graph else ""
    raise InputError(
        f"The truth {given!r} is neither a file nor a node attribute. "
        + (f"The attributes are: {names}." if names else "The nodes have none, so give a file.")
    )


def _check(truth: Truth, graph: Graph) -> None:
    count = len(set(truth.on(graph)[:, 0].tolist()))
    if count == 0:
        theirs, ours = (", ".join(map(repr, ids[:3].tolist())) for ids in (truth.ids, graph.ids))
        raise InputError(
            f"The truth labels no node of the graph. Its ids look like {theirs or 'nothing'}, "
            f"and the graph's like {ours}."
        )
    if strangers := len(set(truth.ids.tolist())) - count:
        note(f"Left out {strangers:,} nodes of the truth that are not in the graph.")
    if count < graph.node_count:
        note(f"The truth labels {count:,} of {graph.node_count:,} nodes. Only those are compared.")
