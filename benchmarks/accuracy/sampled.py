"""`estimate --sampled` on the wide set, against the whole graph's values."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import mean

import numpy as np

import netsample as ns
from benchmarks.graphs import HELD_OUT, WIDE, wide_graph
from benchmarks.harness import Row

SEEDS = range(20)
TARGETS = {"edges=10%": 0.04, "nodes=20%": 0.06}
ESTIMATORS = (
    *("mean-degree", "edge-count", "triangles", "transitivity"),
    *("degree-distribution", "biased-degree-distribution", "attribute-mean"),
)
"""The attribute is the logarithm of the degree plus noise, which is the hard case."""


def rows() -> Iterator[Row]:
    for how, target in TARGETS.items():
        found = {name: [*trials(name, how)] for name in WIDE}
        for name, runs in found.items():
            yield Row(f"{how}, {name}: KS error", mean(error for error, _ in runs), "")
        for case, names in ("all", WIDE), ("held out", HELD_OUT):
            runs = [run for name in names for run in found[name]]
            yield Row(f"{how}, {case}: KS error", mean(e for e, _ in runs), "", target=target)
            yield from _coverage(f"{how}, {case}", [outcomes for _, outcomes in runs])


def trials(name: str, how: str) -> Iterator[tuple[float, dict[str, tuple[bool, bool]]]]:
    """For each seed, the KS error, and whether each estimate is reliable and covers."""
    graph = wide_graph(name)
    noise = np.random.default_rng(0).normal(size=graph.node_count)
    graph.attributes["size"] = np.log(graph.degrees) + noise
    exact = {each: ns.create("estimator", each).exact(graph) for each in ESTIMATORS}
    for seed in SEEDS:
        part = thinned(graph, how, np.random.default_rng(seed))
        options = {"sampled": how, "population": graph.node_count, "seed": seed}
        found = ns.estimate(part, estimators=ESTIMATORS, **options).estimates
        shares = found["degree-distribution"], exact["degree-distribution"]
        size = max(each.degrees[-1] for each in shares) + 1
        ours, true = (np.bincount(each.degrees, each.value, size).cumsum() for each in shares)
        outcomes = {k: (found[k].reliable, not found[k].misses(exact[k])) for k in ESTIMATORS}
        yield np.abs(ours - true).max(), outcomes


def thinned(graph: ns.Graph, how: str, rng: np.random.Generator) -> ns.Graph:
    """As a file of edges would hold it, without the nodes that have none."""
    kind, chance = how.removesuffix("%").split("=")
    sources, targets, _ = graph.edges()
    kept = rng.random(len(sources) if kind == "edges" else graph.node_count) < int(chance) / 100
    kept = kept if kind == "edges" else kept[sources] & kept[targets]
    return ns.with_details(ns.graph_from_edges(*graph.ids[[sources[kept], targets[kept]]]), graph)


def _coverage(case: str, runs: list[dict[str, tuple[bool, bool]]]) -> Iterator[Row]:
    outcomes = defaultdict(list)
    for run in runs:
        for name, outcome in run.items():
            outcomes[f"`{name}`"].append(outcome)
    outcomes["every estimate"] = [each for run in runs for each in run.values()]
    for name, pairs in outcomes.items():
        reliable, covers = np.array(pairs).T
        goals = (0.7, 0.9) if name == "every estimate" else (None, None)
        yield Row(f"{case}, {name}: reliable", reliable.mean(), "", "", None, goals[0], True)
        yield Row("Of those, covered", covers[reliable].mean(), "", "", None, goals[1], True)
