"""Reading an account's lists, page by page."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from netsample.access.listing import Status
from netsample.errors import ExhaustedError
from netsample.web.answers import Account
from netsample.web.client import Client
from netsample.web.tasks import together

PAGES_BEFORE_PROFILE = 3
"""After this many pages, the profile is read: its counts may show that the list is too long."""
BARREN_PAGES = 20
"""Pages in a row with nobody new, after which the cursors are taken to lead nowhere."""


class Lookup(NamedTuple):
    status: Status
    neighbors: list[Account]
    """Those that were seen, which are all of them only if the status is complete."""
    cut: bool = False
    """Whether a list was too long or broke off, which happens most to the best connected."""
    measured: Account | None = None
    """The account's own profile, if that was read."""
    lists: tuple[Collection[Account], ...] = ()
    """Each of its lists, if they are complete."""

    @property
    def arcs(self) -> list[tuple[bool, bool]]:
        """For each neighbour, whether it is followed, and whether it is a follower."""
        following, followers = ({other.id for other in one} for one in self.lists)
        return [(other.id in following, other.id in followers) for other in self.neighbors]

    @property
    def mutual(self) -> int:
        """How many accounts are in all of its lists."""
        return len(set.intersection(*({other.id for other in one} for one in self.lists)))


class _List:
    def __init__(self, client: Client, account: Account, side: int) -> None:
        self.client, self.owner, self.side = client, account.id, side
        first = client.source.list_path(account, client.source.sides[side])
        self.next: str | None = client.full_path(first)
        if any(account.counts) and account.counts[side : side + 1] == (0,):
            self.next = None
        self.accounts: dict[str, Account] = {}
        self.outcome = "ok"
        self._asked: set[str] = set()
        self._barren = 0

    async def read(self, pages: int | None = None) -> None:
        """Follow the pages until the list ends, fails, loops or grows too long."""
        while self.next and self.next not in self._asked and len(self._asked) != pages:
            if self._barren == BARREN_PAGES or len(self.accounts) > self.client.source.max_list:
                return
            self._asked.add(self.next)
            answer = await self.client.page(self.next, self.owner, self.side)
            known = len(self.accounts)
            self.accounts.update((account.id, account) for account in answer.accounts)
            self._barren = 0 if len(self.accounts) > known else self._barren + 1
            self.outcome, self.next = answer.outcome, answer.next

    def is_as_long_as(self, profile: Account) -> bool:
        """Whether it holds as many accounts as the profile counts, so no more pages matter."""
        count = profile.counts[self.side] if profile.counts else None
        return count is not None and len(self.accounts) >= count


async def look_up(client: Client, account: Account, *, glance: bool = False) -> Lookup:
    """An account's neighbours, and whether they are all of them.

    Lists that its profile shows to be hidden or too long are not requested. With ``glance``, the
    first page of a list that is too long is read all the same.
    """
    source, measured = client.source, None
    if account.partial or account.hidden:
        return Lookup("partial" if account.partial else "hidden", [])
    if account.longest > source.max_list and not glance:
        return Lookup("partial", [], cut=True)
    lists = [_List(client, account, side) for side in range(len(source.sides))]

    def too_long() -> bool:
        return max(account.longest, *(len(one.accounts) for one in lists)) > source.max_list

    async def measure() -> None:
        nonlocal account, measured
        if not account.counts and (measured := (await client.profile(account.id)).account):
            account = measured

    await together(one.read(1 if too_long() else PAGES_BEFORE_PROFILE) for one in lists)
    if any(one.next for one in lists) and not too_long():
        await together([measure(), *(one.read(PAGES_BEFORE_PROFILE + 1) for one in lists)])
    if not too_long():
        await together(one.read() for one in lists)
    else:
        with suppress(ExhaustedError):  # without its counts, a hub is only left out
            await measure()

    outcomes = {one.outcome for one in lists}
    everyone = {name: other for one in lists for name, other in one.accounts.items()}
    neighbors = [
        other
        for name, other in everyone.items()
        if not source.mutual or all(name in one.accounts for one in lists)
    ]
    endless = any(one.next and not one.is_as_long_as(account) for one in lists)
    if "missing" in outcomes:
        return Lookup("missing", [])
    if "failed" in outcomes or endless or too_long():
        return Lookup("partial", neighbors, cut=True, measured=measured)
    if "hidden" in outcomes or not (everyone or set(account.counts) == {0}):
        return Lookup("hidden", neighbors)
    members = tuple(one.accounts.values() for one in lists)
    return Lookup("complete", neighbors, measured=measured, lists=members)
