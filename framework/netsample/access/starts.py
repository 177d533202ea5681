"""Where a crawl begins, if the user names no start."""

import numpy as np
from numpy.random import Generator

from netsample.data.graph import Network

CANDIDATES, ROOMY = 16, 200
"""A random start is the first of ``CANDIDATES`` nodes whose component has ``ROOMY`` nodes or
more."""


def random_start(network: Network, rng: Generator) -> int:
    """An end of a uniform edge. As in a real crawl, one in a tiny component is avoided."""
    nodes: list[int] = network.random_edges(CANDIDATES, rng)[:, 0].tolist()
    at_hand = "whole" in network.offers or network.at_hand
    return next((node for node in nodes if at_hand and _reaches(network, node, ROOMY)), nodes[0])


def _reaches(network: Network, start: int, enough: int) -> bool:
    found, waiting = {start}, [start]
    while waiting and len(found) < enough:
        network.fetch(np.array(waiting[-1:], np.int32))
        new = set(network.rows.neighbors(waiting.pop())[:enough].tolist()) - found
        found |= new
        waiting += new
    return len(found) >= enough
