"""What the lists read so far show of each node, kept up to date a query at a time.

A node's *parents* are the queried nodes that listed it. They are numbered in the order of the
queries. Each entry of their lists points to the previous entry for the same node, so a node's
parents form a linked list.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import netsample as ns


def _record(fields: list[tuple[str, type]]) -> np.dtype[Any]:
    """A type whose fields are attributes, both in a kernel and with ``NUMBA_DISABLE_JIT``."""
    return np.dtype((np.record, fields))


NODE = _record(
    [
        ("parent_count", np.int32),
        ("parent", np.int32),  # its latest parent
        ("entry", np.uint32),  # its position in that parent's list, as an index into rows.indices
        ("unlinked", np.int32),  # parents not adjacent to the previous one, so a clique counts once
        ("query", np.int32),  # the number of its own query, plus one; 0 until it is queried
        ("batch", np.int32),  # the last batch in which it was a candidate
        ("degree", np.float32),  # known only with `degrees` access
    ]
)
PARENT = _record(
    [
        ("degree", np.int32),
        ("novelty", np.float32),  # the share of its list that was new
        ("chosen", np.int32),  # 1 if it was chosen by its score, 0 if at random
        ("reward", np.float32),
        ("unqueried", np.int32),  # its neighbours that are not queried yet
        ("exclusive", np.int32),  # those of them that have no other parent
        ("tried", np.int32),  # its neighbours that were chosen by their scores
        ("rewards", np.float32),  # the sum of their rewards
        ("adjacent", np.int32),  # the latest queried node that listed it
    ]
)
LINK = _record([("parent", np.int32), ("entry", np.uint32)])
AHEAD = 16


class Evidence(NamedTuple):
    """A record for each seen node, each queried node, and each entry of their lists."""

    nodes: NDArray[Any]
    parents: NDArray[Any]
    links: NDArray[Any]

    @classmethod
    def empty(cls) -> "Evidence":
        return cls(np.zeros(0, NODE), np.zeros(0, PARENT), np.zeros(0, LINK))

    def fitted(self, seen: ns.Seen) -> "Evidence":
        sizes = len(seen.nodes), len(seen.queried), len(seen.rows.indices)
        return Evidence(
            *(ns.kit.grown(table, size) for table, size in zip(self, sizes, strict=True))
        )


class Gains(NamedTuple):
    """What each of some queries found."""

    degrees: ns.FloatArray
    new_edges: ns.FloatArray
    new_nodes: ns.FloatArray


@ns.kernel(borrow=True)
def read_lists(
    rows: ns.Rows, queried: ns.NodeArray, first: int, evidence: Evidence, found: Gains
) -> None:
    """Enter the lists of the queries from ``first`` on, and count what each one found."""
    nodes, parents, links = evidence
    for number in range(first, len(queried)):
        node, own = queried[number], parents[number]
        parent, entry = nodes[node].parent, nodes[node].entry
        for _ in range(nodes[node].parent_count):
            parents[parent].unqueried -= 1
            parents[parent].exclusive -= nodes[node].parent_count == 1
            parent, entry = links[entry].parent, links[entry].entry
        nodes[node].query, own.degree = number + 1, rows.degree(node)

        for entry in range(rows.starts[node], rows.stops[node]):
            ns.kit.prefetch(nodes, rows.indices[min(entry + AHEAD, len(rows.indices) - 1)])
            other = nodes[rows.indices[entry]]
            if other.query:
                neighbor = parents[other.query - 1]
                neighbor.adjacent = number
                own.tried += neighbor.chosen
                own.rewards += neighbor.reward
        for entry in range(rows.starts[node], rows.stops[node]):
            other = nodes[rows.indices[entry]]
            if not other.query:
                new, before = other.parent_count == 0, parents[other.parent]
                own.unqueried += 1
                own.exclusive += new
                before.exclusive -= other.parent_count == 1
                other.unlinked += new | (before.adjacent != number)
            links[entry].parent, links[entry].entry = other.parent, other.entry
            other.parent, other.entry = number, entry
            other.parent_count += 1
        own.novelty = own.exclusive / max(own.degree, 1)
        found.degrees[number - first], found.new_edges[number - first] = own.degree, own.unqueried
        found.new_nodes[number - first] = own.exclusive


@ns.kernel(borrow=True)
def credit(chosen: ns.NodeArray, rewards: ns.FloatArray, evidence: Evidence) -> None:
    """Record the rewards of some queried nodes, and add them to their parents' totals."""
    nodes, parents, links = evidence
    for index, node in enumerate(chosen):
        own = parents[nodes[node].query - 1]
        own.chosen, own.reward = 1, rewards[index]
        parent, entry = nodes[node].parent, nodes[node].entry
        for _ in range(nodes[node].parent_count):
            parents[parent].tried += 1
            parents[parent].rewards += own.reward
            parent, entry = links[entry].parent, links[entry].entry
