"""The description of a web API: where its lists are, and how politely to ask for them."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import Field

from netsample.interfaces.source import Source
from netsample.web.answers import Account

if TYPE_CHECKING:
    from httpx import Response


class Service(Source):
    """All that a client needs to know of an API. Plugins subclass ``WebSource``."""

    api: ClassVar[str]
    """The service's own address."""
    sides: ClassVar[tuple[str, ...]] = ("following", "followers")
    """An account's outgoing and incoming lists, or its one list if ties go both ways."""
    headers: ClassVar[dict[str, str]] = {}
    token_variable: ClassVar[str] = ""
    """The environment variable that may hold a bearer token."""
    token_host: ClassVar[str | None] = None
    """The host that issues such tokens, if there is only one."""
    hourly_limits: ClassVar[tuple[float, float]] = math.inf, math.inf
    """The documented requests an hour, without a token and with one, to predict the time."""
    counts_in_lists: ClassVar[bool] = False
    """Whether each item of a list is a whole profile."""
    profiles_per_request: ClassVar[int] = 1
    """How many profiles ``profiles_path`` can ask for at once."""
    profile_counts: ClassVar[dict[str, str]] = {}
    """Further numbers to offer as attributes: each one's name, and its key in a profile."""
    start_advice: ClassVar[str] = ""
    """What else to try when the start account cannot be found."""

    api_url: str | None = None
    """The API's address, if it is not the service's own."""
    cache: Path | None = None
    """The SQLite file that keeps every answer. Default: NAME-ACCOUNT.sqlite in this folder."""
    mutual: bool = False
    """Join two accounts only if each follows the other. By default one follow is enough."""
    max_list: int = Field(10_000, ge=1)
    """The longest list to read. An account with a longer one is known only by its counts."""
    max_requests: int | None = Field(None, ge=1)
    """The most requests to send, retries included."""
    offline: bool = False
    """Read only the cache."""
    concurrency: int = Field(32, ge=1, le=100)
    """The most requests in flight."""
    per_minute: int | None = Field(None, ge=1)
    """The most requests a minute, whatever is allowed. Default: 600, except on loopback."""
    retries: int = Field(6, ge=0, le=20)
    """How often to repeat a request that failed."""
    timeout: float = Field(20, gt=0)
    """Seconds to wait for one whole answer."""

    @abstractmethod
    def list_path(self, account: Account, side: str) -> str:
        """The path and query of a list's first page. Quote the account's name in it."""

    @abstractmethod
    def account(self, item: Any) -> Account:
        """The account in one item of a list, or in a profile."""

    def page(self, response: Response, side: str) -> tuple[list[Any], str | None]:
        """A page's items and the next page's URL: by default, a JSON array and a ``Link``."""
        return response.json(), response.links.get("next", {}).get("url")

    def profile_path(self, name: str) -> str | None:
        """Where a typed name or an id leads to its account, if the API has such a place."""
        return None

    def profiles_path(self, ids: Sequence[str]) -> str:
        """Where to get these accounts' profiles, if ``profiles_per_request`` is above 1."""
        raise NotImplementedError

    def profiles(self, response: Response) -> list[Any]:
        """The items in an answer that holds several accounts: by default, a JSON array."""
        return response.json()  # type: ignore[no-any-return]

    def later_accounts_path(self, number: int) -> str | None:
        """If accounts are numbered from 1: where any with a higher number than this are listed."""
        return None

    def numbered_path(self, number: int) -> str:
        """The profile with this number. With ``later_accounts_path``, it gives uniform draws."""
        raise NotImplementedError

    def is_person(self, item: Any) -> bool:
        """Whether a numbered profile is one to draw, unlike an organisation's."""
        return True

    def is_missing(self, response: Response) -> bool:
        """Whether an answer says that the account does not exist."""
        return response.status_code in (404, 410)

    def locate(self, name: str) -> tuple[str, str]:
        """The API's address and the account, from what follows the location's colon."""
        return self.api_url or self.api, name
