"""How much a sample flatters itself, and how near pivots come to the exact top nodes."""

from collections.abc import Iterator
from statistics import mean

from numpy.random import default_rng

import netsample as ns
from benchmarks.graphs import graph
from benchmarks.harness import Row
from netsample_plugins.metrics.prominence import default_pivots
from netsample_plugins.metrics.shuffling import shuffled

SEEDS = range(3)


def rows() -> Iterator[Row]:
    metrics = ["modularity", "shuffled-modularity", "nmi", "ami"]
    runs = [
        ns.run(graph("DBLP"), sampler="columns", budget=500, metrics=metrics, seed=seed).metrics
        for seed in SEEDS
    ]
    for name in metrics:
        for figure, first in runs[0][name].to_dict().items():
            if first is not None:
                average = mean(getattr(scores[name], figure) for scores in runs)
                yield Row(f"DBLP, 500 columns: `{name}`, {figure}", average, "")

    mixed = shuffled(graph("DBLP"), default_rng(0))
    found = ns.create("clusterer", "leiden").cluster(mixed, default_rng(0))
    yield Row("DBLP itself, shuffled: modularity", ns.community_counts(mixed, found).modularity, "")

    pages = graph("musae_facebook")
    for name in "betweenness", "closeness":
        true, count = _values(name, pages, pages.node_count, 0), pages.node_count // 10
        for pivots in 128, 512, default_pivots(pages):
            tries = (_values(name, pages, pivots, seed) for seed in SEEDS)
            share = mean(ns.kit.top_overlap(true, found, count) for found in tries)
            yield Row(f"musae_facebook, {pivots:,} pivots: top 10% by {name}", share, "")


def _values(name: str, of: ns.Graph, pivots: int, seed: int) -> ns.FloatArray:
    return ns.create("metric", name).from_pivots(of, pivots, default_rng(seed))
