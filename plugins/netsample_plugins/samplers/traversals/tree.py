"""The tree that a traversal grows, and the ways in which a kernel adds to it."""

from typing import Any, NamedTuple

import numpy as np

import netsample as ns


class SearchTree(NamedTuple):
    """The nodes drawn, in order, and the node that each was reached from, or else itself."""

    nodes: Any
    parents: Any
    size: ns.IntArray  # one item, so that it can change

    @classmethod
    def of(cls, probe: ns.Probe) -> "SearchTree":
        return cls(probe.counters("query"), probe.counters("query"), np.zeros(1, np.int64))

    def arrays(self) -> list[ns.NodeArray]:
        """``nodes`` and ``parents``, which on a crawl are mappings."""
        size = int(self.size[0])
        return [
            np.fromiter(each.values(), np.int32, size) if isinstance(each, dict) else each[:size]
            for each in (self.nodes, self.parents)
        ]


@ns.kernel_helper
def record(tree: SearchTree, node: int, parent: int, new: bool = True) -> None:
    size = np.uint64(tree.size[0])
    tree.nodes[size], tree.parents[size] = node, parent
    tree.size[0] += new  # in place of a branch, which no CPU would predict


@ns.kernel_helper
def join(graph: ns.Probe, tree: SearchTree, node: int, parent: int) -> bool:
    """Query and draw a node, unless that was done before. False means that the budget is spent."""
    new = not graph.queried(node)
    if not graph.query(node):
        return False
    record(tree, node, parent, new)
    return True


@ns.kernel_helper
def restart(graph: ns.Probe, spares: list[int]) -> int:
    """Use up spares until one is new, and query it. Returns -1 if they or the budget run out."""
    while len(spares):
        node = spares.pop()
        if not graph.queried(node):
            return node if graph.query(node) else -1
    return -1
