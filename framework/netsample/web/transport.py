"""Sending a request within the rate limit, and again if it fails."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache, partial
from importlib.metadata import version
from time import time

import httpx
import tenacity

from netsample.errors import ExhaustedError, InputError
from netsample.web import readers
from netsample.web.answers import Reply
from netsample.web.cache import Cache
from netsample.web.credentials import LOOPBACK, authorization, concealed, revealed
from netsample.web.pace import Pace, is_refusal
from netsample.web.service import Service

ReplyReader = Callable[[httpx.Response], Reply]

BACKOFF = 0.25
"""The longest wait before the first retry, in seconds. It doubles with each."""
POLITE_RATE = 600
"""Requests a minute. GitHub refuses 900, a limit that no header shows."""
REDIRECTS, FORBIDDEN_TRIES = 5, 2
_RESUME = "The answers so far are in the cache, so the same command resumes."
_tls_context = cache(httpx.create_ssl_context)  # loading the certificates is slow


class GaveUpError(InputError):
    """A request kept failing, and the service answers no other."""


class _TryError(Exception):
    """A request that may go better another time."""

    def __init__(self, cause: str, *, forbidden: bool = False, refused: bool = False) -> None:
        super().__init__(cause)
        self.forbidden, self.refused = forbidden, refused


class Transport:
    """Sends requests to one host only, whatever a redirect or a link names."""

    def __init__(self, source: Service, api: httpx.URL, cache: Cache) -> None:
        self.source, self.api, self.cache = source, api, cache
        per_minute = source.per_minute or (math.inf if api.host in LOOPBACK else POLITE_RATE)
        self.pace, self.sent = Pace(60 / per_minute), 0
        self._headers = {"User-Agent": f"netsample/{version('netsample')}", **source.headers}
        self._headers |= authorization(source.token_variable, source.token_host, api)
        self._token = self._headers.get("Authorization", "").rpartition(" ")[2]
        self._with_token = bool(self._token)
        self.hourly_limit = source.hourly_limits[self._with_token]
        self.pace.pause(cache.waiting_until(with_token=self._with_token) - time())
        self._promised = self._unfinished = 0  # requests that are sent or waiting their turn
        self._prefix = api.raw_path.decode().rstrip("/")
        self._slots = asyncio.Semaphore(source.concurrency)
        self._idle: list[httpx.AsyncClient] = []

    def full_path(self, path: str) -> str:
        return self._prefix + path

    async def _fresh(self, path: str, read: ReplyReader, account: str = "") -> Reply:
        try:
            return await self._ask(path, read)
        except _TryError as failure:
            return await self._give_up(failure, path, read, account)

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().aclose()

    async def _give_up(
        self, failure: _TryError, path: str, read: ReplyReader, account: str
    ) -> Reply:
        """Record the account as failed if the service answers for another, and otherwise stop."""
        working = None if failure.refused else self.cache.working_page(besides=account)
        try:
            if working is None:
                raise failure
            await self._ask(working[0], partial(readers.page, self.source, working[1]))
        except _TryError:
            cause = concealed(f"{self.api.join(path)}: {failure}", self._token)
            raise GaveUpError(
                f"Gave up on {cause}. Check the address and the connection, or try later. {_RESUME}"
            ) from None
        try:
            return await self._try(path, read)  # the service may have only just come back
        except _TryError as last:
            return Reply("hidden" if failure.forbidden and last.forbidden else "failed")

    async def _ask(self, path: str, read: ReplyReader) -> Reply:
        def enough(state: tenacity.RetryCallState) -> bool:
            forbidden = state.outcome and getattr(state.outcome.exception(), "forbidden", False)
            return state.attempt_number > (FORBIDDEN_TRIES if forbidden else self.source.retries)

        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception_type(_TryError),
            stop=enough,
            wait=tenacity.wait_random_exponential(BACKOFF, max=60),
            reraise=True,
        )
        return await retrying(self._try, path, read)

    async def _try(self, path: str, read: ReplyReader) -> Reply:
        url = self.api.copy_with(raw_path=revealed(path, self._token).encode())
        for _ in range(REDIRECTS):
            response = await self._send(url)
            if response.next_request is None:
                return self._read(response, read)
            url = response.next_request.url
            if (url.scheme, url.netloc) != (self.api.scheme, self.api.netloc):
                raise _TryError(f"it redirects to {url.host}, and only --api-url is ever asked")
        raise _TryError("it redirects in a loop")

    async def _send(self, url: httpx.URL) -> httpx.Response:
        if self.source.offline:
            raise ExhaustedError(
                f"The cache {self.cache.path} does not hold all of this crawl. Give the sampler, "
                "budget and seed that filled it, or leave out --offline. (The default sampler "
                "depends on the estimators, and on the release of netsample.)"
            )
        if self._promised == self.source.max_requests:
            while self._unfinished:  # so that every answer that was paid for is cached
                await asyncio.sleep(0.01)
            raise ExhaustedError(f"Stopped at the limit of {self._promised:,} requests. {_RESUME}")
        self._promised, self._unfinished = self._promised + 1, self._unfinished + 1
        try:
            return await self._paced(url)
        finally:
            self._unfinished -= 1

    async def _paced(self, url: httpx.URL) -> httpx.Response:
        async with self._connection() as connection, self.pace:
            self.sent += 1
            try:
                response = await self._get(connection, url)
            except TimeoutError:
                raise _TryError(f"no answer in {self.source.timeout:g} s") from None
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                # A protocol error quotes the reply, which could echo the token.
                cause = error if isinstance(error, httpx.ConnectError) else "a broken reply"
                raise _TryError(f"{cause} ({type(error).__name__})") from None
            self.pace.heed(response)
        if wait := self.pace.wait:
            self.cache.wait_until(time() + wait, with_token=self._with_token)
        return response

    async def _get(self, connection: httpx.AsyncClient, url: httpx.URL) -> httpx.Response:
        async def hold_back(event: str, _: object) -> None:
            """A refusal may have come while this request was connecting."""
            while event.endswith("send_request_headers.started") and (wait := self.pace.wait):
                deadline.reschedule(asyncio.get_running_loop().time() + wait + self.source.timeout)
                await asyncio.sleep(wait)

        async with asyncio.timeout(self.source.timeout) as deadline:
            return await connection.get(url, extensions={"trace": hold_back})

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[httpx.AsyncClient]:
        """A client for each request in flight, as httpx scans a shared pool on every request."""
        async with self._slots:
            if not self._idle:
                self._idle.append(
                    httpx.AsyncClient(
                        headers=self._headers,
                        verify=_tls_context(),
                        timeout=None,
                        # A proxy from the environment would read the token of a plain request.
                        trust_env=self.api.host not in LOOPBACK,
                    )
                )
            connection = self._idle.pop()
            try:
                yield connection
            finally:
                self._idle.append(connection)

    def _read(self, response: httpx.Response, read: ReplyReader) -> Reply:
        source, status = self.source, response.status_code
        if is_refusal(response):
            raise _TryError(f"it keeps refusing with HTTP {status}", refused=True)
        if status == 401:
            given = "refuses the token" if self._with_token else "needs a token"
            raise InputError(f"{self.api} {given}. Set {source.token_variable} to a valid one.")
        if source.is_missing(response):
            return Reply("missing")
        if not response.is_success:
            raise _TryError(f"HTTP {status}", forbidden=status in (403, 451))
        try:
            answer = read(response)
        except (ValueError, LookupError, TypeError, AttributeError, httpx.InvalidURL) as error:
            raise _TryError(f"not the JSON of this API ({type(error).__name__}: {error})") from None
        return answer._replace(next=answer.next and concealed(answer.next, self._token))
