"""The base of every source that crawls a web API."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from netsample.errors import InputError
from netsample.runtime.extras import needs_extra
from netsample.web.cache import Cache
from netsample.web.service import Service

if TYPE_CHECKING:
    from netsample.access.remote import Remote


class WebSource(Service):
    """A follow graph behind a JSON API, opened as ``NAME:ACCOUNT``.

    A subclass says where the lists are and how to read them. The base adds paging, concurrency,
    rate limits, retries, the token and the cache.
    """

    def open(self, location: Any) -> Remote:
        with needs_extra("web"):
            from netsample.web.client import Client
            from netsample.web.crawl import Crawl
            from netsample.web.credentials import checked_address

        service = type(self).__name__.lower()
        typed = str(location).split(":", 1)[-1].strip().removeprefix("@")
        if not typed or re.search(r"[/\s]", typed):
            raise InputError(f"Name an account to start from, as in {service}:NAME, and no URL.")
        address, start = self.locate(typed)
        api = checked_address(address)
        words = [service, typed, *([api.netloc.decode()] if self.api_url else [])]
        default = re.sub(r"[^\w.@-]", "-", "-".join(words).lower()) + ".sqlite"
        path = (self.cache or Path(default)).expanduser()
        if self.offline and not path.exists():
            raise InputError(f"There is no cache at {path}. Name the crawl's with --cache.")
        cache = Cache(path, str(api))
        crawl = Crawl(Client(self, api, cache), start)
        crawl.announce()
        return crawl
