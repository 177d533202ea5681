"""Uniform accounts, from a service that numbers them."""

import math
from collections.abc import Hashable, Iterator

import numpy as np
from numpy.random import Generator

from netsample.errors import InputError
from netsample.web.answers import Account
from netsample.web.client import Client
from netsample.web.gauge import Gauge
from netsample.web.lists import look_up
from netsample.web.tasks import submit

MOST_BITS, CLOSE_ENOUGH = 40, 0.03
"""A binary search on the logarithm finds the highest number to within 2%, in 11 requests."""
PATIENCE = 100
"""Numbers to try for each account found."""
LISTS_EVERY = 4
"""Only lists show which follows are mutual. They are read for the accounts that follow anyone, but
for no more than one in this many of all accounts."""


async def highest_number(client: Client) -> int | None:
    """A number just above every account's, if the service numbers them and will say."""
    low, high, any_found = 0.0, float(MOST_BITS), False
    while high - low > CLOSE_ENOUGH:
        middle = (low + high) / 2
        if not (path := client.source.later_accounts_path(int(2**middle))):
            return None
        if client.source.offline and not client.cache.get(client.full_path(path)):
            return None
        if (answer := await client.accounts(path)).outcome != "ok":
            return None
        low, high = (middle, high) if answer.accounts else (low, middle)
        any_found |= bool(answer.accounts)
    return math.ceil(2**high) if any_found else None


class Numbers:
    """Tries uniform numbers, and keeps those that are people's accounts."""

    def __init__(self, client: Client, highest: int, gauge: Gauge, *, lists: bool) -> None:
        self._client, self._highest, self._gauge, self._lists = client, highest, gauge, lists
        self.mutual: dict[Hashable, int | None] = {}
        """The mutual follows of the accounts whose ``lists`` were read."""
        self.tried = self.found = self.failed = 0
        self.restart()

    def restart(self) -> None:
        """Begin a run, so that the same draws have their lists read again."""
        self._due = LISTS_EVERY

    def draw(self, count: int, rng: Generator) -> Iterator[Account]:
        """Draw accounts. No number is tried beyond those needed, so a smaller draw is a prefix."""
        goal = self.found + count
        while (needed := goal - self.found) > 0:
            if self.tried > PATIENCE * (self.found + 10):
                raise InputError(
                    f"Only {self.found:,} of {self.tried:,} numbers are accounts at "
                    f"{self._client.api}, which is too few to draw from. Add --access crawl."
                )
            numbers = (rng.random(needed) * self._highest).astype(np.int64) + 1
            yield from self._try(numbers.tolist())

    def _try(self, numbers: list[int]) -> Iterator[Account]:
        ahead = self._client.source.concurrency
        futures = [submit(self._account(number)) for number in numbers[:ahead]]
        try:
            for index in range(len(numbers)):
                self._gauge.await_any(futures[:1])
                account = futures.pop(0).result()
                futures += map(submit, map(self._account, numbers[index + ahead :][:1]))
                self.tried, self.found = self.tried + 1, self.found + bool(account)
                if account:
                    if self._lists:
                        self.mutual[account.id] = self._mutual_count(account)
                    yield account
        finally:
            for future in futures:
                future.cancel()

    async def _account(self, number: int) -> Account | None:
        answer = await self._client.numbered(number)
        self.failed += answer.outcome == "failed"
        return answer.account

    def _mutual_count(self, account: Account) -> int | None:
        """The account's mutual follows, or ``None`` if it is not its turn to have its lists read.

        The turns depend only on the earlier draws, so they add no bias.
        """
        self._due += 1
        if account.counts[0] == 0:  # it follows nobody
            return 0
        if self._due < LISTS_EVERY:
            return None
        self._due -= LISTS_EVERY
        if 0 in account.counts:
            return 0
        self._gauge.await_any([lists := submit(look_up(self._client, account))])
        return found.mutual if (found := lists.result()).status == "complete" else None
