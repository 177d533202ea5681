"""Dense linear algebra on one thread."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock
from typing import Any

_lock, _limit = Lock(), ExitStack()
_users = 0


@contextmanager
def single_threaded() -> Iterator[None]:
    """Keep BLAS, which numpy and scipy multiply matrices with, to one thread in this block.

    Its own threads ignore ``--jobs``, and their number changes how sums are rounded. The limit
    holds for the whole process, until the last thread has left such a block.
    """
    global _users
    with _lock:
        if _users == 0:
            _limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0:
                _limit.close()


@cache
def _libraries() -> Any:
    import scipy.linalg  # noqa: F401  (its BLAS must be loaded to be found)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
