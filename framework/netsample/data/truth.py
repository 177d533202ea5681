"""Communities that are known from outside the graph."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from netsample.data.arrays import IntArray, NodeArray
from netsample.data.attributes import is_gap
from netsample.data.graph import Graph
from netsample.data.ids import as_ids
from netsample.data.partition import Partition
from netsample.errors import InputError
from netsample.runtime.journal import note


class Truth:
    """Known communities, to score against. The node ``ids[i]`` is in ``communities[i]``.

    Give an id and a label for each membership, so a node may be in many communities or in none. A
    label that is ``None``, NaN or empty is skipped, and spaces around one are dropped.
    """

    def __init__(self, ids: Iterable[Hashable], labels: Iterable[Hashable]) -> None:
        labels = (label.strip() if isinstance(label, str) else label for label in labels)
        numbers: dict[Hashable, int] = {}
        coded = np.array([numbers.setdefault(label, len(numbers)) for label in labels], np.int64)
        known = np.array([not is_gap(label) and label != "" for label in numbers], bool)[coded]
        self.ids, self.communities = as_ids(ids)[known], coded[known]

    def __repr__(self) -> str:
        return f"<Truth: {len(self.ids):,} memberships>"

    @classmethod
    def of(cls, given: Any) -> "Truth":
        """From a ``Partition``, a mapping from node to label, collections of nodes, or labels.

        Labels alone, in a list or an array, are for the nodes in the order of their numbers.
        """
        if isinstance(given, Partition):
            nodes, labels = given.memberships().T
            return cls(given.ids[nodes], labels.tolist())
        try:
            if hasattr(given, "items"):
                pairs = list(given.items())
            elif any(map(_is_collection, items := list(given))):
                pairs = _memberships(items)
            else:
                return LabelsInOrder(items)
            return cls((node for node, _ in pairs), (label for _, label in pairs))
        except TypeError as error:
            raise InputError(
                f"The truth cannot be used ({error}). Give a node attribute's name, a file, a "
                "label for each node, a mapping from node to label, or a list with a set of nodes "
                "for each community."
            ) from error

    def find_in(self, graph: Graph) -> NodeArray:
        """Each labelled node's position in ``graph``, or -1 if it is not there."""
        return graph.find(self.ids)

    def on(self, graph: Graph) -> IntArray:
        """Each membership of a node of ``graph``, once, as a row: its position, its community."""
        positions, base = self.find_in(graph).astype(np.int64), self.communities.max(initial=0) + 1
        keys = np.unique((positions * base + self.communities)[positions >= 0])
        return np.column_stack(np.divmod(keys, base))


class LabelsInOrder(Truth):
    """A label for each node, without the ids. Until ``for_graph``, those count from 0."""

    def __init__(self, labels: list[Hashable]) -> None:
        super().__init__(range(len(labels)), labels)
        self._labels = labels

    def for_graph(self, graph: Graph) -> Truth:
        """With the graph's ids, which must be consecutive numbers: others have no plain order."""
        ids, count = graph.ids, len(self._labels)
        if count != len(ids):
            cause = f"there are {count:,} for {len(ids):,} nodes"
        elif ids.dtype == object or ids[-1] - ids[0] != count - 1:
            cause = "the graph's ids are not consecutive numbers"
        else:
            note(f"Took the truth's labels to be for the nodes {ids[0]} to {ids[-1]}, in order.")
            return Truth(ids, self._labels)
        raise InputError(
            f"The truth's labels cannot be matched with the nodes, as {cause}. Give a mapping from "
            "node to label, such as dict(zip(ids, labels))."
        )


def _is_collection(item: object) -> bool:
    return isinstance(item, Iterable) and not isinstance(item, str | bytes)


def _memberships(communities: Iterable[Iterable[Hashable]]) -> list[tuple[Hashable, int]]:
    pairs = []
    for label, members in enumerate(communities):
        if not _is_collection(members):
            raise TypeError(f"{members!r} is not a collection of nodes")
        pairs += [(node, label) for node in members]
    return pairs
