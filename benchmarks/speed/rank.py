"""The centralities of `rank` on the wide set, beside NetworKit and igraph on all cores.

Add `callers` with NETSAMPLE_LARGE=1. NetworKit then takes long.
"""

import os
from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean
from time import perf_counter

import networkit
import numpy as np
from networkit import centrality

import netsample as ns
from benchmarks.graphs import HELD_OUT, WIDE, graph, to_igraph, to_networkit, wide_graph
from benchmarks.harness import Row, seconds

TOP, SEEDS, TOLERANCE = 20, range(4), 1e-10


def rows() -> Iterator[Row]:
    for title, measure, target in (
        ("PageRank", _pagerank, 2),
        ("Closeness", _closeness, 5),
        ("Betweenness", _betweenness, 4),
    ):
        ns.create("metric", title.lower()).values(wide_graph("digg"), 0)
        found = {}
        for name in WIDE:
            found[name] = row = measure(name, wide_graph(name))
            yield row
        if os.environ.get("NETSAMPLE_LARGE"):
            yield measure("callers", graph("callers"))
        large = [name for name in WIDE if wide_graph(name).node_count > 50_000]
        for case, names in ("all", WIDE), ("held out", HELD_OUT), ("over 50,000 nodes", large):
            ours = geometric_mean(found[name].ours for name in names)
            theirs = geometric_mean(found[name].theirs for name in names)
            yield Row(f"{title}, geometric mean: {case}", ours, "s", "the peer", theirs, target)


def _timed(work: Callable[[], object]) -> tuple[object, float]:
    began = perf_counter()
    return work(), perf_counter() - began


def _pagerank(name: str, of: ns.Graph) -> Row:
    ours = partial(ns.create("metric", "pagerank", tolerance=TOLERANCE).values, of, 0)
    in_igraph, in_networkit = to_igraph(of), to_networkit(of)
    peer = centrality.PageRank(in_networkit, 0.85, TOLERANCE)
    peer.norm = centrality.Norm.L1_NORM
    assert np.abs(ours().value - in_igraph.pagerank()).sum() < 2 * TOLERANCE
    theirs, best = min((seconds(in_igraph.pagerank), "igraph"), (seconds(peer.run), "NetworKit"))
    return Row(f"PageRank, {name}", seconds(ours), "s", best, theirs)


def _closeness(name: str, of: ns.Graph) -> Row:
    """The peer's second heuristic, the level-based bound, is for roads. It is far slower here."""
    found, ours = _timed(partial(ns.create("metric", "closeness").values, of, 0))
    copy, times = to_networkit(of), []
    for first in True, False:
        peer, took = _timed(centrality.TopCloseness(copy, TOP, first, False).run)
        times.append(took)
    same = np.allclose(np.sort(found.value)[::-1][:TOP], peer.topkScoresList())
    case = f"Closeness, {name}: {'the same' if same else '**another**'} top"
    return Row(case, ours, "s", "TopCloseness", min(times))


def _betweenness(name: str, of: ns.Graph) -> Row:
    """The peer is set for our error, and its time is then scaled by the squares of those measured.

    An error is the relative spread of our top values over the seeds, or of the peer's around their
    mean.
    """
    runs = [_timed(partial(ns.create("metric", "betweenness").values, of, seed)) for seed in SEEDS]
    values = np.array([found.value for found, _ in runs])
    top = np.argsort(-values.mean(axis=0))[:TOP]
    mean = values[:, top].mean(axis=0)
    error = np.mean(values[:, top].var(axis=0, ddof=1) / mean**2)
    copy, wanted = to_networkit(of), np.mean(1 / mean) / error

    def kadabra(epsilon: float) -> tuple[centrality.KadabraBetweenness, float]:
        return _timed(centrality.KadabraBetweenness(copy, epsilon, 0.05).run)

    networkit.setSeed(0, True)
    trial = kadabra(0.01)[0].getNumberOfIterations()
    peer, took = kadabra(0.01 * np.sqrt(trial / wanted))
    scores = np.array(peer.scores())[top] / 2  # it counts each pair both ways
    measured = np.mean((scores / mean - 1) ** 2) - error / len(SEEDS)
    case = f"Betweenness, {name}: errors of {np.sqrt(error):.1%} and {np.sqrt(measured):.1%}"
    return Row(case, np.mean([took for _, took in runs]), "s", "Kadabra", took * measured / error)
