"""The graph that a comparison is about, in a form that is cheap to send to another process."""

import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np

from netsample.data.graph import Graph, Network
from netsample.errors import InputError
from netsample.interfaces.evaluation import Original, Value
from netsample.pipeline.load import load
from netsample.runtime.journal import journal, note
from netsample.runtime.threads import jobs, using_jobs


@dataclass(eq=False)
class _Shared(Original):
    """The full graph's results, for all runs. One computes each on all threads, as the rest
    wait."""

    threads: int

    def once(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        def with_notes() -> tuple[Value, list[str]]:
            with using_jobs(self.threads), journal(quiet=True) as said:
                return compute(), said.notes

        value, notes = super().once(key, with_notes)
        for text in notes:  # to every cell, not only to the one that came first
            note(text)
        return value


_received: dict[tuple[str, int], Original] = {}
_receiving = Lock()


class Subject:
    """A graph and what is known of it, shared by every cell in a process.

    A graph that was read from a location is pickled as that location, and a worker reads it once.
    """

    def __init__(self, network: Network, seed: int) -> None:
        graph = network.whole()
        self.seed, self.fingerprint = seed, _fingerprint(graph)
        self.location, self.read = network.origin.location, dict(network.origin.options)
        self._graph: Graph | None = graph
        self._original: Original | None = _Shared(seed, graph, jobs())

    def __getstate__(self) -> dict[str, Any]:
        state = vars(self) | {"_original": None}
        if self.location is not None:
            path = Path(self.location)  # a worker may have another working directory
            location = str(path.absolute()) if path.exists() else self.location
            state |= {"_graph": None, "location": location}
        return state

    def original(self) -> Original:
        if self._original is not None:
            return self._original
        key = self.fingerprint, self.seed
        with _receiving:
            if key not in _received:
                _received.clear()  # a worker outlives a comparison, and keeps one graph only
                _received[key] = _Shared(self.seed, self._graph or self._reread(), jobs())
            return _received[key]

    def _reread(self) -> Graph:
        with journal(quiet=True):
            graph = load(self.location, **self.read).whole()
        if _fingerprint(graph) != self.fingerprint:
            raise InputError(
                f"A worker found another graph at {self.location}. Give every machine the same "
                "file, under the same path."
            )
        return graph


def _fingerprint(graph: Graph) -> str:
    digest = hashlib.sha256(repr(list(graph.attributes)).encode())
    for array in (graph.ids, graph.indptr, graph.indices, graph.rows.weights):
        digest.update(_bytes_of(array))
    for array in graph.attributes.values():
        digest.update(_bytes_of(array))
    return digest.hexdigest()


def _bytes_of(array: np.ndarray[Any, Any]) -> bytes | memoryview:
    if array.dtype.kind in "biuf":
        return np.ascontiguousarray(array).data
    return repr(array.tolist()).encode()
