"""The runs, as a table with a row for each run and metric."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

import netsample as ns
from netsample.pipeline.jobs.performing import result_of
from netsample_plugins.metrics.shuffling import shuffled

GRID = {
    "karate": ("karate.gml", (5, 7, 10)),
    "football": ("football.gml", (30, 40, 50)),
    "polblogs": ("polblogs.gml", (150, 225, 300)),
    "DBLP": ("com-dblp.ungraph.txt.gz", (500, 1000, 2000)),
    "Amazon": ("com-amazon.ungraph.txt.gz", (500, 1000, 2000)),
}
# The sampler, the reconstructor, and how many times k columns are sampled.
METHODS = {
    "regression × 1": ("columns", "regression", 1),
    "regression × 2": ("columns:rounds=2", "regression", 2),
    "regression × 3": ("columns:rounds=3", "regression", 3),
    "leverage": ("leverage", "linear-algebraic", 2),
    "dual-set": ("dual-set", "linear-algebraic", 2),
    "adaptive": ("adaptive", "linear-algebraic", 2),
}
QUALITY = ("modularity", "contraction", "expansion", "conductance", "intra-density", "fitness")
CENTRALITY = {
    "degree": "top-degree:scaled=false",  # as in the paper
    "betweenness": "top-betweenness:pivots=256",
    "closeness": "top-closeness:pivots=256",
}
CENTRALITY_SIZES = (500, 1000, 2000, 5000, 10_000)
LARGE = 100_000

Record = dict[str, Any]


def grid(graph: ns.Graph, sizes: Sequence[int]) -> Iterator[Record]:
    metrics = {name: name for name in (*QUALITY, "ami")}
    for seed in range(3 if graph.node_count > LARGE else 10):
        original = ns.Original(seed, graph)
        whole = ns.Recipe.of(
            sampler="whole", clusterer="speakeasy", metrics=["modularity"], seed=seed
        )
        full = result_of(whole, graph, original=original).seconds["clusterer"]
        for method in METHODS:
            for k in sizes:
                *scores, time = _run(original, method, k, seed, metrics, "speakeasy")
                yield from (*scores, time | {"reference": full})


def control(graph: ns.Graph) -> Iterator[Record]:
    """The paper's headline, on a graph that has the same degrees and no communities."""
    original = ns.Original(0, shuffled(graph, np.random.default_rng(0)))
    for seed in range(3):
        yield from _run(
            original, "regression × 1", 500, seed, {"modularity": "modularity"}, "speakeasy"
        )


def centrality(graph: ns.Graph) -> Iterator[Record]:
    original = ns.Original(0, graph)
    for method in "regression × 1", "adaptive":
        for k in CENTRALITY_SIZES:
            for seed in range(3):
                yield from _run(original, method, k, seed, CENTRALITY, None)


def _run(
    original: ns.Original,
    method: str,
    k: int,
    seed: int,
    metrics: dict[str, str],
    clusterer: str | None,
) -> Iterator[Record]:
    """Each metric's score, and then the time before scoring."""
    sampler, reconstructor, rounds = METHODS[method]
    recipe = ns.Recipe.of(
        sampler=sampler,
        reconstructor=reconstructor,
        clusterer=clusterer,
        metrics=list(metrics.values()),
        budget=min(rounds * k, original.graph.node_count),
        seed=seed,
    )
    result = result_of(recipe, original.graph, original=original)
    run = {"method": method, "k": k, "seed": seed, "queries": result.sample.cost.queries}
    for name, score in zip(metrics, result.metrics.values(), strict=True):
        yield run | {"metric": name} | score.to_dict()
    stages = "sampler", "reconstructor", "clusterer"
    yield run | {
        "metric": "seconds",
        "value": sum(result.seconds.get(stage, 0) for stage in stages),
    }
