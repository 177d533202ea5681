"""A sampler's only way into a network."""

import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal, TypeVar, cast

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from netsample.access.attributes import Attributes
from netsample.access.deferred import Deferred
from netsample.access.meter import PAST_BUDGET, Meter, are_paid, charge, paid_degrees
from netsample.access.reader import Reader
from netsample.access.remote import Remote
from netsample.access.seen import Seen
from netsample.access.starts import random_start
from netsample.data.arrays import BoolArray, IntArray, NodeArray, grown
from netsample.data.graph import Access, Graph, Network
from netsample.data.positions import as_positions
from netsample.errors import ExhaustedError, InputError

Output = TypeVar("Output")


class Probe(Reader):
    """Reads a network within a budget, in the same way whether it is in memory or remote.

    The first read of a node's list or degree is one query, and later reads are free. Nodes are
    handles that differ between sources, so never let their numeric order decide anything: use
    the order of a list, or the local numbers of ``seen()``.
    """

    def __init__(
        self,
        network: Network,
        budget: int | None = None,
        draws: int | None = None,
        access: frozenset[Access] | None = None,
        start_ids: Sequence[Hashable] = (),
    ) -> None:
        self.network = network
        """For the framework's use: a sampler that reads it directly escapes the count."""
        self.attributes = Attributes(network)
        """What is known of the nodes apart from their edges. It costs no query."""
        self.budget, self.draws = budget, draws
        self.access = network.offers if access is None else access
        self.start_ids = start_ids or network.start_ids
        self.free = 0
        """How many nodes in ``log`` were known to be unreadable, and so cost no query. ``budget``
        was raised by one for each."""
        network.expect(budget or draws or 0)
        self._seen = Seen()
        self._meter = Meter(
            network.rows,
            paid=np.zeros(0, np.uint8),
            log=np.zeros(0, np.int32),
            spent=np.zeros(1, np.int64),
            budget=sys.maxsize if budget is None else budget,
        )

    @property
    def spent(self) -> int:
        """How many distinct nodes have been queried."""
        return int(self._meter.spent[0])

    @property
    def cost(self) -> int:
        """The queries that count against the user's budget."""
        return self.spent - self.free

    @property
    def remaining(self) -> int:
        """How many more nodes the budget allows to be queried."""
        return self._meter.budget - self.spent

    @property
    def room(self) -> int:
        """About how many more steps the budget and ``--draws`` allow."""
        return min(self.remaining, self.draws or self.remaining)

    @property
    def log(self) -> NodeArray:
        """The queried nodes, in order."""
        return self._meter.log[: self.spent]

    @property
    def node_count(self) -> int | None:
        """The number of nodes in the network, if its source tells."""
        return self.network.node_count

    @property
    def rationed(self) -> bool:
        """Whether a query may raise ``ExhaustedError`` before the budget is spent."""
        return self.network.rationed

    @property
    def lists_ascend(self) -> bool:
        """Whether the handles in each list rise, as in a file or a store, so it can be bisected."""
        return "whole" in self.network.offers

    def allow(self, budget: int) -> None:
        """Set a new budget. For the framework's use, when it samples in stages."""
        self.network.expect(budget)
        self._resize(budget + self.free)

    def query(self, node: int) -> bool:
        return self.query_many([node]) == 1

    def query_many(self, nodes: ArrayLike) -> int:
        handles, paid = _handles(nodes), 0
        while True:  # again, if free nodes have left room
            paid += self._metered(charge, handles[paid:])
            if paid == len(handles) or self.remaining == 0:
                return paid

    def pay(self, nodes: Sequence[int] | NodeArray) -> None:
        """Pay for nodes that the budget must allow."""
        if self.query_many(nodes) < len(nodes):
            raise RuntimeError(PAST_BUDGET)

    def queried(self, node: int) -> bool:
        return self._fitted().queried(node)

    def are_queried(self, nodes: NodeArray) -> BoolArray:
        """Whether each node has been queried. Asking costs nothing."""
        are_paid(self._fitted(), _handles(nodes), paid := np.empty(len(nodes), bool))
        return paid

    def unreadable(self, nodes: NodeArray | None = None) -> NodeArray:
        """The queried nodes, or those among ``nodes``, whose lists were hidden or incomplete."""
        return self.network.unreadable(self.log if nodes is None else nodes)

    def ruled_out(self, nodes: NodeArray) -> BoolArray:
        """Which of these listed nodes are known to be unreadable, without a query."""
        web = self.network.web
        return web.ruled_out(nodes) if web else np.zeros(len(nodes), bool)

    def neighbors(self, node: int) -> NodeArray:
        self.pay([node])
        return self.network.rows.neighbors(node)

    def degrees(self, nodes: NodeArray) -> IntArray:
        """Each node's degree. Nodes that were not queried yet are queried."""
        while (degrees := paid_degrees(self._fitted(), _handles(nodes))) is None:
            self.pay(nodes)
        return degrees

    def seen(self) -> Seen:
        """All that the queries so far have shown."""
        self._seen.catch_up(self.network.rows, self.log)
        return self._seen

    def seen_degrees(self, local: NodeArray) -> IntArray:
        """The true degrees of local nodes of ``seen()``, free of charge. Needs ``degrees``."""
        self._require("degrees")
        return self.network.degrees_of(self.seen().nodes[local])

    def counts(self, nodes: NodeArray) -> IntArray:
        """A row for each node that was read or listed: its followers and its following.

        Both are 0 if its lists are known to be unreadable. It costs no query. Needs ``counts``.
        """
        self._require("counts")
        return self.network.counts_of(nodes)

    def call(self, function: Callable[..., Output], *arguments: Any) -> Output:
        """Run ``function(graph, *arguments)``, compiled if it is a kernel and the graph is here.

        ``graph`` is a ``Reader``. Mark any function that it is passed to with ``kernel_helper``.
        """
        python = getattr(function, "py_func", function)
        if self.network.resident and python is not function:
            return self._metered(function, *arguments)
        graph = Deferred(self, lambda: self.remaining)
        output = python(graph, *arguments)
        graph.flush()
        return cast(Output, output)

    def counters(self, per: Literal["node", "query"] = "node") -> NodeArray | defaultdict[int, int]:
        """Zeros for a function that ``call`` runs: one for each node, or each query and a spare."""
        if self.network.resident:
            meter = self._fitted()
            return np.zeros(len(meter.rows.starts if per == "node" else meter.log), np.int32)
        return defaultdict(int)

    @property
    def named_starts(self) -> NodeArray:
        """The user's start nodes, whether or not they were queried."""
        return np.array([self.network.node(start) for start in self.start_ids], np.int32)

    def starts(self, rng: Generator) -> NodeArray:
        """Where to begin: the user's start nodes, or else one random node that has neighbours."""
        network = self.network
        if self.start_ids:
            nodes = self._paid_among(self.named_starts)
            for start, degree in zip(self.start_ids, self.degrees(nodes), strict=False):
                if degree == 0:
                    raise InputError(
                        f"The start node {start!r} has no neighbours, or none that can be read. "
                        "Choose another."
                    )
            return nodes
        # Even under --access crawl the start may be drawn, so this checks what the network offers.
        if "edges" in network.offers:
            return self._paid_among([random_start(network, rng)])
        for _ in range(min(self.remaining, 1000) if "nodes" in network.offers else 0):
            if self.degrees(nodes := network.random_nodes(1, rng))[0]:
                return nodes
        raise InputError("Found no node with neighbours to begin from. Name one with --start.")

    def scattered(self, count: int, rng: Generator) -> NodeArray:
        """Up to ``count`` uniform nodes with neighbours, paid for, to start at. Needs ``nodes``."""
        starts = np.empty(0, np.int32)
        for _ in range(100):
            nodes = self._paid_among(self.random_nodes(count - len(starts), rng))
            starts = np.concatenate([starts, nodes[self.degrees(nodes) > 0]])
            if len(starts) == count or self.remaining == 0:
                break
        if len(starts) == 0 and len(starts := self.starts(rng)) == 0:
            raise InputError("The budget ended before a node with neighbours was met. Raise it.")
        return starts

    def random_nodes(self, count: int, rng: Generator) -> NodeArray:
        """Uniform nodes with replacement, not yet paid for. Needs ``nodes``."""
        self._require("nodes")
        return self.network.random_nodes(count, rng)

    def random_edges(self, count: int, rng: Generator) -> NodeArray:
        """Uniform edges with replacement, a row each, not yet paid for. Needs ``edges``."""
        self._require("edges")
        return self.network.random_edges(count, rng)

    def whole(self) -> Graph:
        """The full graph, whose positions are handles. Needs ``whole``."""
        self._require("whole")
        return self.network.whole()

    def _paid_among(self, nodes: ArrayLike) -> NodeArray:
        """Query these nodes in order, and return those that the budget allowed."""
        return _handles(nodes)[: self.query_many(nodes)]

    def _require(self, access: Access) -> None:
        if access not in self.access:
            raise InputError(
                f"This sampler, with these options, needs {access!r} access, which this run "
                "lacks. Choose another sampler, or widen --access."
            )

    def _metered(self, function: Callable[..., Output], *arguments: Any) -> Output:
        before = self.spent
        output = function(self._fitted(), *arguments)
        if self.spent > before:
            self._fetch(self.log[before:])
        return output

    def _fetch(self, charged: NodeArray) -> None:
        """Read these nodes, and take back the charge for those that are free or out of reach."""
        try:
            self.network.fetch(charged)
        except ExhaustedError:
            if isinstance(self.network, Remote):
                self._meter.spent[0] -= self.network.count_unread(charged)
            raise
        if self.network.web and (free := self.network.web.free_among(charged)):
            self.free += free
            if self.budget is not None:
                self._resize(self.budget + free)

    def _resize(self, budget: int) -> None:
        self.budget = budget
        log = grown(self._fitted().log, min(budget, len(self._meter.rows.starts)) + 1)
        self._meter = self._meter._replace(budget=budget, log=log)

    def _fitted(self) -> Meter:
        """The meter, with room for every handle that the network has given out."""
        meter, rows = self._meter, self.network.rows
        if rows is not meter.rows or len(meter.log) == 0:
            paid = grown(meter.paid, len(rows.starts) // 8 + 1)
            log = grown(meter.log, min(meter.budget, len(rows.starts)) + 1)
            self._meter = meter._replace(rows=rows, paid=paid, log=log)
        return self._meter


def _handles(nodes: ArrayLike) -> NodeArray:
    """Of the one type that the kernels are compiled for."""
    return np.require(as_positions(nodes), np.int32, ["C", "W"])
