"""How often each estimator is wrong yet reliable, and how wide its intervals are, on the wide set.

``SEEDS``, ``ACCESSES`` and ``HALF`` in the environment change what is run, as in ``SEEDS=20
ACCESSES=crawl,whole HALF=tuned``. Constants are set on that half, and the other is reported.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

import netsample as ns
from benchmarks.graphs import HELD_OUT, TUNED_ON, wide_graph
from benchmarks.harness import Row

SEEDS, BUDGET = int(os.environ.get("SEEDS", "100")), 2000
ACCESSES = os.environ.get("ACCESSES", "crawl degrees nodes edges whole").replace(",", " ").split()
GRAPHS = TUNED_ON if os.environ.get("HALF") == "tuned" else HELD_OUT
PLAIN = "mean-degree", "degree-distribution", "attribute-mean:column=plain"
SHARES = "attribute-shares:column=fifth", "attribute-shares:column=clumped"
OF_NODES = (
    *PLAIN,
    *SHARES,
    *("biased-degree-distribution", "node-count", "edge-count", "tail-exponent:minimum=10"),
    *("attribute-shares:column=rare", "edge-shares:column=clumped"),
    *(f"attribute-mean:column={kind}" for kind in ("rare", "pareto", "lognormal", "missing")),
    *(f"attribute-total:column={kind}" for kind in ("plain", "rare", "pareto", "missing")),
    *(f"attribute-quantiles:column={kind}" for kind in ("plain", "pareto", "missing")),
)
OF_EDGES = "clustering", "transitivity", "assortativity", "triangles"


class Runs(NamedTuple):
    """An item for each seed. A run that is not reliable has no width, and is not wrong."""

    error: np.ndarray
    width: np.ndarray
    wrong: np.ndarray
    reliable: np.ndarray

    @property
    def excess(self) -> float:
        """The median half-width, over the 95th percentile of the reliable runs' errors."""
        kept = self.reliable > 0
        return np.median(self.width[kept]) / 2 / np.quantile(self.error[kept], 0.95)


def rows() -> Iterator[Row]:
    for access in ACCESSES:
        for estimator in *OF_NODES, *OF_EDGES:
            done = {name: runs(name, access)[estimator] for name in GRAPHS}
            wrong = {name: 100 * each.wrong.mean() for name, each in done.items()}
            case, worst = f"{estimator}, `{access}`", max(wrong, key=wrong.get)
            yield Row(f"Wrong yet reliable: {case}", np.mean([*wrong.values()]), "%", target=5)
            yield Row(f"The same on {worst}", wrong[worst], "%", target=10)
            reliable = 100 * np.mean([each.reliable for each in done.values()])
            target = 90 if access == "crawl" and estimator in PLAIN else None
            yield Row("Reliable", reliable, "%", target=target, higher_is_better=True)
            if access == "crawl" and estimator in ("mean-degree", *SHARES):
                ratios = [each.excess for each in done.values() if each.reliable.any()]
                yield Row("Width over need", np.exp(np.log(ratios).mean()), "x", target=1.25)


@cache
def runs(name: str, access: str) -> dict[str, Runs]:
    graph, found = with_attributes(name), defaultdict(list)
    for estimators in OF_NODES, OF_EDGES:
        options = {"access": access, "estimators": estimators}
        usual = ns.run(graph, estimators=estimators[:1], access=access, budget=100).recipe.sampler
        for run in ns.compare(
            graph, samplers=[usual], budgets=BUDGET, repeats=SEEDS, **options
        ).runs:
            wrong = 0 if run.covered is None else 1 - run.covered
            found[run.metric].append((run.value, run.width, wrong, bool(run.reliable)))
    return {label: Runs(*np.array(rows, float).T) for label, rows in found.items()}


@cache
def with_attributes(name: str) -> ns.Graph:
    """Made-up values of each kind. ``clumped`` marks whole communities, up to a third of all."""
    graph, rng = wide_graph(name), np.random.default_rng(1)
    count, degrees = graph.node_count, graph.degrees
    labels = ns.create("clusterer", "leiden").cluster(graph, rng).labels
    order = rng.permutation(labels.max() + 1)
    marked = order[: np.searchsorted(np.cumsum(np.bincount(labels)[order]), count / 3) + 1]
    plain = rng.normal(40, 10, count)
    unanswered = rng.random(count) < 2 / (2 + degrees)
    graph.attributes.update(
        plain=plain,
        fifth=(rng.random(count) < 0.2).astype(int),
        rare=(rng.random(count) < 0.002).astype(int),
        pareto=1 + rng.pareto(1.16, count),
        lognormal=rng.lognormal(0, 2, count),
        missing=np.where(unanswered, np.nan, plain + 5 * np.log(degrees)),
        clumped=np.isin(labels, marked).astype(int),
    )
    return graph
