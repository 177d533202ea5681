"""`leiden` beside NetworKit and igraph, each with its default settings and all cores."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean, mean
from time import perf_counter

import networkit
import numpy as np

import netsample as ns
from benchmarks.graphs import LARGE, graph, to_igraph, to_networkit
from benchmarks.harness import Row

SEEDS = range(3)
OURS = "leiden"
TARGETS = {"NetworKit ParallelLeiden": 3, "igraph Leiden": 3, "NetworKit PLM": 2}
MODULARITY_SLACK = 0.003


def rows() -> Iterator[Row]:
    figures = {name: _measured(graph(name)) for name in LARGE}
    for name, of in figures.items():
        peer = min(TARGETS, key=lambda peer: of[peer][0])
        yield Row(f"`leiden`, {name}", of[OURS][0], "s", peer, of[peer][0])
        best = max(of[peer][1] for peer in TARGETS)
        case = f"Its modularity (the best peer's: {best:.3f})"
        yield Row(case, of[OURS][1], "", target=best - MODULARITY_SLACK, higher_is_better=True)
    for peer, target in TARGETS.items():
        ours, theirs = (geometric_mean(of[m][0] for of in figures.values()) for m in (OURS, peer))
        yield Row("`leiden`, geometric mean", ours, "s", peer, theirs, target)


def _measured(ours: ns.Graph) -> dict[str, tuple[float, float]]:
    """Each method's best time and mean modularity. igraph scores them all."""
    in_igraph, in_networkit = to_igraph(ours), to_networkit(ours)

    def measure(cluster: Callable, labels_of: Callable) -> tuple[float, float]:
        times, qualities = [], []
        for seed in SEEDS:
            began = perf_counter()
            found = cluster(np.random.default_rng(seed))
            times.append(perf_counter() - began)
            qualities.append(in_igraph.modularity(labels_of(found)))
        return min(times), mean(qualities)

    def networkit_measure(method: type) -> tuple[float, float]:
        return measure(lambda _: method(in_networkit).run(), lambda x: x.getPartition().getVector())

    cluster = partial(ns.create("clusterer", OURS).cluster, ours)
    return {
        OURS: measure(cluster, lambda x: x.labels.tolist()),
        "NetworKit ParallelLeiden": networkit_measure(networkit.community.ParallelLeiden),
        "NetworKit PLM": networkit_measure(networkit.community.PLM),
        "igraph Leiden": measure(
            lambda _: in_igraph.community_leiden("modularity"), lambda x: x.membership
        ),
    }
