"""From each kind of successful response to what is kept of it."""

from typing import Any

from httpx import Response

from netsample.web.answers import Account, Reply, shown_counts
from netsample.web.service import Service


def page(source: Service, side: int, response: Response) -> Reply:
    items, link = source.page(response, source.sides[side])
    # Only a link's path is kept, so that it cannot lead the token to another host.
    following = response.url.join(link).raw_path.decode() if link else None
    return Reply("ok", _accounts(source, items, are_profiles=source.counts_in_lists), following)


def profile(source: Service, response: Response) -> Reply:
    return Reply("ok", _accounts(source, [response.json()]))


def profiles(source: Service, response: Response) -> Reply:
    return Reply("ok", _accounts(source, source.profiles(response)))


def person(source: Service, response: Response) -> Reply:
    return profile(source, response) if source.is_person(response.json()) else Reply("missing")


def _accounts(source: Service, items: Any, *, are_profiles: bool = True) -> tuple[Account, ...]:
    if not isinstance(items, list):
        raise TypeError("the items are no list")
    return tuple(_account(source, item, are_profiles) for item in items)


def _account(source: Service, item: Any, is_profile: bool) -> Account:
    account = source.account(item)
    if not is_profile and all(count is None for count in account.counts):
        return account._replace(counts=())  # not hidden: its profile may yet show them
    account = account._replace(counts=shown_counts(account.counts))
    if account.partial or not account.counts:  # it is never drawn, or the item is no profile
        return account
    given = ((name, item.get(key)) for name, key in source.profile_counts.items())
    return account._replace(others=tuple(pair for pair in given if pair[1] is not None))
