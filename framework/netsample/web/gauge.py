"""A crawl's cost in requests and time: predicted before it begins, and shown as it goes."""

import math
from collections.abc import Coroutine, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from time import monotonic
from typing import Any

from netsample.runtime.journal import logger
from netsample.runtime.progress import Advance, progress
from netsample.web.client import Client
from netsample.web.tasks import Value, submit

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
LONG_WAIT, LINE_EVERY = 10, 10 * MINUTE
"""A log file shows no progress bar. It gets a line for a wait of over ``LONG_WAIT`` seconds, and
otherwise one every ``LINE_EVERY`` seconds."""
PRIOR_ACCOUNTS = 30
"""In predicting the cost, the usual figure counts as much as a measurement on this many
accounts."""


class Gauge:
    """Waits for requests, and meanwhile tells what they have cost and will cost."""

    def __init__(self, client: Client, usual_cost: float) -> None:
        self._client, self.usual_cost = client, usual_cost
        """Requests for each account, until the crawl has its own figure."""
        self._budget: int | None = None
        self._advance: Advance | None = None
        self._start()

    def _start(self) -> None:
        self._began, self._quiet_until = monotonic(), 0.0
        self._last_line, self._sent_before = self._began, self._client.sent
        self._done = self._cached = self._drawn = self._foretold = 0

    @contextmanager
    def shown(self, budget: int | None) -> Iterator[None]:
        """Surrounds one run's sampling."""
        self._start()
        try:
            with progress("Crawling", budget) as self._advance:
                yield
        finally:
            self._advance = self._budget = None

    @property
    def is_shown(self) -> bool:
        return self._advance is not None

    def expect(self, budget: int) -> None:
        self._budget = budget

    def count(self) -> None:
        """Count an account as read. Those before the first request came from the cache."""
        self._done += 1
        self._cached += self._sent == 0

    def finished(self, work: Coroutine[Any, Any, Value]) -> Value:
        """The result of this work, which is cancelled if the wait is interrupted."""
        future = submit(work)
        try:
            self.await_any([future])
            return future.result()
        finally:
            future.cancel()

    def await_any(self, futures: list[Future[Value]]) -> None:
        self._show()
        while not wait(futures, 0.25, FIRST_COMPLETED).done:
            self._show()

    def foretell(self) -> None:
        """Say what the rest will cost, once for each budget. If that is over a day, suggest
        less."""
        source, budget = self._client.source, self._budget
        if not budget or budget == self._foretold or source.offline:
            return
        self._foretold, requests = budget, self._requests_left()
        if (seconds := self._at_the_limit(requests)) < MINUTE:
            return
        cost = f"about {_rounded(requests):,} requests and {_span(seconds)}"
        logger.info("Up to %s accounts will take %s, less what is cached.", f"{budget:,}", cost)
        if seconds > DAY:
            logger.warning("That is over a day. %s.", self._shorter(requests, seconds))

    def _shorter(self, requests: float, seconds: float) -> str:
        source, budget = self._client.source, (self._budget or 0) * DAY / seconds
        advice = f"--budget {_rounded(budget, math.floor)} would finish within one"
        if (faster := source.hourly_limits[1]) > self._client.hourly_limit:
            with_token = _span(max(requests / faster * HOUR, requests * self._client.pace.gap))
            advice += f", and with a token in {source.token_variable} it all takes {with_token}"
        return advice

    @property
    def _sent(self) -> int:
        return self._client.sent - self._sent_before

    def _requests_left(self) -> float:
        paid = self._done - self._cached
        each = (self._sent + PRIOR_ACCOUNTS * self.usual_cost) / (paid + PRIOR_ACCOUNTS)
        left, most = max((self._budget or 0) - self._done, 0), self._client.source.max_requests
        return min(left * each, most - self._client.sent if most else math.inf)

    def _at_the_limit(self, requests: float) -> float:
        return requests * max(HOUR / self._client.hourly_limit, self._client.pace.gap)

    def _show(self) -> None:
        now, pause, done = monotonic(), self._client.pace.wait, self._done
        parts = [f"{done:,} accounts", f"{self._sent:,} requests"]
        if pause >= 1:
            parts.append(f"waiting {_span(pause)} for the rate limit")
        if self._budget and done > self._cached and self._sent:
            left = self._requests_left()
            seconds = max(left * (now - self._began) / self._sent, self._at_the_limit(left))
            parts.append(f"about {_rounded(left):,} more in {_span(seconds)}")
        if self._advance:
            self._advance(done - self._drawn, ", ".join(parts))
            self._drawn = done
        if now > self._quiet_until and (pause > LONG_WAIT or now > self._last_line + LINE_EVERY):
            self._quiet_until, self._last_line = now + pause, now
            logger.info("%s.", ", ".join(parts))


def _rounded(count: float, how: Any = round) -> int:
    """To two significant digits."""
    unit = 10 ** max(len(str(int(count))) - 2, 0)
    return int(how(count / unit) * unit)


def _span(seconds: float) -> str:
    units = {"days": DAY, "hours": HOUR, "minutes": MINUTE}
    name, unit = next(((n, u) for n, u in units.items() if seconds >= 2 * u), ("seconds", 1))
    return f"{seconds / unit:.0f} {name}"
