"""The centralities of `rank` on the wide set, beside NetworKit and igraph on all cores.

Add `callers` with NETSAMPLE_LARGE=1. NetworKit then takes long.
"""

import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import product
from multiprocessing import get_context
from statistics import geometric_mean
from time import perf_counter

import networkit
import numpy as np
from networkit import centrality

import netsample as ns
from benchmarks.graphs import HELD_OUT, WIDE, graph, to_igraph, to_networkit, wide_graph
from benchmarks.harness import Row, seconds

TOP, SEEDS, TOLERANCE = 20, range(4), 1e-10
PATIENCE = 10
"""Seconds after which the peer for closeness is stopped, so that a ratio is a lower bound."""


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
    """The peer tries each of its settings in a process that ends once it is not the quickest."""
    found, ours = _timed(partial(ns.create("metric", "closeness").values, of, 0))
    best, verdict = max(PATIENCE, 6 * ours), "the peer was stopped"
    for settings in product([True, False], [False, True]):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool, suppress(BrokenExecutor):
            scores, best = pool.submit(_top_closeness, of, settings, best).result()
            same = np.allclose(np.sort(found.value)[::-1][:TOP], scores)
            verdict = "the same top" if same else "**another** top"
    return Row(f"Closeness, {name}: {verdict}", ours, "s", "TopCloseness", best)


def _top_closeness(of: ns.Graph, settings: tuple[bool, bool], limit: float) -> tuple[list, float]:
    copy = to_networkit(of)
    signal.setitimer(signal.ITIMER_REAL, limit)
    peer, took = _timed(centrality.TopCloseness(copy, TOP, *settings).run)
    signal.setitimer(signal.ITIMER_REAL, 0)
    return peer.topkScoresList(), took


def _betweenness(name: str, of: ns.Graph) -> Row:
    """The peer draws about enough paths for our error, and its time is cut for any excess.

    Our error is the relative spread of the top values over the seeds. The peer's is binomial. Its
    measured error, which is shown too, is often higher.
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
    return Row(
        case,
        np.mean([took for _, took in runs]),
        "s",
        "Kadabra",
        took * min(1, wanted / peer.getNumberOfIterations(), measured / error),
    )
