"""A web API as a network."""

from __future__ import annotations

import asyncio
from collections.abc import Hashable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

import numpy as np
from numpy.random import Generator

from netsample.access.listing import Listing
from netsample.data.arrays import BoolArray, IntArray, NodeArray, distinct
from netsample.data.graph import Network, UnreadHubs, WebCrawl
from netsample.errors import ExhaustedError
from netsample.runtime.journal import distrust, logger, note
from netsample.web.answers import Account
from netsample.web.client import Client
from netsample.web.hubs import HubFinder
from netsample.web.lists import Lookup, look_up
from netsample.web.network import WebNetwork
from netsample.web.numbers import Numbers, highest_number
from netsample.web.roster import Roster
from netsample.web.starts import entry, start_profile
from netsample.web.tasks import submit

WALK_COST, LISTED_COST, BATCHED_COST = 10, 3.5, 8
"""The usual requests for each account: for a plain walk, for a walk that reads profiles' counts
from the lists, and for one that asks for profiles in batches."""
CUT_SHARE = 0.02
"""A result is unreliable if over this share of links lead to accounts whose lists were cut off."""


class Crawl(WebNetwork):
    """Looks accounts up concurrently, and hands them over in the order they were asked for."""

    one_way_tolerance = 0.01  # people follow and unfollow during a crawl

    def __init__(self, client: Client, start: str, highest: int | None = None) -> None:
        super().__init__(client, WALK_COST)
        source, self.start_ids = client.source, [start]
        self.overlaps = not (self.rationed or source.offline)
        self._turns = asyncio.Semaphore(source.concurrency)
        self._pending: dict[Hashable, Future[Lookup]] = {}
        self._entered: dict[Hashable, int] = {}
        self._cut: set[Hashable] = set()
        self._lengths: dict[Hashable, dict[str, int]] = {}
        self._hubs = HubFinder(self._profiles, self._read_profiles)
        self._cheap_counts = source.counts_in_lists or source.profiles_per_request > 1
        if self.directed:
            self.profile_fields = ["in-degree", "out-degree", *self.profile_fields]
            self.listed_fields = ["mutual", *self.profile_fields]  # only hubs are ever listed
            self.offers = frozenset(["counts"] if self._cheap_counts else [])
        if highest:
            self._numbers = Numbers(client, highest, self._gauge, lists=False)
            self.offers |= {"nodes"}

    @property
    def web(self) -> WebCrawl:
        return self

    def announce(self) -> None:
        """Say what the edges mean, and where the answers go."""
        source, cache = self._source, self._client.cache
        joined = "each follows the other" if source.mutual else "either follows the other"
        if len(source.sides) > 1:
            kind = "mutual follows" if source.mutual else "union of the follows"
            note(f"Crawling the {kind}: two accounts are neighbours if {joined}.")
        logger.info("Answers are kept in %s.", cache.path)
        if date.today() - cache.began > timedelta(days=7):
            note(f"The cache dates from {cache.began}. For new answers, change --cache.")

    def widened(self) -> Network:
        highest = self._highest_number()
        return Crawl(self._client, str(self.start_ids[0]), highest) if highest else self

    def without_lists(self) -> Network | None:
        highest = self._highest_number() if self.directed else None
        return Roster(self._client, highest) if highest else None

    def node(self, node_id: Hashable) -> int:
        if node_id not in self._entered:
            name = str(node_id).removeprefix("@")
            found = entry(self._client, name, self._profiles, self._gauge)
            self._entered[node_id] = super().node(found)
        return self._entered[node_id]

    def random_nodes(self, count: int, rng: Generator) -> NodeArray:
        self._profiles.remember(accounts := list(self._numbers.draw(count, rng)))
        return self.handles(account.id for account in accounts)

    def look_up(self, ids: Sequence[Hashable]) -> Iterator[Listing]:
        for name, future in zip(ids, self._under_way(ids), strict=True):
            self._gauge.await_any([future])
            found = self._pending.pop(name).result()
            self._profiles.remember(filter(None, [found.measured, *found.neighbors]))
            if found.cut:
                self._cut.add(name)
            listing = Listing([other.id for other in found.neighbors], status=found.status)
            if self.directed and found.lists:
                listing = listing._replace(values=self._take_in(name, found), arcs=found.arcs)
            yield listing

    def look_up_profiles(self, ids: Sequence[Hashable]) -> Iterator[Mapping[str, Any]]:
        """The profiles' values.

        A list's length stands in for a count that is hidden, or that no request is left to ask for.
        """
        with suppress(ExhaustedError):
            self._read_profiles(ids)
        return ({**self._lengths.get(name, {}), **self._profiles.values(name)} for name in ids)

    def fetch_any(self, nodes: NodeArray) -> BoolArray:
        ready = np.array([node in self._fetched for node in nodes.tolist()])
        futures = self._under_way(self.ids_of(nodes[~ready]).tolist())
        if not ready.any():
            self._gauge.await_any(futures)
        ready[~ready] = [future.done() for future in futures]
        self.fetch(nodes[ready])
        return ready

    def counts_of(self, nodes: NodeArray) -> IntArray:
        self._gauge.usual_cost = LISTED_COST if self._source.counts_in_lists else BATCHED_COST
        self._gauge.foretell()
        self._read_profiles(names := self.ids_of(nodes).tolist())
        return np.array([*map(self._profiles.readable_counts, names)], np.int64).reshape(-1, 2)

    def ruled_out(self, nodes: NodeArray) -> BoolArray:
        return np.array([*map(self._profiles.is_ruled_out, self.ids_of(nodes).tolist())], bool)

    def free_among(self, nodes: NodeArray) -> int:
        return sum(self._profiles[name].partial for name in self.ids_of(nodes).tolist())

    def hubs_next_to(self, nodes: NodeArray) -> UnreadHubs | None:
        nodes = distinct(nodes)
        if not (self.directed and (hubs := self._hubs_listed_by(nodes))):
            return None
        note(
            f"{len(hubs):,} hub(s) with lists longer than {self._source.max_list:,} are in the "
            "estimates by the counts in their profiles."
        )
        for hub in hubs:
            self.remember(hub.id, self._profiles.values(hub.id))
        degrees = np.array([hub.longest for hub in hubs])
        share = self._hubs.readable_share(self.ids_of(nodes).tolist())
        return UnreadHubs(self.handles(hub.id for hub in hubs), degrees, (share * degrees).clip(1))

    def review(self, queried: NodeArray) -> dict[str, int]:
        counts = super().review(queried)
        cut = [self._profiles[name] for name in self.ids_of(queried).tolist() if name in self._cut]
        if self.directed:
            cut = [account for account in cut if not self._profiles.is_hub(account)]
        elif cut:
            cut = list({*cut, *self._hubs_listed_by(queried)})
        lists = [row for row in map(self.rows.neighbors, queried) if len(row)]
        if cut and lists:
            left_out = self.handles(account.id for account in cut)
            share = np.mean([np.isin(row, left_out).mean() for row in lists])
            (distrust if share > CUT_SHARE else note)(
                f"At least {share:.1%} of links lead to {len(cut):,} account(s) whose lists broke "
                f"off or are longer than {self._source.max_list:,}. With them, the mean degree "
                "could be higher by that share. Raise --max-list, or try again later."
            )
        return counts

    def _hubs_listed_by(self, nodes: NodeArray) -> list[Account]:
        return self._hubs.among(self.ids_of(self._entries(nodes)[1]).tolist())

    def _highest_number(self) -> int | None:
        if not self._source.later_accounts_path(1):
            return None
        with self.reading(None):
            # A wrong address, token or name shows here, with its own message.
            start_profile(self._client, str(self.start_ids[0]), self._gauge)
            return self._gauge.finished(highest_number(self._client))

    def _take_in(self, name: Hashable, found: Lookup) -> dict[str, float]:
        """Learn from an account's complete lists, and return the attributes that they give.

        Its followers and following are left to its profile, where profiles are cheap to read.
        """
        following, followers = found.lists
        self._hubs.take_in(name, followers)
        self._lengths[name] = lengths = {"in-degree": len(followers), "out-degree": len(following)}
        if None in self._profiles[name].counts:
            note("Some profiles hide a count of follows, so the length of the list stands in.")
            lengths = lengths | self._profiles.values(name)
        elif self._cheap_counts:
            lengths = {}
        return {**lengths, "mutual": found.mutual}

    def _under_way(self, ids: Sequence[Hashable]) -> list[Future[Lookup]]:
        if not set(self.handles(ids).tolist()) <= set(self._entered.values()):
            self._gauge.foretell()
        for name in ids:
            if name not in self._pending:
                self._pending[name] = submit(self._in_turn(self._profiles[name]))
        return [self._pending[name] for name in ids]

    async def _in_turn(self, account: Account) -> Lookup:
        async with self._turns:
            found = await look_up(self._client, account)
        if not account.partial:
            self._gauge.count()
        return found

    def _hang_up(self) -> None:
        while self._pending:
            self._pending.popitem()[1].cancel()
        super()._hang_up()
