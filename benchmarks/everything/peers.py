"""The peers of the cases that have some. Each has only to do the job on plain node numbers."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

import igraph
import networkit

from benchmarks.everything.cases import Work, written
from benchmarks.everything.shapes import in_memory
from benchmarks.graphs import to_igraph, to_networkit
from benchmarks.speed import formats, sparsify


@lru_cache(1)
def _igraph(file: Path):
    return to_igraph(in_memory(file))


@lru_cache(1)
def _networkit(file: Path):
    (copy := to_networkit(in_memory(file))).indexEdges()
    return copy


def _read(suffix: str, peer: str, file: Path) -> Work:
    (read,) = (read for *key, read in READERS if key == [suffix, peer])
    return partial(read, str(written(suffix, file)))


def _write(suffix: str, prepare: Callable, file: Path) -> Work:
    return partial(prepare(in_memory(file)), str(file.with_suffix(f".peer.{suffix}")))


def _sparsify(method: type, file: Path) -> Work:
    return partial(method().getSparsifiedGraphOfSize, _networkit(file), 0.3)


def _plm(file: Path) -> Work:
    return networkit.community.PLM(_networkit(file)).run


def _leiden(file: Path) -> Work:
    return partial(_igraph(file).community_leiden, "modularity")


READERS = [*formats.READERS, ("txt", "igraph", partial(igraph.Graph.Read_Ncol, directed=False))]
"""NetworKit's is the faster reader of edge lists, but it takes no text ids."""
PEERS: list[tuple[str, str, Callable[[Path], Work]]] = [
    ("clusterer leiden", "NetworKit PLM", _plm),
    ("clusterer leiden", "igraph", _leiden),
    *((f"write {s}", peer, partial(_write, s, prepare)) for s, peer, prepare in formats.WRITERS),
    *((f"read {s}", peer, partial(_read, s, peer)) for s, peer, _ in READERS),
    *((f"sampler {n}", "NetworKit", partial(_sparsify, m)) for n, m in sparsify.PEERS.items()),
]
