"""Some steps of the walk, and side draws from the lists along them."""

import math

import numpy as np

import netsample as ns
from netsample_plugins.samplers.walks.profiles.walk import Draws, GuidedWalk

WALK_SHARE, PATIENCE = 0.3, 2
"""The share of a round's queries that the walk makes, and the most steps that it takes for each."""
LONGEST_LIST = 1000
"""Side draws come from an even part of a longer list, so that a hub costs no more at each visit."""


def draw_round(walk: GuidedWalk, size: int) -> Draws:
    """The draws of about ``size`` queries. Their weights sum in proportion to that size."""
    probe, first, before = walk.probe, len(walk.visits), walk.probe.spent
    for _ in range(math.ceil(PATIENCE * WALK_SHARE * size / len(walk.visits[0]))):
        if probe.spent - before < WALK_SHARE * size:
            walk.step()
    visits, laws, walkers = walk.draws(np.array(walk.visits[first:] or walk.visits[-1:]))
    readable = sum(len(walk.around[v].nodes) for v in visits.tolist()) / probe.degrees(visits).sum()
    wanted = max(size - (probe.spent - before), 0)
    picked, owners, rate = _side_draws(walk, (visits, laws, walkers), wanted, readable)
    walk.look_around(picked[: probe.query_many(picked)])

    steps = np.append(np.arange(len(visits)), owners)
    in_time = np.argsort(steps, kind="stable")
    nodes, walkers = np.append(visits, picked)[in_time], walkers[steps[in_time]]
    kept = np.flatnonzero([walk.around[node].law for node in nodes.tolist()])
    arounds = [walk.around[node] for node in nodes[kept].tolist()]

    # Any node can come up as a step or as a side draw, so it counts against both chances. One
    # link is known to be readable. Others may prove not to be, as often as the draws did.
    links = 1 + (np.array([len(each.nodes) for each in arounds]) - 1) * len(kept) / len(nodes)
    aside = rate * _guess(probe.counts(nodes[kept]), readable) * links
    chances = np.array([each.law for each in arounds]) + aside
    return nodes[kept], chances * len(visits) / max(size, 1), walkers[kept]


def _side_draws(
    walk: GuidedWalk, steps: Draws, wanted: int, readable: float
) -> tuple[ns.NodeArray, ns.IntArray, float]:
    """A systematic sample of the lists' entries, each walker's in the order of their counts.

    Returns the nodes, the step that listed each, and the ``rate``: an entry expects
    ``rate · guess / law`` draws.
    """
    visits, laws, walkers = steps
    arounds = [walk.around[node] for node in visits.tolist()]
    strides = np.array([math.ceil(len(each.nodes) / LONGEST_LIST) for each in arounds])
    parts = [
        (each, slice(walk.rng.integers(stride), None, stride))
        for each, stride in zip(arounds, strides, strict=True)
    ]
    owner = ns.kit.unrolled(np.array([len(each.nodes[part]) for each, part in parts]))[0]
    listed = np.concatenate([each.nodes[part] for each, part in parts])
    counts = np.concatenate([each.counts[part] for each, part in parts])
    order = np.lexsort((counts[:, 1], counts[:, 0], walkers[owner]))
    marks = np.cumsum((_guess(counts, readable) * (strides / laws)[owner])[order])
    points = (np.arange(wanted) + walk.rng.random()) * marks[-1] / max(wanted, 1)
    picks = order[np.searchsorted(marks[:-1], points)]
    return listed[picks], owner[picks], wanted / marks[-1]


def _guess(counts: ns.IntArray, readable: float) -> ns.FloatArray:
    """The expected ``1 / k`` of each listed node, where ``k`` counts its readable neighbours.

    Each of its links is taken to be readable with the probability ``readable``.
    """
    links = counts.sum(axis=1).clip(1)
    return np.asarray((1 - (1 - readable) ** links) / (links * readable))
