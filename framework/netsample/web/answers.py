"""What is kept of a service's answers."""

from typing import Literal, NamedTuple


class Account(NamedTuple):
    """An account as a list or a profile shows it, which ``WebSource.account`` returns.

    Only ``id`` is needed. The other fields save requests.
    """

    id: str
    """The node's id, which must be spelt alike wherever the account appears."""
    key: str | None = None
    """What the API's paths call it, if that is not its id."""
    counts: tuple[int, ...] = ()
    """The length of each of its lists, in the order of the source's ``sides``."""
    partial: bool = False
    """Whether the service is known to hold only a part of its lists."""
    hidden: bool = False
    """Whether it is known to hide its lists."""
    others: tuple[tuple[str, float], ...] = ()
    """The names and values of the source's ``profile_counts``, which ``WebSource`` fills in."""


class Answer(NamedTuple):
    """One page of a list, or one or more profiles."""

    outcome: Literal["ok", "hidden", "missing", "failed"]
    accounts: tuple[Account, ...] = ()
    next: str | None = None
    """The path and query of the next page, with any token in them concealed."""
