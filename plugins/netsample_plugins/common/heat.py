"""How near a crawl's nodes are to its seeds: by the heat that spreads from them (Chung, 2007)."""

import numpy as np
from scipy import sparse

import netsample as ns

TIME, STEPS = 4, 14
"""Heat takes a Poisson number of steps with this mean, and seldom more than ``STEPS``."""
ROOT = 3
"""Each seed's heat counts by this root, so that a node near all seeds beats one next to one."""


def lists_of(seen: ns.Seen, factors: ns.FloatArray | float = 1) -> "sparse.csr_array[np.float64]":
    """A row for each query, and a column for each local node. ``factors`` scale the entries."""
    rows = seen.rows
    data = rows.weights / rows.weights.max() if len(rows.weights) else np.ones(len(rows.indices))
    bounds = np.append(rows.starts[seen.queried], len(rows.indices))
    shape = len(seen.queried), len(seen.nodes)
    return sparse.csr_array((data * factors, rows.indices, bounds), shape=shape, copy=True)


def nearness(
    lists: "sparse.csr_array[np.float64]", queried: ns.NodeArray, seeds: ns.NodeArray
) -> ns.FloatArray:
    """A score for each local node. Heat that reaches an unqueried one goes no further."""
    onward = (sparse.diags_array(1 / np.maximum(lists.sum(axis=1), 1e-300)) @ lists).T
    among, total = onward.tocsr()[queried], np.zeros(lists.shape[1])
    for seed in seeds:
        moving = (queried == seed).astype(float)
        leaving = moving * TIME
        for step in range(1, STEPS):
            moving = among @ moving * (TIME / step)
            leaving += moving * (TIME / (step + 1))
        total += (onward @ leaving) ** (1 / ROOT)
    return np.asarray(total**ROOT)
