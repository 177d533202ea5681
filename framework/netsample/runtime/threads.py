"""Threads over compiled kernels, which share memory and release the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar, copy_context
from functools import cache
from itertools import islice
from typing import TypeVar

import numba

from netsample.errors import InputError

Item = TypeVar("Item")
Output = TypeVar("Output")

_jobs: ContextVar[int | None] = ContextVar("jobs", default=None)


def jobs() -> int:
    """How many threads may work at once: ``--jobs``, or else every core that this process has."""
    return _jobs.get() or int(numba.config.NUMBA_DEFAULT_NUM_THREADS)


@contextmanager
def using_jobs(count: int | None) -> Iterator[None]:
    """Limit the threads of this block. ``None`` leaves the limit as it is.

    polars, which reads and writes tables, obeys only ``POLARS_MAX_THREADS``, set before its import.
    """
    if count is not None and count < 1:
        raise InputError(f"jobs must be 1 or more, not {count}. Leave it out to use every core.")
    token = _jobs.set(count or _jobs.get())
    try:
        yield
    finally:
        _jobs.reset(token)


def thread_map(function: Callable[[Item], Output], items: Iterable[Item]) -> list[Output]:
    """Apply ``function`` to each item, in order, on up to ``jobs()`` threads.

    Split the work into the same items whatever ``jobs()`` is, each with its own child of
    ``rng.spawn``, and one seed gives one result.
    """
    todo = deque(enumerate(items))
    threads = min(jobs(), len(todo))
    if threads <= 1:
        return [function(item) for _, item in todo]
    outputs: dict[int, Output] = {}
    errors: dict[int, Exception] = {}

    def serve() -> None:
        with suppress(IndexError):  # nothing is left
            while not errors:
                index, item = todo.popleft()
                try:
                    outputs[index] = context.copy().run(function, item)
                except Exception as error:
                    errors[index] = error

    with using_jobs(jobs() // threads):
        context = copy_context()
    pool = _pool(max(threads, os.cpu_count() or 1))
    helpers = [pool.submit(serve) for _ in range(threads - 1)]
    try:
        serve()  # the caller works too, so it never waits for a thread to wake or become free
    finally:
        todo.clear()  # so that Ctrl-C does not wait for the rest
    for helper in helpers:
        if not helper.cancel():
            helper.result()
    if errors:
        raise errors[min(errors)]
    return [outputs[index] for index in range(len(outputs))]


@cache
def _pool(most: int) -> ThreadPoolExecutor:
    """Threads are started as needed and then kept, as some work comes in steps of a millisecond."""
    return ThreadPoolExecutor(most)


if hasattr(os, "register_at_fork"):  # a forked process has none of its parent's threads
    os.register_at_fork(after_in_child=_pool.cache_clear)


def thread_stream(function: Callable[[Item], Output], items: Iterable[Item]) -> Iterator[Output]:
    """Like ``thread_map``, for outputs that are used one by one: only a few are made ahead."""
    if (threads := jobs()) == 1:
        yield from map(function, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        submitted = (pool.submit(copy_context().run, function, item) for item in items)
        coming = deque(islice(submitted, 2 * threads))
        while coming:
            coming.extend(islice(submitted, 1))
            yield coming.popleft().result()


def ahead(items: Iterator[Item]) -> Iterator[Item]:
    """The same items, each made on a second thread if ``--jobs`` allows one."""
    if jobs() == 1:
        yield from items
        return
    with ThreadPoolExecutor(1) as pool:
        coming = [pool.submit(next, items, None) for _ in range(4)]
        while (item := coming.pop(0).result()) is not None:
            coming.append(pool.submit(next, items, None))
            yield item
