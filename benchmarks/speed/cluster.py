"""`cluster` on a graph in memory, with its stability and its control, beside ECG."""

from collections.abc import Iterator
from statistics import geometric_mean, mean
from time import perf_counter

import igraph
import partition_igraph  # noqa: F401  (adds community_ecg to igraph's graphs)

import netsample as ns
from benchmarks.graphs import HELD_OUT, lfr, to_igraph, wide_graph
from benchmarks.harness import Row


def rows() -> Iterator[Row]:
    ns.cluster("planted:nodes=1000,size=100")
    times = []
    for mixing in 0.3, 0.4, 0.5, 0.6:
        graph = lfr(30_000, (30, 500), mixing, seed=11)
        planted = graph.attributes["planted"].tolist()
        (ours, our_time), (theirs, their_time) = _ours(graph, 0), _ecg(graph)
        case = f"LFR, mixing {mixing}"
        yield Row(case, our_time, "s", "ECG", their_time, 15)
        yield Row("Its ARI", _ari(ours, planted), "", "ECG", _ari(theirs, planted), 0.98, True)
    agreement = []
    for name in HELD_OUT:
        graph = wide_graph(name)
        ours, theirs = [_ours(graph, seed) for seed in (0, 1)], [_ecg(graph) for _ in range(2)]
        times.append([min(time for _, time in each) for each in (ours, theirs)])
        agreement.append([_ari(each[0][0], each[1][0]) for each in (ours, theirs)])
        yield Row(
            f"ARI of two seeds, {name}", agreement[-1][0], "", "ECG", agreement[-1][1], 1, True
        )
    ours, theirs = map(mean, zip(*agreement, strict=True))
    yield Row("Their mean", ours, "", "ECG", theirs, 1, True)
    ours, theirs = map(geometric_mean, zip(*times, strict=True))
    yield Row("Their time, geometric mean", ours, "s", "ECG", theirs)


def _ours(graph: ns.Graph, seed: int) -> tuple[list[int], float]:
    began = perf_counter()
    partition = ns.cluster(graph, seed=seed).partition
    took = perf_counter() - began
    return partition.labels_of(graph).tolist(), took


def _ecg(graph: ns.Graph) -> tuple[list[int], float]:
    copy, began = to_igraph(graph), perf_counter()
    return copy.community_ecg().membership, perf_counter() - began


def _ari(one: list[int], other: list[int]) -> float:
    return igraph.compare_communities(one, other, "adjusted_rand")
