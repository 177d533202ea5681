"""A network behind a Python function."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from netsample.access.calls import answers, blamed
from netsample.access.listing import Listing
from netsample.access.remote import Remote
from netsample.data.arrays import NodeArray, distinct
from netsample.data.node_set import DIRECTED_DEGREES
from netsample.errors import InputError

Lists = Callable[[Any], Iterable[Hashable] | Listing | None]

FIRST_CHECK, FEWEST_ONE_WAY, ONE_WAY_SHARE = 100, 5, 0.05
"""Symmetry is checked after this many lists, and whenever their number doubles. An estimate stops
if at least this many edges, and this share, are listed by only one end."""
NO_WALK = (
    "A walk along out-links meets nodes with unknown probabilities, so nothing can be estimated "
    "from it. Give the Oracle followers=, or directed=True with random_node= for uniform nodes."
)


class OneWayError(InputError):
    """The lists of an ``Oracle`` turned out to hold only out-links."""

    def __init__(self, oracle: "Oracle", spent: int, evidence: str) -> None:
        super().__init__(f"Stopped after {spent:,} queries. {evidence} {NO_WALK}")
        self.oracle, self.spent, self.evidence = oracle, spent, evidence


class Oracle(Remote):
    """A network that you can only ask about.

    ``neighbors(id)`` returns the ids next to a node, ``None`` if they are hidden, or a
    ``Listing``. It is called once per node, on up to ``concurrency`` threads. The relation must
    be symmetric, and a result whose lists show that it is not is marked unreliable.

    For a directed network, ``neighbors`` gives the nodes that one links to, and ``followers``
    those that link to it. Asking both about a node is one query. With ``directed`` and no
    ``followers``, uniform nodes still give the out-degrees and the reciprocity.

    Crawls begin at the ids in ``start``. With ``random_node(rng)``, which returns a uniformly
    random id, samplers that need ``nodes`` access work too.

    >>> ring = Oracle(lambda v: [(v - 1) % 100, (v + 1) % 100], start=[0])
    """

    def __init__(
        self,
        neighbors: Lists,
        start: Iterable[Hashable] | str | int = (),
        random_node: Callable[[Generator], Hashable] | None = None,
        *,
        followers: Lists | None = None,
        directed: bool = False,
        concurrency: int = 1,
    ) -> None:
        super().__init__()
        self._neighbors = _listings("neighbors", neighbors)
        self._followers = None if followers is None else _listings("followers", followers)
        self._random_node, self.concurrency = random_node, concurrency
        self.directed = directed or followers is not None
        self.out_links_only = directed and followers is None
        self._watched: dict[int, None] | None = None  # the nodes that this estimate has read
        self._next_check = FIRST_CHECK
        several = isinstance(start, Iterable) and not isinstance(start, str)
        self.start_ids = list(cast(Iterable[Hashable], start if several else [start]))
        self.offers = frozenset(["nodes"] if random_node else [])

    def look_up(self, ids: Sequence[Hashable]) -> Iterator[Listing]:
        return answers(self._ask, ids, self.concurrency)

    @contextmanager
    def estimating(self) -> Iterator[None]:
        self._watched, self._next_check = None if self.directed else {}, FIRST_CHECK
        try:
            yield
        finally:
            self._watched = None

    def fetch(self, nodes: NodeArray) -> None:
        if (watched := self._watched) is None:
            super().fetch(nodes)
            return
        # Lists that an earlier run fetched count only once this run reads them too.
        new = distinct(nodes[[node not in watched for node in nodes.tolist()]])
        while len(new):
            if len(watched) == self._next_check:
                self._stop_if_one_way(np.fromiter(watched, np.int32))
                self._next_check *= 2
            batch, new = np.split(new, [self._next_check - len(watched)])
            super().fetch(batch)
            watched.update(dict.fromkeys(batch.tolist()))

    def values_of(self, name: str, nodes: NodeArray) -> NDArray[Any]:
        if not (self.out_links_only and name in DIRECTED_DEGREES):
            return super().values_of(name, nodes)
        if name != "out-degree":
            raise InputError(f"Out-links do not show a node's {name}. Give the Oracle followers=.")
        return self.degrees_of(nodes)

    def random_nodes(self, count: int, rng: Generator) -> NodeArray:
        if self._random_node is None:
            raise InputError("This Oracle cannot draw uniform nodes. Give it a random_node.")
        return self.handles([self._random_node(rng) for _ in range(count)])

    def _stop_if_one_way(self, read: NodeArray) -> None:
        count, edges, evidence = self._one_way(read[self._statuses(read) == "complete"])
        if count >= max(FEWEST_ONE_WAY, ONE_WAY_SHARE * edges):
            raise OneWayError(self, len(read), evidence)

    def _ask(self, node_id: Hashable) -> Listing:
        listing = self._neighbors(node_id)
        if self.out_links_only:
            return _as_out_links(listing)
        if self._followers is None or listing.status != "complete":
            return listing
        if (inward := self._followers(node_id)).status != "complete":
            return inward
        if all(len(each.ids) for each in (listing, inward)) and (listing.weights is None) != (
            inward.weights is None
        ):
            raise InputError(
                f"Only one list of {node_id!r} has weights. Give them in both, or in neither."
            )
        both = Listing.directed(node_id, _weighted(listing), _weighted(inward))
        return both._replace(values={**(listing.values or {}), **(both.values or {})})


class OutLinkView(Oracle):
    """Another ``Oracle``'s lists, taken for out-links. The two share their answers."""

    def __init__(self, oracle: Oracle) -> None:
        super().__init__(
            oracle._neighbors,
            oracle.start_ids,
            oracle._random_node,
            directed=True,
            concurrency=oracle.concurrency,
        )
        self._oracle, self.origin = oracle, oracle.origin

    def look_up(self, ids: Sequence[Hashable]) -> Iterator[Listing]:
        self._oracle.fetch(nodes := self._oracle.handles(ids))
        return map(_as_out_links, map(self._oracle._stored, nodes.tolist()))


def _as_out_links(listing: Listing) -> Listing:
    weights = [True] * len(listing.ids) if listing.weights is None else listing.weights
    return listing._replace(arcs=[(weight, False) for weight in weights])


def _weighted(listing: Listing) -> Iterable[Hashable]:
    ids, weights = listing.ids, listing.weights
    return ids if weights is None else dict(zip(ids, weights, strict=True))


def _listings(name: str, function: Lists) -> Callable[[Hashable], Listing]:
    def ask(node_id: Hashable) -> Listing:
        answer = function(node_id)
        if isinstance(answer, str):
            raise TypeError(f"expected a list of ids, not the text {answer!r}")
        if answer is None:
            return Listing([], status="hidden")
        return answer if isinstance(answer, Listing) else Listing(list(answer))

    return blamed(
        name, ask, "The answers so far are kept: run again with the same Oracle to go on."
    )
