"""What edge tables in a database and on a cluster have in common."""

import math
import shlex
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.random import Generator
from pydantic import field_validator

import netsample as ns

Arc = tuple[Hashable, Hashable, int, Any]
"""A row as one of its ends sees it: that end, the other, 1 if it is the target, and the weight."""
_SET_APART = "For two kinds of node, put a prefix before one column's ids, in a view or a copy."


class EdgeTableSource(ns.EdgeColumns):
    """The options of an edge table that is read in place, and so cannot rename its ids."""

    two_mode: bool | None = None
    """False says that equal ids are one node, even under headings such as user and movie."""

    def check_kinds(self, names: Sequence[str], share_ids: Callable[[], bool]) -> None:
        """Given headings that name two kinds of node, refuse to merge those with equal ids."""
        if self.two_mode is None and share_ids():
            raise ns.InputError(
                f"Some ids stand under both {names[0]!r} and {names[1]!r}. {_SET_APART} For one "
                "kind, so that equal ids are one node, add --one-mode."
            )

    @field_validator("two_mode")
    @classmethod
    def _is_not_asked(cls, two_mode: bool | None) -> bool | None:
        if two_mode:
            raise ValueError(f"this source cannot keep equal ids apart. {_SET_APART}")
        return two_mode


class EdgeTable(ns.Remote):
    """Rows of edges, with the lists that they would give as a graph in memory."""

    def __init__(
        self, *, integers: bool, weighted: bool, options: ns.EdgeSource, guessed: str | None = None
    ) -> None:
        super().__init__()
        self._guessed = guessed
        """The column of weights, if the user did not ask for it and a 0 may yet turn up in it."""
        self._integers, self._weighted, self._mutual = integers, weighted, options.mutual
        self.directed = bool(options.directed) and not options.mutual

    @abstractmethod
    def arcs_of(self, ids: Sequence[Hashable]) -> Iterable[Arc]:
        """Every row that touches these nodes."""

    def neighbors_of(self, ids: Sequence[Hashable]) -> Mapping[Hashable, list[Hashable]]:
        """The other ends of those rows, for each node that has any."""
        others: dict[Hashable, list[Hashable]] = defaultdict(list)
        for node, other, _, _ in self.arcs_of(ids):
            if other is not None:
                others[node].append(other)
        return others

    def look_up(self, ids: Sequence[Hashable]) -> Iterator[ns.Listing]:
        if self._weighted or self._mutual or self.directed:
            return self._summed(ids)
        others = self.neighbors_of(ids)
        return (ns.Listing(others.get(node, [])) for node in ids)

    def _summed(self, ids: Sequence[Hashable]) -> Iterator[ns.Listing]:
        """Lists that depend on each pair's total weight in either direction."""
        totals: dict[Hashable, dict[Hashable, list[float]]] = defaultdict(dict)
        for node, other, incoming, weight in self.arcs_of(ids):
            if self._guessed and weight == 0:
                raise zero_refusal(self._guessed)
            if other is not None and (weight := _checked(weight, node, other)):
                totals[node].setdefault(other, [0.0, 0.0])[incoming] += weight
        for node in ids:
            own = totals[node]
            if self.directed:
                sides = (
                    {v: sums[side] for v, sums in own.items() if sums[side]} for side in (0, 1)
                )
                yield ns.Listing.directed(node, *(sides if self._weighted else map(list, sides)))
            else:
                kept = {v: max(sums) for v, sums in own.items() if all(sums) >= self._mutual}
                yield ns.Listing(list(kept), list(kept.values()) if self._weighted else None)

    def node(self, node_id: Hashable) -> int:
        with suppress(ValueError, OverflowError):
            typed = int(np.int64(str(node_id))) if self._integers else str(node_id)
            if list(self.arcs_of([typed])):
                return super().node(typed)
        raise ns.InputError(f"Node {node_id!r} is not in the table. Choose another.")


class RankedTable(EdgeTable):
    """A table that gives the same uniform nodes and edges as the graph in memory would.

    A draw is a rank among the sorted nodes, or among the entries of their lists. So it is uniform
    whatever gaps, repeats or reversed copies the table has.
    """

    offers = frozenset(["nodes", "edges"])
    at_hand = True

    @abstractmethod
    def nodes_at(self, ranks: ns.IntArray) -> Sequence[Hashable]:
        """The ids at these places among the sorted ids."""

    @abstractmethod
    def entries_at(self, places: ns.IntArray) -> Sequence[tuple[Hashable, int]]:
        """For places in all the lists laid end to end, each one's node and its place there."""

    def random_nodes(self, count: int, rng: Generator) -> ns.NodeArray:
        return self.handles(self.nodes_at(rng.integers(self.node_count or 0, size=count)))

    def random_edges(self, count: int, rng: Generator) -> ns.NodeArray:
        if not self.edge_count:
            raise ns.InputError("The table has no edges to follow or draw. Use the sampler 'node'.")
        entries = self.entries_at(rng.integers(2 * self.edge_count, size=count))
        sources = self.handles(node for node, _ in entries)
        self.fetch(sources)
        places = self.rows.starts[sources] + np.array([place for _, place in entries], np.int64)
        if (places >= self.rows.stops[sources]).any():
            raise ns.InputError("The table changed while it was read. Sample a copy, or try again.")
        return np.column_stack([sources, self.rows.indices[places]])


def zero_refusal(column: str) -> ns.InputError:
    """The error for a 0 in a column that was only guessed to hold weights: it drops an edge."""
    return ns.InputError(
        f"The column {column!r} holds a 0. For weights, of which 0 is no edge, add --weight "
        f"{shlex.quote(column)}. For an edge in every row, add --weight none."
    )


def _checked(weight: Any, node: Hashable, other: Hashable) -> float:
    try:
        if 0 <= (value := float(weight)) < math.inf:
            return value
    except (TypeError, ValueError):
        pass
    raise ns.InputError(
        f"The edge {node!r} - {other!r} has the weight {weight!r}. Weights must be positive "
        "numbers: correct them, or add --weight none."
    )
