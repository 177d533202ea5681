"""From a name that the user typed to the account at which a crawl begins."""

from netsample.errors import InputError
from netsample.runtime.journal import note
from netsample.web.answers import Account
from netsample.web.client import Client
from netsample.web.gauge import Gauge
from netsample.web.lists import look_up
from netsample.web.profiles import Profiles
from netsample.web.transport import GaveUpError

STAND_INS = 20
"""Neighbours to try in place of a start whose own lists are too long."""
_CAUSES = {
    "hidden": "has hidden or empty lists",
    "partial": "has lists that this server does not give in full",
    "complete": "has no follows, or with --mutual none that is returned",
}


def start_profile(client: Client, name: str, gauge: Gauge) -> Account:
    """The account of that name, with as much as its profile adds."""
    try:
        answer = gauge.finished(client.profile(name))
    except GaveUpError as error:
        raise InputError(f"{error} {client.source.start_advice}".strip()) from None
    if answer.outcome == "missing":
        raise _absent(client, name)
    return answer.account or Account(name)


def entry(client: Client, name: str, profiles: Profiles, gauge: Gauge) -> str:
    """The id of the account with that name or, if it is a hub, of one next to it."""
    account = start_profile(client, name, gauge)
    found = gauge.finished(look_up(client, account, glance=True))
    profiles.remember([account, *found.neighbors])
    if found.status == "complete" and found.neighbors:
        return account.id
    stand_ins = [other for other in found.neighbors if not other.partial][:STAND_INS]
    for other in stand_ins if found.status == "partial" else ():
        if gauge.finished(look_up(client, other)).status == "complete":
            note(f"The lists of {name} cannot be read in full, so {other.id} is the start.")
            return other.id
    if found.status == "missing":
        raise _absent(client, name)
    raise InputError(f"The account {name!r} {_CAUSES[found.status]}. Start from another.")


def _absent(client: Client, name: str) -> InputError:
    advice = client.source.start_advice or "Start from another."
    return InputError(f"The account {name!r} does not exist at {client.api}. {advice}")
