"""Each kind of call to a service: answered from the cache, or else sent and then cached."""

from collections.abc import Sequence
from functools import partial

from netsample.web import readers
from netsample.web.answers import Reply
from netsample.web.transport import ReplyReader, Transport


class Client(Transport):
    """Asks for pages of lists, and for profiles."""

    async def page(self, path: str, account: str, side: int) -> Reply:
        """A page of one of an account's lists. Unlike the others, this takes a full path."""
        return await self._answer(path, partial(readers.page, self.source, side), account, side)

    async def profile(self, name: str) -> Reply:
        """An account's profile. The reply is empty if the service has no profiles."""
        if not (path := self.source.profile_path(name)):
            return Reply("ok")
        return await self._answer(self.full_path(path), partial(readers.profile, self.source), name)

    async def numbered(self, number: int) -> Reply:
        """The profile with this number, which is missing unless it is a person's."""
        path = self.full_path(self.source.numbered_path(number))
        return await self._answer(path, partial(readers.person, self.source))

    async def accounts(self, path: str) -> Reply:
        return await self._answer(self.full_path(path), partial(readers.profiles, self.source))

    async def profiles(self, names: Sequence[str]) -> Reply:
        """Several profiles. Each is cached by itself, as another run may batch them otherwise."""
        path = self.full_path(self.source.profiles_path(names))
        answer = await self._fresh(path, partial(readers.profiles, self.source))
        found = {account.id: Reply("ok", (account,)) for account in answer.accounts}
        otherwise = Reply("missing" if answer.outcome == "ok" else "failed")
        with self.cache.transaction():
            for name in names:
                self.cache.put(self._profile_path(name), name, None, found.get(name, otherwise))
        return answer

    def cached_profile(self, name: str) -> Reply | None:
        return self._cached(self._profile_path(name))

    def _profile_path(self, name: str) -> str:
        return self.full_path(self.source.profile_path(name) or "")

    def _cached(self, path: str) -> Reply | None:
        known = self.cache.get(path)
        return known if known and (known.outcome != "failed" or self.source.offline) else None

    async def _answer(
        self, path: str, read: ReplyReader, account: str = "", side: int | None = None
    ) -> Reply:
        if (answer := self._cached(path)) is None:
            answer = await self._fresh(path, read, account)
            self.cache.put(path, account, side, answer)
        return answer
