"""Where a crawl begins."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.random import Generator

from netsample.data.arrays import NodeArray
from netsample.data.network import Network
from netsample.errors import InputError

if TYPE_CHECKING:
    from netsample.access.probe import Probe

CANDIDATES, ROOMY = 16, 200
"""A random start is the first of ``CANDIDATES`` nodes whose component has ``ROOMY`` nodes or
more."""


def named_starts(probe: Probe) -> NodeArray:
    nodes = np.array([probe.network.node(start) for start in probe.start_ids], np.int32)
    nodes = nodes[: probe.query_many(nodes)]
    for start, degree in zip(probe.start_ids, probe.degrees(nodes), strict=False):
        if degree == 0:
            raise InputError(f"The start node {start!r} has no neighbours. Choose another.")
    return nodes


def random_start(probe: Probe, rng: Generator) -> NodeArray:
    # Even under --access crawl the start may be drawn, so this checks what the network offers.
    network = probe.network
    if "edges" in network.offers:
        nodes = network.random_edges(CANDIDATES, rng)[:, 0]
        # Whoever starts a real crawl would avoid a tiny component.
        at_hand = "whole" in network.offers or network.at_hand
        roomy = (node for node in nodes.tolist() if at_hand and _reaches(network, node, ROOMY))
        nodes = np.array([next(roomy, nodes[0])], np.int32)
        return nodes[: probe.query_many(nodes)]
    for _ in range(min(probe.remaining, 1000) if "nodes" in network.offers else 0):
        if probe.degrees(nodes := network.random_nodes(1, rng))[0]:
            return nodes
    raise InputError("Found no node with neighbours to begin from. Name one with --start.")


def _reaches(network: Network, start: int, enough: int) -> bool:
    found, waiting = {start}, [start]
    while waiting and len(found) < enough:
        network.fetch(np.array(waiting[-1:], np.int32))
        new = set(network.rows.neighbors(waiting.pop())[:enough].tolist()) - found
        found |= new
        waiting += new
    return len(found) >= enough


def scattered(probe: Probe, count: int, rng: Generator) -> NodeArray:
    starts = np.empty(0, np.int32)
    for _ in range(100):
        nodes = probe.random_nodes(count - len(starts), rng)
        nodes = nodes[: probe.query_many(nodes)]
        starts = np.concatenate([starts, nodes[probe.degrees(nodes) > 0]])
        if len(starts) == count or probe.remaining == 0:
            break
    if len(starts) == 0 and len(starts := probe.starts(rng)) == 0:
        raise InputError("The budget ended before a node with neighbours was met. Raise it.")
    return starts
