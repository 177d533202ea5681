"""Refusing polars in a forked process, where it would wait for its parent's threads for ever."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from netsample.errors import InputError

_owner: int | None = None
"""The process in which polars started its threads, once that process has forked."""


def refuse_broken_fork() -> None:
    """Call this before using polars where a worker process may be the caller."""
    if _owner not in (None, os.getpid()):
        raise InputError(
            "A forked process cannot read a table or a file once its parent has used polars, which "
            'would hang. Start the workers with multiprocessing.get_context("spawn"), or load the '
            "graph before they start."
        )


def _before_fork() -> None:
    """Record whether polars has started its threads, which it does on first use.

    This reads Linux's list of threads. Other systems do not fork by default.
    """
    global _owner
    if _owner is None and "polars" in sys.modules:
        for name in Path("/proc/self/task").glob("*/comm"):
            with suppress(OSError):  # the thread has ended
                if name.read_bytes().startswith(b"polars-0"):
                    _owner = os.getpid()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork)
