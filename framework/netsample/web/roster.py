"""A service's accounts without their edges, for estimates that profiles can answer."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.random import Generator

from netsample.access.listing import Listing
from netsample.data.arrays import IntArray, NodeArray
from netsample.errors import ExhaustedError
from netsample.runtime.journal import distrust, note
from netsample.web.client import Client
from netsample.web.network import WebNetwork
from netsample.web.numbers import Numbers

USUAL_COST = 1.6
"""Requests for each account: its profile, some unused numbers, and now and then its lists."""
MOST_FAILED = 0.01


class Roster(WebNetwork):
    """Uniform accounts and their counts. A query is one profile, and every list is empty."""

    offers = frozenset(["nodes"])

    def __init__(self, client: Client, highest: int) -> None:
        super().__init__(client, USUAL_COST)
        self._numbers = Numbers(client, highest, self._gauge, lists=True)
        self._drawn: set[str] = set()
        self._expected = 0
        self._exhausted: ExhaustedError | None = None

    def expect(self, queries: int) -> None:
        super().expect(queries)
        self._expected = queries

    @contextmanager
    def reading(self, budget: int | None) -> Iterator[None]:
        self._drawn, self._exhausted = set(), None
        self._numbers.restart()
        with super().reading(budget):
            yield

    def random_nodes(self, count: int, rng: Generator) -> NodeArray:
        self._gauge.foretell()
        names, count = [], min(count, self._expected - len(self._drawn))  # draw none to discard
        try:
            for account in self._numbers.draw(count, rng):
                self._profiles.remember([account])
                self._gauge.count()
                names.append(account.id)
        except ExhaustedError as error:
            if self._drawn.issuperset(names):
                raise
            self._exhausted = error  # for `fetch` to raise, once these accounts are charged
        self._drawn.update(names)
        return self.handles(names)

    def fetch(self, nodes: NodeArray) -> None:
        super().fetch(nodes)
        if self._exhausted:
            raise self._exhausted

    def look_up(self, ids: Sequence[Hashable]) -> list[Listing]:
        mutual = self._numbers.mutual.get
        return [Listing([], values={**self._profiles.values(v), "mutual": mutual(v)}) for v in ids]

    def degrees_of(self, nodes: NodeArray) -> IntArray:
        """Followers plus following, in which a mutual follow counts twice."""
        accounts = map(self._profiles.__getitem__, self.ids_of(nodes))
        return np.array([sum(filter(None, account.counts)) for account in accounts], np.int64)

    def review(self, queried: NodeArray) -> dict[str, int]:
        note(
            "Drew uniformly from all personal accounts, hubs and those with no follows included. "
            "Numbers that are unused, deleted or an organisation's were passed over."
        )
        if (failed := self._numbers.failed) > MOST_FAILED * self._numbers.tried:
            distrust(f"{failed:,} profiles failed to load. Run again to ask for them.")
        if hiding := sum(None in self._profiles[v].counts for v in self.ids_of(queried)):
            (distrust if hiding > MOST_FAILED * len(queried) else note)(
                f"{hiding:,} of {len(queried):,} profiles hide a count of follows, and are left "
                "out of its estimates. To read their lists instead, add --access crawl."
            )
        return super().review(queried)
