"""The scorecard: pivot betweenness beside NetworKit, and the default scores beside `leiden`."""

from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean

import networkit
import numpy as np

import netsample as ns
from benchmarks.graphs import LARGE, graph, to_networkit
from benchmarks.harness import Row, seconds

PIVOTS = 128
PEER = "NetworKit EstimateBetweenness"


def rows() -> Iterator[Row]:
    rng, pairs = np.random.default_rng(0), []
    betweenness = ns.create("metric", "betweenness")
    for name in LARGE:
        peer = networkit.centrality.EstimateBetweenness(
            to_networkit(graph(name)), PIVOTS, parallel=True
        )
        ours = seconds(partial(betweenness.from_pivots, graph(name), PIVOTS, rng), repeats=2)
        pairs.append((ours, theirs := seconds(peer.run, repeats=2, enough=3)))
        yield Row(f"Betweenness from {PIVOTS} pivots, {name}", ours, "s", PEER, theirs)
    ours, theirs = map(geometric_mean, zip(*pairs, strict=True))
    yield Row("Betweenness, geometric mean", ours, "s", PEER, theirs, target=4)

    dblp, ami = graph("DBLP"), ns.create("metric", "ami")
    cluster = partial(ns.create("clusterer", "leiden").cluster, dblp, rng)
    sampled = ns.run(dblp, sampler="columns", clusterer="leiden", budget=2000).partition.on(dblp)
    ours = seconds(partial(ami.agreement, cluster().memberships(), sampled))
    case = f"AMI on DBLP, with {np.mean(sampled.sizes[sampled.labels] == 1):.0%} of nodes alone"
    yield Row(case, ours, "s", "`leiden`", leiden := seconds(cluster), target=1)
    ours = min(ns.run(dblp).seconds["metric"] for _ in range(3))
    yield Row("Scoring the default `run` on DBLP", ours, "s", "`leiden`", leiden, target=1 / 6)
