"""Calling the user's functions of a node's id."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from netsample.errors import InputError

Output = TypeVar("Output")


def answers(
    ask: Callable[[Any], Output], ids: Sequence[Hashable], threads: int
) -> Iterator[Output]:
    """The answer for each id, in order."""
    if threads > 1:
        with ThreadPoolExecutor(threads) as pool:
            yield from pool.map(ask, ids)
    else:
        yield from map(ask, ids)


def blamed(name: str, function: Callable[[Any], Output], remedy: str) -> Callable[[Any], Output]:
    """The function, with failures that name it and the node."""

    def ask(node_id: Hashable) -> Output:
        try:
            return function(node_id)
        except Exception as error:
            raise InputError(f"{name}({node_id!r}) failed with {error!r}. {remedy}") from error

    return ask
