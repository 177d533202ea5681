"""`cluster` on a crawl, against planted communities and those of the whole graph."""

from collections.abc import Iterator
from statistics import geometric_mean, mean

import numpy as np
from scipy import sparse

import netsample as ns
from benchmarks.graphs import HELD_OUT, WIDE, lfr, wide_graph
from benchmarks.harness import Row

SEEDS, BUDGET, GOOD = range(5), 3000, 0.7


def rows() -> Iterator[Row]:
    for mixing in 0.1, 0.3, 0.5:
        yield from _planted(mixing)
    ratios = []
    for name in WIDE:
        spread, plain = (_modularity(name, each) for each in (None, "discovery:spread=0"))
        ratios.append(spread / plain)
        yield Row(f"Modularity, {name}", spread, "", "without spreading", plain, 0.98, True)
    yield Row(
        "The geometric mean of those ratios", geometric_mean(ratios), "", "", None, 0.98, True
    )
    judged = {name: [_judged(name, seed) for seed in SEEDS] for name in WIDE}
    for case, names in ("all", WIDE), ("held out", HELD_OUT):
        solid, good = np.concatenate([each for name in names for each in judged[name]]).T
        of = f"of the ten largest, {case} ({len(solid)} communities)"
        yield Row(f"Solid ones that are good, {of}", good[solid].mean(), "", "", None, 0.9, True)
        yield Row(f"Good ones that are solid, {of}", solid[good].mean(), "", "", None, 0.5, True)


def f1_scores(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """A row for each of our labels, and a column for each of theirs."""
    common = sparse.coo_array((np.ones(len(ours)), (ours, theirs))).toarray()
    return 2 * common / np.maximum(np.add.outer(common.sum(axis=1), common.sum(axis=0)), 1)


def _planted(mixing: float) -> Iterator[Row]:
    held, errors, missed = [], [], []
    for seed in range(10):
        graph = lfr(60_000, (2000, 10_000), mixing, seed)
        result = ns.cluster(graph, access="crawl", budget=BUDGET, seed=seed)
        planted = graph.attributes["planted"]
        shares = np.bincount(planted) / len(planted)
        scores = f1_scores(result.partition.labels, planted[graph.find(result.partition.ids)])
        held.append(shares[scores.max(axis=0) >= 0.5].sum())
        missed.append(result.unassigned.share)
        for each in result.communities[:5]:
            errors.append(abs(each.share / shares[scores[each.community].argmax()] - 1))
    case = f"LFR, mixing {mixing}"
    yield Row(f"{case}: nodes in found communities", mean(held), "", "", None, 0.95, True)
    yield Row(f"{case}: nodes said to fit none", mean(missed), "")
    yield Row(f"{case}: error of the five largest shares, mean", mean(errors), "", target=0.2)
    yield Row(f"{case}: those within 20%", np.mean(np.array(errors) <= 0.2), "")


def _modularity(name: str, sampler: str | None) -> float:
    """On the whole graph, where each unseen node is alone."""
    options = {"access": "crawl", "budget": BUDGET, "hold_back": 0, "metrics": ["modularity"]}
    runs = (ns.run(wide_graph(name), sampler=sampler, seed=seed, **options) for seed in range(10))
    return mean(run.metrics["modularity"].value for run in runs)


def _judged(name: str, seed: int) -> np.ndarray:
    """For each listed community, whether it is solid, and whether it matches a true one."""
    graph = wide_graph(name)
    whole = ns.cluster(graph, seed=seed + 100, metrics=[]).partition
    result = ns.cluster(graph, access="crawl", budget=BUDGET, seed=seed)
    true = whole.labels_of(graph)[graph.find(result.partition.ids)]
    best = f1_scores(result.partition.labels, true).max(axis=1)
    return np.array([(each.solid, best[each.community] >= GOOD) for each in result.communities])
