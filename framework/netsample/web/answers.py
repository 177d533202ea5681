"""What is kept of a service's answers."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple


class Account(NamedTuple):
    """An account as a list or a profile shows it, which ``WebSource.account`` returns.

    Only ``id`` is needed. The other fields save requests.
    """

    id: str
    """The node's id, which must be spelt alike wherever the account appears."""
    key: str | None = None
    """What the API's paths call it, if that is not its id."""
    counts: tuple[int | None, ...] = ()
    """The length of each of its lists, in the order of the source's ``sides``. One that is
    ``None`` or negative is hidden, and is found by reading the list."""
    partial: bool = False
    """Whether the service is known to hold only a part of its lists."""
    hidden: bool = False
    """Whether it is known to hide its lists."""
    others: tuple[tuple[str, float], ...] = ()
    """The names and values of the source's ``profile_counts``, which ``WebSource`` fills in."""

    @property
    def longest(self) -> int:
        """The largest count that it shows, or 0."""
        return max(filter(None, self.counts), default=0)


def shown_counts(counts: Iterable[Any]) -> tuple[int | None, ...]:
    """Counts as a service gave them, with ``None`` for each that it hides."""
    return tuple(None if count is None or int(count) < 0 else int(count) for count in counts)


class Reply(NamedTuple):
    """One page of a list, or one or more profiles."""

    outcome: Literal["ok", "hidden", "missing", "failed"]
    accounts: tuple[Account, ...] = ()
    next: str | None = None
    """The path and query of the next page, with any token in them concealed."""

    @property
    def account(self) -> Account | None:
        """The account in the reply to a request for one profile."""
        return self.accounts[0] if self.accounts else None
