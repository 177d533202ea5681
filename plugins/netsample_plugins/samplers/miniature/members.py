"""The subgraph that the search is changing. Each member sits in one of a fixed number of slots."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import netsample as ns
from netsample_plugins.common.distances import LANES

HUB = 1 << 32
"""The mark of the member with the longest list. It counts in the high bits of a sum of marks."""


class Members(NamedTuple):
    """The current subgraph. The first four fields are indexed by pool node, and the rest by
    slot."""

    pool: ns.Rows
    present: ns.BoolArray
    links: ns.NodeArray
    """The slots of each node's neighbours that are members, stored at ``pool.starts[node]``."""
    link_counts: ns.NodeArray

    nodes: ns.IntArray
    starts: ns.IntArray
    degrees: ns.NodeArray
    triangles: ns.IntArray
    cores: ns.NodeArray
    level: ns.NodeArray
    """How many neighbours have a core number at least as high."""
    higher: ns.NodeArray
    """How many have a higher one."""
    around: ns.IntArray
    """The sum of the neighbours' degrees."""
    depths: NDArray[np.uint8]
    """Each member's distances from a few source members, which are a sample of all distances."""
    ranks: ns.FloatArray
    """An order in which every member comes after one of its neighbours, except the first of each
    component. It shows cheaply whether a member can leave without disconnecting others."""
    marks: ns.IntArray
    """Scratch space, which is all zeros between calls."""

    @property
    def rows(self) -> ns.Rows:
        """The subgraph's own lists, by slot."""
        starts, stops = ns.kit.frozen(self.starts.copy()), ns.kit.frozen(self.starts + self.degrees)
        return ns.Rows(starts, stops, ns.kit.frozen(self.links.view()), ns.kit.frozen(np.empty(0)))


def members_of(pool: ns.Graph, nodes: ns.NodeArray) -> Members:
    """The subgraph on these nodes, one to a slot, with their degrees and triangles counted."""
    size = len(nodes)
    seated, starts, triangles, around, marks = np.zeros((5, size), np.int64)
    degrees, cores, level, higher = np.zeros((4, size), np.int32)
    members = Members(
        pool.rows, np.zeros(pool.node_count, bool), np.zeros(len(pool.indices), np.int32),
        np.zeros(pool.node_count, np.int32), seated, starts, degrees, triangles, cores,
        level, higher, around, np.zeros((size, LANES), np.uint8), np.zeros(size), marks,
    )  # fmt: skip
    _seat_all(members, nodes, np.zeros(size, np.int64))
    return members


@ns.kernel_helper
def linked_to(members: Members, node: int) -> ns.NodeArray:
    """The slots of the neighbours of any node of the pool."""
    start = members.pool.starts[node]
    return members.links[start : start + members.link_counts[node]]


@ns.kernel_helper
def beside(members: Members, slot: int) -> ns.NodeArray:
    """The slots of a member's neighbours."""
    start = members.starts[slot]
    return members.links[start : start + members.degrees[slot]]


@ns.kernel_helper
def seat(members: Members, node: int, slot: int) -> None:
    """Put a node in an empty slot."""
    members.present[node], members.nodes[slot] = True, node
    members.starts[slot] = members.pool.starts[node]
    members.degrees[slot] = members.link_counts[node]
    for other in members.pool.neighbors(node):
        members.links[members.pool.starts[other] + members.link_counts[other]] = slot
        members.link_counts[other] += 1
    for neighbor in linked_to(members, node):
        members.degrees[neighbor] += 1


@ns.kernel_helper
def unseat(members: Members, node: int, slot: int) -> None:
    """Empty a node's slot."""
    members.present[node] = False
    for other in members.pool.neighbors(node):
        members.link_counts[other] -= 1
        last = place = members.pool.starts[other] + members.link_counts[other]
        while members.links[place] != slot:
            place -= 1
        members.links[place] = members.links[last]
    for neighbor in linked_to(members, node):
        members.degrees[neighbor] -= 1


@ns.kernel_helper
def look_around(members: Members, slot: int) -> None:
    """Bring a member's ``level``, ``higher`` and ``around`` up to date."""
    core, level, higher, around = members.cores[slot], 0, 0, 0
    for neighbor in beside(members, slot):
        level += members.cores[np.uint32(neighbor)] >= core
        higher += members.cores[np.uint32(neighbor)] > core
        around += members.degrees[np.uint32(neighbor)]
    members.level[slot], members.higher[slot], members.around[slot] = level, higher, around


@ns.kernel_helper
def edges_among(members: Members, slots: ns.NodeArray, shared: ns.IntArray) -> int:
    """Count the edges among some members, and write in ``shared`` how many each one has."""
    if len(slots) == 0:
        return 0
    hub = 0
    for index, slot in enumerate(slots):
        members.marks[slot] = 1
        hub = index if members.degrees[slot] > members.degrees[slots[hub]] else hub
    # The longest list is not read: its owner's edges show in the other lists.
    members.marks[slots[hub]], shared[hub], ends = HUB + 1, 0, 0
    for index, slot in enumerate(slots):
        if index != hub:
            found = 0
            for neighbor in beside(members, slot):
                found += members.marks[np.uint32(neighbor)]
            shared[index] = found % HUB
            shared[hub] += found // HUB
            ends += shared[index]
    for slot in slots:
        members.marks[slot] = 0
    return int(ends + shared[hub]) // 2


@ns.kernel_helper
def can_leave(members: Members, slot: int) -> bool:
    """Whether the ranks prove that a member's component stays connected without it."""
    ranks, follows = members.ranks, False
    for neighbor in beside(members, slot):
        follows |= ranks[neighbor] < ranks[slot]
        if ranks[neighbor] > ranks[slot]:
            for other in beside(members, neighbor):
                if other != slot and ranks[other] < ranks[neighbor]:
                    break
            else:
                return False
    return follows


@ns.kernel
def _seat_all(members: Members, nodes: ns.NodeArray, shared: ns.IntArray) -> None:
    for slot, node in enumerate(nodes):
        seat(members, node, slot)
    for slot in range(len(nodes)):
        members.triangles[slot] = edges_among(members, beside(members, slot), shared)
