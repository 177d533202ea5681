"""What profiles say of accounts, asked for in the cheapest way that the service has."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from netsample.web.answers import Account
from netsample.web.client import Client
from netsample.web.tasks import together


class Profiles:
    """The accounts of which more than the id is known."""

    def __init__(self, client: Client) -> None:
        self._client, self._source = client, client.source
        self._known: dict[Hashable, Account] = {}
        self._asked: set[str] = set()

    def __getitem__(self, name: Hashable) -> Account:
        return self._known.get(name) or Account(str(name))

    def remember(self, accounts: Iterable[Account]) -> None:
        for account in accounts:
            if any(account[1:]) and not self[account.id].counts:
                self._known[account.id] = account

    def lacking(self, names: Iterable[Hashable]) -> list[str]:
        """Those whose profiles are still to be asked for."""
        accounts = map(self.__getitem__, dict.fromkeys(names))
        return [a.id for a in accounts if not (a.counts or a.partial or a.id in self._asked)]

    async def fetch(self, names: Sequence[str]) -> None:
        """Read these profiles, as many to a request as the service allows."""
        if (size := self._source.profiles_per_request) > 1:
            cached = {name: self._client.cached_profile(name) for name in names}
            wanted = [name for name, answer in cached.items() if answer is None]
            batches = (wanted[first : first + size] for first in range(0, len(wanted), size))
            answers = [*filter(None, cached.values())]
            answers += await together(map(self._client.profiles, batches))
        else:
            answers = await together(map(self._client.profile, names))
        self.remember(account for answer in answers for account in answer.accounts)
        self._asked.update(names)

    def is_hub(self, account: Account) -> bool:
        """Whether an account's lists could be read, except that they are longer than
        ``max_list``."""
        return not account.partial and account.longest > self._source.max_list

    def is_ruled_out(self, name: Hashable) -> bool:
        """Whether what is known of an account says that its lists cannot be read in full."""
        account = self._known.get(name)
        return bool(account and (account.partial or account.hidden or self.is_hub(account)))

    def readable_counts(self, name: Hashable) -> tuple[int, int]:
        """Its followers and following, or zeros if its lists are known to be unreadable.

        They only guide a walk, so the other count can stand in for a hidden one.
        """
        account = self[name]
        if len(account.counts) < 2 or self.is_ruled_out(name):
            return 0, 0
        following, followers = (account.longest if n is None else n for n in account.counts)
        return followers, following or int(not followers)  # a listed account has some link

    def values(self, name: Hashable) -> dict[str, Any]:
        """What is known of an account, as node attributes."""
        account = self[name]
        counts = zip(("out-degree", "in-degree"), account.counts, strict=False)
        return {key: value for key, value in (*counts, *account.others) if value is not None}
