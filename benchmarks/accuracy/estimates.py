"""Accuracy per query, and whether intervals and stopping rules keep their promises."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

import netsample as ns
from benchmarks.graphs import LARGE, graph
from benchmarks.harness import Row

SEEDS, BUDGET = 200, 3000
TRAPPING = "NotreDame"
ACCESSES = "crawl", "degrees", "nodes", "edges", "nodes,edges", "nodes,degrees", "whole"
PAPER_WALK = "random-walk:walkers=1,burn_in=800"
PAPER_METHODS = "node", "node-by-edge", PAPER_WALK, "metropolis-hastings:walkers=1,burn_in=800"
TARGET_ERRORS = {"crawl": 0.04, "degrees": 0.03, "nodes": 0.02, "nodes,edges": 0.02}


class Runs(NamedTuple):
    """An item for each seed."""

    ks: np.ndarray
    biased_ks: np.ndarray
    error: np.ndarray
    margin: np.ndarray
    missed: np.ndarray
    reliable: np.ndarray


@cache
def runs(name: str, access: str, sampler: str | None = None, target: float | None = None) -> Runs:
    def run(seed: int) -> tuple[float, ...]:
        result = ns.estimate(
            graph(name),
            sampler=sampler,
            metrics=["ks", "biased-ks"],
            access=access,
            budget=10 * BUDGET if target else BUDGET,
            target_error=target,
            seed=seed,
        )
        mean, (ks, biased_ks) = result.estimates["mean-degree"], result.metrics.values()
        truth, margin = result.exact["mean-degree"].value, (mean.high - mean.low) / 2
        missed = not mean.low <= truth <= mean.high
        return ks.value, biased_ks.value, abs(mean.value - truth), margin, missed, result.reliable

    return Runs(*np.array([run(seed) for seed in range(SEEDS)], float).T)


def rows() -> Iterator[Row]:
    yield from _efficiency()
    yield from _coverage()
    yield from _stopping()


def _efficiency() -> Iterator[Row]:
    for access, target in ("crawl", 1.5), ("degrees", 3):
        savings = []
        for name in LARGE:
            ours, theirs = runs(name, access).ks.mean(), runs(name, "crawl", PAPER_WALK).ks.mean()
            savings.append((theirs / ours) ** 2)
            yield Row(f"KS, `{access}`, {name}", ours, "", "the paper's walk", theirs)
        case = f"Fewer queries than the paper's walk, `{access}`"
        yield Row(case, _geometric(savings), "x", target=target, higher_is_better=True)

    gains = []
    for name in LARGE:
        ours = _worse(runs(name, "nodes,edges"))
        theirs = min(_worse(runs(name, "nodes,edges", method)) for method in PAPER_METHODS)
        gains.append(theirs / ours)
        yield Row(f"Worse KS, `nodes,edges`, {name}", ours, "", "the paper's best", theirs)
    case = "Worse KS is lower than the paper's best, `nodes,edges`"
    yield Row(case, _geometric(gains), "x", target=1.2, higher_is_better=True)


def _coverage() -> Iterator[Row]:
    for access in ACCESSES:
        for name in LARGE:
            done, case = runs(name, access), f"`{access}`, {name}"
            wrong = done.missed * done.reliable
            yield Row(f"Missed and reliable, {case}", 100 * wrong.mean(), "%", target=10)
            unreliable = 100 * (1 - done.reliable.mean())
            if name == TRAPPING:
                yield Row(f"Unreliable, {case}", unreliable, "%")
                continue
            yield Row(f"Unreliable, {case}", unreliable, "%", target=10)
            width = np.median(done.margin) / np.quantile(done.error, 0.95)
            yield Row(f"Width over need, {case}", width, "x", target=1.5)


def _stopping() -> Iterator[Row]:
    for access, target in TARGET_ERRORS.items():
        for name in LARGE:
            done = runs(name, access, target=target)
            if len(kept := done.ks[done.reliable > 0] <= target):
                case = f"KS ≤ {target} in {len(kept)} reliable runs, `{access}`, {name}"
                yield Row(case, 100 * kept.mean(), "%", target=90, higher_is_better=True)


def _worse(done: Runs) -> float:
    return np.maximum(done.ks, done.biased_ks).mean()


def _geometric(ratios: list[float]) -> float:
    return np.exp(np.log(ratios).mean())
