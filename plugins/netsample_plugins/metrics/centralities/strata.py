"""Drawing nodes evenly from all parts of a graph.

Much of a hub's betweenness comes from the nodes behind it, whose paths all pass it. A systematic
sample of a list in which those are together has just their share of them, so it needs several
times fewer draws than a random one.
"""

import numpy as np
from numpy.random import Generator

import netsample as ns


def by_branch(graph: ns.Graph) -> ns.NodeArray:
    """The nodes in depth-first order of a tree of shortest paths from each component's top hub."""
    count = graph.node_count
    queue, parents, depths, sizes, places = np.zeros((5, count), np.int32)
    roots = np.argsort(-graph.degrees, kind="stable")
    _place(graph.rows, roots, queue, parents, depths, sizes, places)
    queue[places - sizes] = np.arange(count)
    return np.array(queue)


def evenly(count: int, rng: Generator) -> ns.FloatArray:
    """A uniform number from each of so many equal parts of 0 to 1."""
    return ((np.arange(count) + rng.random(count)) / count).clip(max=1 - 1e-15)


@ns.kernel(borrow=True)
def _place(
    rows: ns.Rows, roots: ns.IntArray, queue: ns.NodeArray, parents: ns.NodeArray,
    depths: ns.NodeArray, sizes: ns.NodeArray, places: ns.NodeArray,
) -> None:  # fmt: skip
    """Leave each node with the size of its branch, and the place where that branch ends."""
    head = tail = 0
    for root in roots:
        if depths[root]:
            continue
        first, queue[tail], depths[root], tail = tail, root, 1, tail + 1
        while head < tail:
            rows.look_ahead(queue[:tail], head)
            node, head = queue[head], head + 1
            for other in rows.neighbors(node):
                if depths[other] == 0:
                    queue[tail], depths[other], parents[other] = other, depths[node] + 1, node
                    tail += 1
                elif depths[other] > depths[node]:
                    is_larger = rows.degree(node) > rows.degree(parents[other])
                    parents[other] = node if is_larger else parents[other]
        for node in queue[first:tail][::-1]:
            sizes[node] += 1
            if node != root:
                sizes[parents[node]] += sizes[node]
        places[root] = first + 1
        for node in queue[first + 1 : tail]:
            places[node] = places[parents[node]] + 1
            places[parents[node]] += sizes[node]
