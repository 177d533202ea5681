"""Whether ``--target-error NAME=ERROR`` keeps its promise, for each estimator that it accepts."""

import os
from collections.abc import Iterator

import numpy as np

import netsample as ns
from benchmarks.accuracy.calibration import GRAPHS, with_attributes
from benchmarks.harness import Row

SEEDS, MOST_QUERIES = int(os.environ.get("SEEDS", "10")), 10_000
TARGETS = {
    **{"mean-degree": "10%", "node-count": "20%", "edge-count": "20%"},
    **{"clustering": "20%", "transitivity": "20%", "triangles": "20%", "assortativity": "0.05"},
    **{"degree-distribution": "0.05", "biased-degree-distribution": "0.05"},
    **{"tail-exponent:minimum=10": "0.1", "edge-shares:column=clumped": "0.05"},
    **{"attribute-shares:column=clumped": "0.05", "attribute-quantiles:column=missing": "5%"},
    **{f"attribute-mean:column={kind}": "20%" for kind in ("pareto", "lognormal")},
    **{"attribute-total:column=missing": "20%", "attribute-mean:column=rare": "0.002"},
}


def rows() -> Iterator[Row]:
    for label, error in TARGETS.items():
        for access in "crawl", "whole":
            kept = [each for name in GRAPHS for each in _promises(name, label, error, access)]
            case = (
                f"{label}={error}, `{access}`: kept, in {len(kept)} of {SEEDS * len(GRAPHS)} runs"
            )
            if kept:
                yield Row(case, 100 * np.mean(kept), "%", target=90, higher_is_better=True)
            else:
                yield Row(f"{label}={error}, `{access}`: runs that made the promise", 0, "")


def _promises(name: str, label: str, error: str, access: str) -> Iterator[bool]:
    """For each run that made the promise, whether the estimate is within the target."""
    options = {"target_error": f"{label}={error}", "access": access, "budget": MOST_QUERIES}
    for seed in range(SEEDS):
        result = ns.estimate(with_attributes(name), estimators=[label], seed=seed, **options)
        if (found := result.estimates[label]).reliable:
            yield _error(found, result.exact[label], error.endswith("%")) <= _amount(error)


def _error(found: ns.Estimate, true: ns.Estimate, relative: bool) -> float:
    if found.degrees is not None:
        size = max(found.degrees[-1], true.degrees[-1]) + 1
        ours, theirs = (np.bincount(each.degrees, each.value, size) for each in (found, true))
        return np.abs(np.cumsum(ours - theirs)).max()
    values = [true.at(place).value for place in found.axis] or true.value
    return np.max(
        np.abs(np.subtract(found.value, values)) / (np.abs(found.value) if relative else 1)
    )


def _amount(error: str) -> float:
    return float(error[:-1]) / 100 if error.endswith("%") else float(error)
