"""Pockets: large parts of a graph that few edges leave, so that a crawl seldom gets in or out.

A crawl that found one such part by luck has probably missed others, which no interval shows.
"""

import numpy as np

from netsample.data.arrays import BoolArray, FloatArray, NodeArray
from netsample.data.rows import Rows
from netsample.data.union_find import root_of
from netsample.inference.sample import Sample
from netsample.runtime.compiler import kernel

HUBS, SMALLEST_HUB = 8, 0.002
"""Pockets are sought around this many hubs, each next to at least this share of the nodes."""
SMALLEST_POCKET, FEWEST_CROSSINGS, LEAKIEST = 0.02, 25, 0.15
"""A pocket has at least this share of the nodes. A walk as long as the crawl would cross its border
fewer times than this, and less than this share of its edges cross it."""


def pocket_size(sample: Sample, nodes: float) -> int:
    """How many of the seen nodes are in a pocket, or 0. ``nodes`` is the graph's estimated size."""
    seen, weights = sample.probe.seen(), sample.replicates.weights
    stands_for = np.bincount(seen.local(sample.nodes), weights, len(seen.nodes))
    # This scales a weighted count of edges to the steps that a walk of this length takes on them.
    pace = sample.cost.queries / (weights @ sample.degrees)
    # The lists on either side give an estimate of the border. Each counts at least once.
    counts = np.maximum(stands_for, weights.sum() / nodes)
    degrees = seen.rows.degrees(np.arange(len(seen.nodes), dtype=np.int32))
    hubs = np.flatnonzero(degrees >= SMALLEST_HUB * nodes)
    for hub in hubs[np.argsort(-degrees[hubs], kind="stable")[:HUBS]]:
        inside = _behind(seen.rows, seen.queried, hub)
        size = min(count := int(inside.sum()), len(inside) - count)
        if size < SMALLEST_POCKET * nodes:
            continue
        leaving = np.zeros(len(inside))
        _count_leaving(seen.rows, seen.queried, inside, leaving)
        crossings = pace * np.bincount(inside, counts * leaving).max()
        steps = pace * np.bincount(inside, stands_for * degrees).min()  # on the lighter side
        if crossings < min(FEWEST_CROSSINGS, LEAKIEST * steps):
            return size
    return 0


def _behind(rows: Rows, queried: NodeArray, hub: int) -> BoolArray:
    """A hub, its neighbours, and all the nodes that they cut off from the bulk of the rest."""
    circle = np.zeros(len(rows.starts), bool)
    circle[hub] = circle[rows.neighbors(hub)] = True
    roots = np.arange(len(circle), dtype=np.int32)
    _join_outside(rows, queried, circle, roots)
    return np.asarray(circle | (roots != np.bincount(roots).argmax()))


@kernel(borrow=True)
def _join_outside(rows: Rows, queried: NodeArray, circle: BoolArray, roots: NodeArray) -> None:
    for node in queried:
        if not circle[node]:
            root = root_of(roots, node)
            for other in rows.neighbors(node):
                if not circle[other]:
                    theirs = root_of(roots, other)
                    roots[max(root, theirs)] = root = min(root, theirs)
    for node in range(len(roots)):
        roots[node] = roots[roots[node]]  # a parent is lower than its child, and so is final


@kernel(borrow=True)
def _count_leaving(rows: Rows, queried: NodeArray, inside: BoolArray, leaving: FloatArray) -> None:
    for node in queried:
        for other in rows.neighbors(node):
            leaving[node] += inside[node] != inside[other]
