"""The graphs that everything is timed on, kept as stores in a scratch folder."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

import netsample as ns

WARM_UP, SMALL, TENFOLD, HUNDREDFOLD = "warm-up", "20k", "200k", "2M"
EVEN = "even-100k", "even-3M"
"""Without hubs, so that one budget reads as many neighbours in both."""


def real(name: str) -> ns.Graph:
    from benchmarks.graphs import graph  # which imports the peers

    return graph.__wrapped__(name)


def planted(nodes: int, tail: int = 4) -> ns.Graph:
    return ns.load(f"planted:nodes={nodes},degree=6,size=100,tail={tail}").whole()


def hub() -> ns.Graph:
    leaves = np.arange(1, 1_000_001)
    return ns.graph_from_edges(np.zeros_like(leaves), leaves)


def path() -> ns.Graph:
    return ns.graph_from_edges(np.arange(500_000), np.arange(500_000) + 1)


def dense() -> ns.Graph:
    return ns.graph_from_edges(
        *np.triu(np.random.default_rng(0).random((1500, 1500)) < 0.5, 1).nonzero()
    )


def components() -> ns.Graph:
    return ns.load("planted:nodes=200000,degree=4,size=20,mixing=0").whole()


def weighted() -> ns.Graph:
    sources, targets, _ = planted(200_000).edges()
    weights = np.random.default_rng(0).lognormal(size=len(sources)).round(3) + 0.5
    return ns.graph_from_edges(sources, targets, weights)


def text_ids() -> ns.Graph:
    graph = planted(200_000)
    return ns.kit.graph_from_nodes([f"user{number}" for number in graph.ids], *graph.edges())


SHAPES: dict[str, Callable[[], ns.Graph]] = {
    WARM_UP: partial(planted, 2000),
    SMALL: partial(planted, 20_000),
    TENFOLD: partial(planted, 200_000),
    HUNDREDFOLD: partial(planted, 2_000_000),
    "karate": partial(real, "karate.gml"),
    "DBLP": partial(real, "DBLP"),
    "road": partial(real, "road-NY.gr.xz"),
    **{make.__name__: make for make in (hub, path, dense, components, weighted)},
    "text-ids": text_ids,
    "callers": partial(real, "callers"),
    EVEN[0]: partial(planted, 100_000, tail=100),
    EVEN[1]: partial(planted, 3_000_000, tail=100),
}


def store(shape: str, folder: Path) -> tuple[Path, int]:
    """Write a shape, with an attribute for the estimators that need one. Returns its size too."""
    graph, file = SHAPES[shape](), folder / f"{shape}.nsg"
    graph.attributes = {"age": np.arange(graph.node_count) % 80}
    ns.convert(graph, file)
    return file, graph.node_count + graph.edge_count


@lru_cache(2)
def in_memory(file: Path) -> ns.Graph:
    mapped = ns.load(file).whole()
    weights = None if mapped.weights is None else mapped.weights.copy()
    arrays = mapped.ids.copy(), mapped.indptr.copy(), mapped.indices.copy(), weights
    return ns.Graph(*arrays, mapped.attributes)


def bare(file: Path) -> ns.Graph:
    """Without the attribute, which the peers would not have to read or write."""
    graph = in_memory(file)
    return ns.Graph(graph.ids, graph.indptr, graph.indices, graph.weights)


def written(suffix: str, file: Path) -> Path:
    if not (copy := file.with_suffix(f".copy.{suffix}")).exists():
        ns.convert(bare(file), copy)
    return copy
