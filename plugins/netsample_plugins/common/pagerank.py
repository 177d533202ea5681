"""PageRank, by solving ``x = 1 + damping * Pᵀ x`` in place, one node after another.

Scaled to a sum of 1, that is the law of a surfer who jumps to a uniform node at a dead end.
"""

import numpy as np
from numpy import uint32, uint64

import netsample as ns

MOST_SWEEPS = 5000


def pagerank(arcs: ns.Arcs, damping: float, tolerance: float) -> ns.FloatArray:
    """It stops once the errors of all nodes are sure to add up to less than ``tolerance``."""
    outward, inward = arcs
    unit = 1 / max(outward.weights.max(initial=0), 1e-300)
    rates = np.empty(len(outward.starts))
    _fill_rates(outward, unit, damping, rates)
    # On a symmetric system, overshooting each step is safe, and this much is best (Young, 1954).
    stride = 2 / (1 + np.sqrt(1 - damping**2)) if outward is inward else 1.0
    links = inward.stops - inward.starts
    values: ns.FloatArray = 1 + links * (damping / (1 - damping) / max(links.mean(), 1))  # a guess
    passed = values * rates
    for _ in range(MOST_SWEEPS):
        change = _sweep(inward, unit, rates, stride, values, passed)
        if change <= tolerance * (1 - damping) / 2 * values.sum():
            break
    return values / float(values.sum())


@ns.kernel(borrow=True)
def _fill_rates(rows: ns.Rows, unit: float, damping: float, rates: ns.FloatArray) -> None:
    """The part of each node's value that it passes on for each unit of weight."""
    for node in range(len(rates)):
        strength = 0.0 if len(rows.weights) else float(rows.degree(node))
        for weight in rows.weights[rows.starts[node] : rows.stops[node]]:
            strength += weight * unit
        rates[node] = damping / max(strength, 1e-290)


@ns.kernel(borrow=True, fastmath={"reassoc"})
def _sweep(
    rows: ns.Rows, unit: float, rates: ns.FloatArray, stride: float,
    values: ns.FloatArray, passed: ns.FloatArray,
) -> float:  # fmt: skip
    change = 0.0
    for node in range(len(values)):
        total = 1.0
        for position in range(uint64(rows.starts[node]), uint64(rows.stops[node])):
            share = passed[uint32(rows.indices[position])]
            total += share * (rows.weights[position] * unit) if len(rows.weights) else share
        step = stride * (total - values[node])
        values[node] += step
        passed[node] = values[node] * rates[node]
        change += abs(step)
    return change
