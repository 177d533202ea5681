"""How much a sample flatters itself, and how near pivots come to the exact top nodes."""

from collections.abc import Iterator
from statistics import mean

from numpy.random import default_rng

import netsample as ns
from benchmarks.graphs import graph
from benchmarks.harness import Row
from netsample_plugins.metrics.paths import centralities
from netsample_plugins.metrics.prominence import default_pivots, top_overlap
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
    exact = centralities(pages, pages.node_count, default_rng(0))
    for pivots in (128, 512, default_pivots(pages)):
        tries = [centralities(pages, pivots, default_rng(seed)) for seed in SEEDS]
        for name in ("betweenness", "closeness"):
            true, count = getattr(exact, name), pages.node_count // 10
            share = mean(top_overlap(true, getattr(found, name), count) for found in tries)
            yield Row(f"musae_facebook, {pivots:,} pivots: top 10% by {name}", share, "")
