"""The starting subgraph: the required nodes, one of each class, and a piece of some components.

A *piece* is a connected set of members from one component. The search never splits a piece, changes
its size or loses a class, so all that is settled here.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

import netsample as ns
from netsample_plugins.common.labels import MISSING
from netsample_plugins.samplers.miniature.pool import Pool

SMALL_PIECE = 0.02, 0.25
"""The least and the most size of a small piece, as shares of the miniature's. A component whose
fair share is below a small piece either gets a small piece or is left out."""
NODES_PER_DEGREE = 12
"""Within those limits, a small piece has this many times the mean degree in nodes, so that its
nodes can have their usual degrees."""


class Start(NamedTuple):
    """The first members, a slot each, with those of one component side by side."""

    nodes: ns.NodeArray
    pieces: ns.IntArray
    """For each slot, the first slot of its component and the one past the last."""
    free: ns.IntArray
    """The slots whose members may be swapped."""


def first_members(
    pool: Pool, required: ns.BoolArray, codes: ns.NodeArray, size: int, rng: Generator
) -> Start:
    """``size`` nodes of the pool. ``codes`` has each node's class, by each attribute."""
    graph, components = pool.profile.graph, pool.profile.components
    # A search from a required node, or else from any in the largest component, gives the paths.
    shuffled, asked = rng.permutation(graph.node_count), np.flatnonzero(required)
    largest = shuffled[components[shuffled] == pool.shares.argmax()]
    order, parents = breadth_first(graph.rows, np.concatenate([asked, largest[:1], shuffled]))
    present = required.copy()
    _connect(present, [*asked.tolist(), *_one_of_each_class(codes, order)], parents, size)

    sizes = np.bincount(components)
    held = np.bincount(components[present], minlength=len(sizes))
    small = np.clip(NODES_PER_DEGREE * pool.original.degree.mean, *np.multiply(SMALL_PIECE, size))
    room = _allotted(sizes, pool.shares, held, components[asked], size, max(round(small), 2), rng)
    room -= held
    founders = np.flatnonzero((parents < 0) & ((held == 0) & (room > 0))[components])
    present[founders] = True
    room[components[founders]] -= 1
    _grow(graph.rows, components, room, present, rng)

    nodes = np.flatnonzero(present).astype(np.int32)
    nodes = nodes[np.argsort(components[nodes], kind="stable")]
    own = components[nodes]
    first, last = np.searchsorted(own, own), np.searchsorted(own, own, "right")
    free = np.flatnonzero((last - first < sizes[own]) & ~required[nodes])
    return Start(nodes, np.column_stack([first, last]), free)


def _one_of_each_class(codes: ns.NodeArray, order: ns.NodeArray) -> list[int]:
    """The first in ``order`` of each class, with the larger classes first."""
    found: list[tuple[int, int]] = []
    for column in codes.T:
        classes, places, counts = np.unique(column[order], return_index=True, return_counts=True)
        found += zip(-counts[classes != MISSING], order[places[classes != MISSING]], strict=True)
    return [node for _, node in sorted(found)]


def _connect(present: ns.BoolArray, nodes: list[int], parents: ns.NodeArray, size: int) -> None:
    """Add each node with its path towards the root, as long as there is room."""
    room, joined = size - np.count_nonzero(present), {-1}
    for node in nodes:
        path = []
        while node not in joined:
            path.append(node)
            node = parents[node]
        if (new := np.count_nonzero(~present[path])) <= room:
            present[path], room = True, room - new
            joined.update(path)


def _allotted(
    sizes: ns.IntArray,
    shares: ns.FloatArray,
    held: ns.IntArray,
    required: ns.NodeArray,
    size: int,
    small: int,
    rng: Generator,
) -> ns.IntArray:
    """How many members each component gets, of which it has ``held`` already.

    A large one gets its share. Others are drawn at random, whole or with ``small`` members.
    """
    fair = shares * size
    pieces = np.minimum(sizes, np.maximum(fair.round(), small)).astype(np.int64)
    # Components get members in this order: those with required nodes, the largest, the other large
    # ones, and then the small ones at random, with a chance that follows their fair share.
    turns = rng.random(len(sizes)) * pieces / np.maximum(fair, 1e-12)
    turns[fair >= small], turns[shares.argmax()], turns[required] = -1, -2, -3
    order, allotted = np.argsort(turns), held.copy()
    due = (fair > 0) | (turns < 0)
    for limits in pieces * due, sizes:  # the second pass hands out what is left over
        wanted = np.maximum(limits - allotted, 0)[order]
        given = np.minimum(np.cumsum(wanted), size - allotted.sum())
        allotted[order] += np.diff(given, prepend=0)
    return allotted


@ns.kernel
def breadth_first(rows: ns.Rows, roots: ns.IntArray) -> tuple[ns.NodeArray, ns.NodeArray]:
    """Search from each unvisited root in turn. Returns the order of visits, and parents or -1."""
    order, parents = np.empty(len(rows.starts), np.int32), np.full(len(rows.starts), -2, np.int32)
    head = tail = 0
    for root in roots:
        if parents[root] == -2:
            parents[root], order[tail], tail = -1, root, tail + 1
        while head < tail:
            node, head = order[head], head + 1
            for position in range(rows.starts[node], rows.stops[node]):
                other = rows.indices[position]
                if parents[other] == -2:
                    parents[other], order[tail], tail = node, other, tail + 1
    return order, parents


@ns.kernel
def _grow(
    rows: ns.Rows, components: ns.NodeArray, room: ns.IntArray,
    present: ns.BoolArray, rng: Generator,
) -> None:  # fmt: skip
    """Add neighbours of members, half the time of the newest, until no component has room."""
    active = [node for node in range(len(present)) if present[node]]
    while active:
        index = len(active) - 1 if rng.random() < 0.5 else int(rng.random() * len(active))
        node = active[index]
        degree = rows.degree(node) if room[components[node]] else 0
        offset = int(rng.random() * degree)
        for rank in range(degree):
            other = rows.neighbor(node, (offset + rank) % degree)
            if not present[other]:
                present[other] = True
                room[components[other]] -= 1
                active.append(other)
                break
        else:
            active[index] = active[-1]
            active.pop()
