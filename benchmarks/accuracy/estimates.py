"""Accuracy per query, and whether a target for the KS error is kept."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

import netsample as ns
from benchmarks.graphs import HELD_OUT, WIDE, wide_graph
from benchmarks.harness import Row

SEEDS, BUDGET = 100, 3000
PAPER_WALK = "random-walk:walkers=1,burn_in=800"
PAPER_METHODS = "node", "node-by-edge", PAPER_WALK, "metropolis-hastings:walkers=1,burn_in=800"
TARGET_ERRORS = {"crawl": 0.04, "degrees": 0.03, "nodes": 0.02, "nodes,edges": 0.02}


class Runs(NamedTuple):
    """An item for each seed."""

    ks: np.ndarray
    biased_ks: np.ndarray
    reliable: np.ndarray


@cache
def runs(name: str, access: str, sampler: str | None = None, target: float | None = None) -> Runs:
    def run(seed: int) -> tuple[float, ...]:
        result = ns.estimate(
            wide_graph(name),
            sampler=sampler,
            metrics=["ks", "biased-ks"],
            access=access,
            budget=10 * BUDGET if target else BUDGET,
            target_error=target,
            seed=seed,
        )
        ks, biased_ks = result.metrics.values()
        return ks.value, biased_ks.value, result.estimates["degree-distribution"].reliable

    return Runs(*np.array([run(seed) for seed in range(SEEDS // 4 if target else SEEDS)], float).T)


def rows() -> Iterator[Row]:
    yield from _efficiency()
    yield from _stopping()


def _efficiency() -> Iterator[Row]:
    for access, target in ("crawl", 2.5), ("degrees", 3):
        savings = {}
        for name in WIDE:
            ours, theirs = runs(name, access).ks.mean(), runs(name, "crawl", PAPER_WALK).ks.mean()
            savings[name] = (theirs / ours) ** 2
            yield Row(f"KS, `{access}`, {name}", ours, "", "the paper's walk", theirs)
        for part, names in ("all", WIDE), ("held out", HELD_OUT):
            case = f"Fewer queries than the paper's walk, `{access}`, {part}"
            saving = _geometric([savings[name] for name in names])
            yield Row(case, saving, "x", target=target, higher_is_better=True)

    gains = []
    for name in HELD_OUT:
        ours = _worse(runs(name, "nodes,edges"))
        theirs = min(_worse(runs(name, "nodes,edges", method)) for method in PAPER_METHODS)
        gains.append(theirs / ours)
        yield Row(f"Worse KS, `nodes,edges`, {name}", ours, "", "the paper's best", theirs)
    case = "Worse KS is lower than the paper's best, `nodes,edges`"
    yield Row(case, _geometric(gains), "x", target=1.2, higher_is_better=True)


def _stopping() -> Iterator[Row]:
    for access, target in TARGET_ERRORS.items():
        done = [runs(name, access, target=target) for name in HELD_OUT]
        kept = np.concatenate([each.ks[each.reliable > 0] <= target for each in done])
        case = f"KS ≤ {target} in {len(kept)} reliable runs, `{access}`"
        yield Row(case, 100 * kept.mean(), "%", target=90, higher_is_better=True)


def _worse(done: Runs) -> float:
    return np.maximum(done.ks, done.biased_ks).mean()


def _geometric(ratios: list[float]) -> float:
    return np.exp(np.log(ratios).mean())
