"""Communities that are known from outside the graph."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from netsample.data.arrays import IntArray, NodeArray
from netsample.data.graph import Graph
from netsample.data.ids import as_ids
from netsample.data.partition import Partition
from netsample.errors import InputError


class Truth:
    """Known communities, to score against. The node ``ids[i]`` is in ``communities[i]``.

    Give an id and a label for each membership, so a node may be in many communities or in none. A
    label that is ``None``, NaN or empty is skipped, and spaces around one are dropped.
    """

    def __init__(self, ids: Iterable[Hashable], labels: Iterable[Hashable]) -> None:
        labels = (label.strip() if isinstance(label, str) else label for label in labels)
        numbers: dict[Hashable, int] = {}
        coded = np.array([numbers.setdefault(label, len(numbers)) for label in labels], np.int64)
        known = np.array([not _is_missing(label) for label in numbers], bool)[coded]
        self.ids, self.communities = as_ids(ids)[known], coded[known]

    def __repr__(self) -> str:
        return f"<Truth: {len(self.ids):,} memberships>"

    @classmethod
    def of(cls, given: Any) -> "Truth":
        """From a ``Partition``, a mapping from node to label, or collections of nodes."""
        if isinstance(given, Partition):
            nodes, labels = given.memberships().T
            return cls(given.ids[nodes], labels.tolist())
        try:
            pairs = list(given.items()) if hasattr(given, "items") else _memberships(given)
            return cls((node for node, _ in pairs), (label for _, label in pairs))
        except TypeError as error:
            raise InputError(
                f"The truth cannot be used ({error}). Give a node attribute's name, a file, "
                "a mapping from node to label, or a list with a set of nodes for each community. "
                "Labels in the order of the nodes become a mapping with dict(zip(ids, labels))."
            ) from error

    def find_in(self, graph: Graph) -> NodeArray:
        """Each labelled node's position in ``graph``, or -1 if it is not there."""
        return graph.find(self.ids)

    def on(self, graph: Graph) -> IntArray:
        """Each membership of a node of ``graph``, once, as a row: its position, its community."""
        positions, base = self.find_in(graph).astype(np.int64), self.communities.max(initial=0) + 1
        keys = np.unique((positions * base + self.communities)[positions >= 0])
        return np.column_stack(np.divmod(keys, base))


def _is_missing(label: Hashable) -> bool:
    if isinstance(label, str):
        return not label
    return str(label) in ("None", "nan", "<NA>")  # as text, because pandas's NA refuses ==


def _memberships(communities: Iterable[Iterable[Hashable]]) -> list[tuple[Hashable, int]]:
    pairs = []
    for label, members in enumerate(communities):
        if isinstance(members, str) or not isinstance(members, Iterable):
            raise TypeError(f"{members!r} is not a collection of nodes")
        pairs += [(node, label) for node in members]
    return pairs
