"""Networks that are read one list at a time."""

from abc import abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import dropwhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.access.arcs import ListedArcs
from netsample.access.listing import STATUSES, Listing, Status
from netsample.data.arrays import BoolArray, IdArray, NodeArray, frozen, grown
from netsample.data.attributes import is_gap
from netsample.data.graph import Network
from netsample.data.ids import as_ids, id_order
from netsample.data.positions import as_positions
from netsample.data.rows import Rows
from netsample.errors import InputError
from netsample.runtime.journal import distrust, note


class Remote(Network):
    """A network behind a function, a database or an API. A subclass writes ``look_up``.

    Each node is looked up once. Lists are sorted by id and cleared of repeats and self-loops,
    so that samplers see what they would see in memory.
    """

    one_way_tolerance: float = 0
    """The share of edges that one end may fail to list before a result is unreliable."""
    directed: bool = False
    """Whether nodes have an ``in-degree``, an ``out-degree`` and a ``mutual`` count, from
    ``Listing.directed`` or from their profiles."""
    profile_fields: Sequence[str] = ()
    """The attributes that ``look_up_profiles`` gives."""
    listed_fields: Collection[str] = ()
    """The attributes that are known, through ``remember``, of every node that a list names."""
    concurrency: int = 1
    """On how many threads the user's attribute functions are called."""

    def __init__(self) -> None:
        self._ids: list[Hashable] = []
        self._handles: dict[Hashable, int] = {}
        self._fetched: dict[int, Status] = {}
        self._starts, self._stops = np.zeros(0, np.int64), np.zeros(0, np.int64)
        self._indices, self._weights = np.zeros(0, np.int32), np.zeros(0)
        self._arcs = ListedArcs(self._ids)
        self._end = 0
        self._rows: Rows | None = None
        self._values: dict[Hashable, dict[str, Any]] = {}
        self._profiled: set[Hashable] = set()

    @abstractmethod
    def look_up(self, ids: Sequence[Hashable]) -> Iterable[Listing]:
        """The listing of each id, in order. A batch may be fetched concurrently."""

    def look_up_profiles(self, ids: Sequence[Hashable]) -> Iterable[Mapping[str, Any]]:
        """Each id's values of ``profile_fields``, in order. A node is asked about at most once."""
        raise NotImplementedError

    def remember(self, node_id: Hashable, values: Mapping[str, Any]) -> None:
        """Keep attributes of a node that some answer showed. The first value of each stands."""
        self._values[node_id] = {**values, **self._values.get(node_id, {})}

    def values_of(self, name: str, nodes: NodeArray) -> NDArray[Any]:
        """These nodes' values of an attribute, or ``None``. Missing profiles go as one batch."""
        ids, known = [self._ids[node] for node in as_positions(nodes).tolist()], self._values
        unasked = (each for each in dict.fromkeys(ids) if each not in self._profiled)
        new = [each for each in unasked if name not in known.get(each, ())]
        if new and name in self.profile_fields:
            for node_id, profile in zip(new, self.look_up_profiles(new), strict=True):
                self.remember(node_id, profile)
                self._profiled.add(node_id)
        return self.known_values(name, nodes)

    def known_values(self, name: str, nodes: NodeArray) -> NDArray[Any]:
        """These nodes' values of an attribute, or ``None``, without asking the source."""
        known = (self._values.get(self._ids[node], {}) for node in as_positions(nodes).tolist())
        return np.fromiter((each.get(name) for each in known), object, len(nodes))

    @property
    def rows(self) -> Rows:
        if self._rows is None:
            known = len(self._ids)
            starts, stops = frozen(self._starts[:known]), frozen(self._stops[:known])
            self._rows = Rows(starts, stops, frozen(self._indices), frozen(self._weights))
        return self._rows

    def handles(self, ids: Iterable[Hashable]) -> NodeArray:
        """The handle of each id, giving out new ones as needed."""
        nodes = []
        for node_id in ids:
            nodes.append(self._handles.setdefault(node_id, len(self._ids)))
            if nodes[-1] == len(self._ids):
                self._ids.append(node_id)
        self._starts = grown(self._starts, len(self._ids))
        self._stops = grown(self._stops, len(self._ids))
        self._rows = None
        return np.array(nodes, np.int32)

    def node(self, node_id: Hashable) -> int:
        return int(self.handles([node_id])[0])

    def ids_of(self, nodes: NodeArray) -> IdArray:
        return as_ids([self._ids[node] for node in as_positions(nodes).tolist()])

    def fetch(self, nodes: NodeArray) -> None:
        asked = dict.fromkeys(as_positions(nodes).tolist())
        if new := [node for node in asked if node not in self._fetched]:
            listings = self.look_up([self._ids[node] for node in new])
            for node, listing in zip(new, listings, strict=True):
                self._store(node, listing)

    def count_unread(self, nodes: NodeArray) -> int:
        """After a ``fetch`` was cut short: how many of its nodes remain, from the first unread."""
        return len(list(dropwhile(self._fetched.__contains__, nodes.tolist())))

    def unreadable(self, queried: NodeArray) -> NodeArray:
        return queried[np.flatnonzero(self._statuses(queried) != "complete")]

    def review(self, queried: NodeArray) -> dict[str, int]:
        statuses = self._statuses(queried)
        counts = {str(name): int(np.count_nonzero(statuses == name)) for name in STATUSES}
        if counts["complete"] < len(queried):
            told = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
            note(
                f"Look-ups: {told}. Only nodes with complete lists are drawn, and the others "
                "still count as their neighbours."
            )
        one_way, edges, evidence = self._one_way(queried[statuses == "complete"])
        if one_way:
            (distrust if one_way > self.one_way_tolerance * edges else note)(
                f"{evidence} That biases estimates. Each list must be whole, and hold either the "
                "links in both directions or only the mutual ones."
            )
        return counts

    def _statuses(self, queried: NodeArray) -> IdArray:
        statuses = np.array([self._fetched[node] for node in queried.tolist()], object)
        empty = (statuses == "complete") & (self._starts[queried] == self._stops[queried])
        # A node that another lists has a neighbour, so its own list is withheld.
        if empty.any() and not self.out_links_only:
            statuses[empty & np.isin(queried, self._entries(queried)[1])] = "hidden"
        return statuses

    def _entries(self, nodes: NodeArray) -> tuple[NodeArray, NodeArray]:
        """Each entry of these nodes' lists: its owner and the neighbour."""
        lists = [self.rows.neighbors(node) for node in nodes.tolist()]
        return np.repeat(nodes, list(map(len, lists))), np.concatenate([nodes[:0], *lists])

    def _one_way(self, complete: NodeArray) -> tuple[int, int, str]:
        """How many edges among these nodes are in only one list, out of how many, and in words."""
        owners, others = self._entries(complete)
        checkable: BoolArray = np.isin(others, complete)
        owners, others = owners[checkable].astype(np.int64), others[checkable].astype(np.int64)
        one_way = ~np.isin(others << 32 | owners, owners << 32 | others)
        if self.out_links_only or not (count := int(np.count_nonzero(one_way))):
            return 0, len(owners) // 2, ""
        edges, first = (len(owners) + count) // 2, np.argmax(one_way)
        evidence = (
            f"The lists are not symmetric: {self._ids[owners[first]]!r} lists "
            f"{self._ids[others[first]]!r} but not the reverse, as with {count:,} of "
            f"{edges:,} edges checked."
        )
        return count, edges, evidence

    def _stored(self, node: int) -> Listing:
        """A fetched node's listing, as it was kept."""
        span = slice(self._starts[node], self._stops[node])
        return Listing(
            [self._ids[other] for other in self._indices[span].tolist()],
            self._weights[span].tolist() if len(self._weights) else None,
            status=self._fetched[node],
            values=self._values.get(self._ids[node]),
        )

    def _store(self, node: int, listing: Listing) -> None:
        if listing.values:
            self.remember(self._ids[node], listing.values)
        if listing.status != "complete":
            listing = Listing([], status=STATUSES[STATUSES.index(listing.status)])
        places = {other: place for place, other in enumerate(listing.ids)}
        places.pop(self._ids[node], None)
        ids = as_ids(places)
        if ids.dtype == object and (gaps := [v for v in places if is_gap(v) or v == ""]):
            raise InputError(
                f"The list of {self._ids[node]!r} holds {gaps[0]!r}, which is no node. Leave "
                "missing values out of each list."
            )
        order = id_order(ids)
        kept = np.fromiter(places.values(), np.int64)[order]
        neighbors = self.handles(ids[order].tolist())
        start, self._end = self._end, self._end + len(neighbors)
        self._indices = grown(self._indices, self._end)
        self._indices[start : self._end] = neighbors
        self._starts[node], self._stops[node] = start, self._end
        self._fetched[node] = listing.status
        if listing.weights is not None:
            self._weights = grown(self._weights, self._end)
            self._weights[start : self._end] = np.asarray(listing.weights)[kept]
        if listing.arcs:
            self._arcs.add(node, neighbors, np.asarray(listing.arcs)[kept])
            self.given = self._arcs
        if listing.degrees is not None:
            for other, place in zip(neighbors.tolist(), kept.tolist(), strict=True):
                if other not in self._fetched:  # its row has a length, and no contents yet
                    self._stops[other] = listing.degrees[place]
