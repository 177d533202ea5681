"""Moving nodes to their best communities, with one result on any number of threads.

The rows are cut into stretches, which a sweep visits in a random order, several in each step.
A stretch sees its own proposed moves but not those of the others in its step, so it does not matter
which thread runs it, or when. The moves are then made in a fixed order. Memory grows with the nodes
alone.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

import netsample as ns
from netsample_plugins.clusterers.leiden import choosing
from netsample_plugins.clusterers.leiden.arrays import Unsigned
from netsample_plugins.clusterers.leiden.level import Level, shares_of

WORK_PER_STEP, MOST_STEPS = 2**19, 32
UNSHARED_STRETCHES = 64
"""A graph too small to share is still cut up, so that the seed decides the order of its nodes."""
ANYWHERE = np.empty(0, np.uint32)


class Plan(NamedTuple):
    """How long and how carefully to move nodes."""

    sweeps: int
    least_gain: float
    """Sweeping stops early when a sweep adds less modularity than this."""
    steps: int
    """The fewest in a sweep. Two neighbours choose in the same step once in so many times."""
    careful: bool
    """Every move is checked to raise modularity, and later sweeps visit only the nodes near moves.
    One thread does that, so it suits labels of which most will stay."""


REFINING = Plan(sweeps=1, least_gain=0.0, steps=4, careful=False)


class Moved(NamedTuple):
    labels: Unsigned
    gain: float


def moved(
    level: Level,
    labels: Unsigned,
    resolution: float,
    rng: Generator,
    plan: Plan,
    within: Unsigned = ANYWHERE,
) -> Moved:
    """The labels after sweeps of moves, and the modularity gained. All are below twice the size."""
    state = choosing.new_state(level, labels, resolution, within, plan.careful)
    steps = min(max(level.work // WORK_PER_STEP, plan.steps), MOST_STEPS)
    width = shares_of(level.work // steps)
    scratches = [choosing.new_scratch(level) for _ in range(min(ns.kit.jobs(), width))]
    stretches = level.stretches(steps * width if width > 1 else UNSHARED_STRETCHES)
    in_all = 0.0
    for sweep in range(plan.sweeps):
        if sweep and not plan.careful:
            state.leads.fill(-1)
        order = stretches.take(rng.permutation(len(stretches)), axis=0)
        if width > 1:
            in_steps = order.reshape(steps, width, 2)
            gained = sum(_step(level, step, state, scratches) for step in in_steps)
        else:
            gained = choosing.propose(level.graph, order, state, scratches[0], True)
        in_all += (gain := 2 * gained / level.total)
        if gain < plan.least_gain:
            break
    return Moved(state.labels[: level.size], in_all)


def refined(level: Level, labels: Unsigned, resolution: float, rng: Generator) -> Unsigned:
    """Cut the communities into parts, which the next level can move whole.

    Every node starts alone, and if it is still alone in its turn, joins a part of its community.
    """
    return moved(level, level.singletons(), resolution, rng, REFINING, within=labels).labels


def _step(
    level: Level, stretches: Unsigned, state: choosing.State, scratches: list[choosing.Scratch]
) -> float:
    def propose(thread: int) -> None:
        share = stretches[cuts[thread] : cuts[thread + 1]]
        choosing.propose(level.graph, share, state, scratches[thread], False)

    cuts = [len(stretches) * thread // len(scratches) for thread in range(len(scratches) + 1)]
    ns.thread_map(propose, range(len(scratches)))
    return choosing.commit(level.graph, stretches, state)
