"""`leiden` on the wide set, beside NetworKit and igraph with their defaults and all cores."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean, mean
from time import perf_counter

import networkit
import numpy as np

import netsample as ns
from benchmarks.graphs import HELD_OUT, WIDE, to_igraph, to_networkit, wide_graph
from benchmarks.harness import Row

SEEDS = range(5)
OURS = "leiden"
TARGETS = {"NetworKit PLM": 3, "NetworKit ParallelLeiden": 4, "igraph Leiden": 3}
MODULARITY_SLACK = 0.003


def rows() -> Iterator[Row]:
    figures = {}
    for name in WIDE:
        figures[name] = of = _measured(wide_graph(name))
        peer = min(TARGETS, key=lambda peer: of[peer][0])
        yield Row(f"`leiden`, {name}", of[OURS][0], "s", peer, of[peer][0])
        best = max(of[peer][1] for peer in TARGETS)
        case = f"Its modularity, less the best peer's {best:.3f}"
        yield Row(case, of[OURS][1] - best, "", target=-MODULARITY_SLACK, higher_is_better=True)
    for case, names in ("the wide set", WIDE), ("its held-out half", HELD_OUT):
        for peer, target in TARGETS.items():
            ours, theirs = (geometric_mean(figures[n][m][0] for n in names) for m in (OURS, peer))
            yield Row(f"`leiden`, geometric mean of {case}", ours, "s", peer, theirs, target)
            lead = mean(figures[name][OURS][1] - figures[name][peer][1] for name in names)
            yield Row("Its mean lead in modularity", lead, "", target=0, higher_is_better=True)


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
