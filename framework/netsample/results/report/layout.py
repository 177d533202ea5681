"""Where to draw a graph's nodes: a disc for each community, with its hubs in the middle."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from netsample.data.arrays import FloatArray, IntArray, unrolled
from netsample.data.graph import Graph
from netsample.data.partition import Partition

MOST_COMMUNITIES, MOST_NODES = 24, 2500
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)
Points = NDArray[np.complex128]


@dataclass(frozen=True)
class Layout:
    graph: Graph
    """The part that is drawn: a random choice of the largest communities' nodes."""
    discs: IntArray
    """Each node's community, counted from the largest."""
    points: Points


def layout(graph: Graph, partition: Partition) -> Layout:
    """``partition`` is of ``graph``'s nodes. The same input gives the same picture."""
    ranks = partition.by_size().labels
    nodes = np.flatnonzero(ranks < MOST_COMMUNITIES)
    if len(nodes) > MOST_NODES:
        nodes = np.sort(np.random.default_rng(0).choice(nodes, MOST_NODES, replace=False))
    part, discs = graph.subgraph(nodes.astype(np.int32)), ranks[nodes]
    sizes = np.bincount(discs)
    sources, targets, _ = part.edges()
    links = np.zeros((len(sizes), len(sizes)))
    np.add.at(links, (discs[sources], discs[targets]), 1)
    order = np.lexsort((-graph.degrees[nodes], discs))
    places = np.empty(len(nodes), np.int64)
    places[order] = unrolled(sizes)[1]
    centres = _packed(np.sqrt(sizes) + 0.6 + 0.02 * np.sqrt(len(nodes)), links + links.T)
    return Layout(part, discs, centres[discs] + _sunflower(places))


def _sunflower(places: IntArray) -> Points:
    """Evenly spread points, of which the first ``n`` fill a disc of radius ``√n``."""
    return np.asarray(np.sqrt(places + 0.3) * np.exp(1j * GOLDEN_ANGLE * places))


def _packed(radii: FloatArray, links: FloatArray) -> Points:
    """Discs that do not overlap, each near the middle and near those it has most links to."""
    spots = _sunflower(np.arange(20_000))
    spots *= 3 * np.linalg.norm(radii) / np.abs(spots[-1])
    centres = np.zeros(len(radii), complex)
    for disc in range(1, len(radii)):
        distances = np.abs(spots[:, None] - centres[:disc])
        middle = np.average(centres[:disc], weights=radii[:disc] ** 2)
        pull = links[disc, :disc] / max(links[disc, :disc].sum(), 1)
        costs = np.abs(spots - middle) + 0.3 * distances @ pull
        overlaps = (distances < radii[:disc] + radii[disc]).any(axis=1)
        centres[disc] = spots[np.argmin(np.where(overlaps, np.inf, costs))]
    return centres
