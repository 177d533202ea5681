"""Drawing until the budget is spent, without ever drawing for ever."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

from netsample.access.probe import Probe
from netsample.data.arrays import NodeArray, distinct
from netsample.runtime.journal import note
from netsample.runtime.progress import progress

PATIENCE = 200
"""A sampler gives up after this many steps for each distinct node that it has found."""
LARGEST_BATCH = 1 << 22


def batches(probe: Probe, steps: int | None, unit: int = 1) -> Iterator[int]:
    """How many steps to take next, until there are ``steps`` or the budget is spent.

    Each batch but the last is a multiple of ``unit``. The sizes depend only on the queries made,
    so they are the same on every source.
    """
    taken = 0
    with progress("Drawing", steps or probe.budget) as advance:
        while taken != steps:
            spent = probe.spent
            size = min(max(probe.remaining, taken // 4, 1), LARGEST_BATCH)
            size += -size % unit
            size = size if steps is None else min(size, steps - taken)
            yield size
            taken += size
            advance(size if steps else probe.spent - spent)
            if steps is None and probe.remaining == 0:
                return
            if steps is None and stalled(probe, taken, unit):
                return


def stalled(probe: Probe, steps: int, walkers: int = 1) -> bool:
    """Whether so many steps found so few nodes that it is time to stop. If so, a note says why."""
    if steps <= PATIENCE * (probe.spent + walkers):
        return False
    note(
        f"The sample is short: {steps:,} steps reached only {probe.spent:,} nodes. "
        "The rest of the graph is disconnected from them, or hard to reach."
    )
    return True


def collect(probe: Probe, propose: Callable[[int], NodeArray]) -> NodeArray:
    """Query the draws of ``propose(count)`` until the budget or ``--draws`` is reached."""
    drawn = []
    for size in batches(probe, probe.draws):
        nodes = propose(size)
        drawn.append(nodes[: probe.query_many(nodes)])
        if len(drawn[-1]) < len(nodes):
            break
    return np.concatenate(drawn)


def distinct_nodes(probe: Probe, count: int, rng: Generator, *, fresh: bool = True) -> NodeArray:
    """Query up to ``count`` different uniform nodes: if ``fresh``, ones not queried before."""
    known = probe.spent if fresh else 0
    if (total := probe.network.node_count) is not None:
        count = min(count, total - known)
    found, tried = np.empty(0, np.int32), 0
    while len(found) < count and tried <= PATIENCE * (known + len(found) + 1):
        nodes = probe.random_nodes(max(count - len(found), tried // 2), rng)
        tried += len(nodes)
        usable = nodes[~probe.are_queried(nodes)] if fresh else nodes
        found = distinct(np.concatenate([found, usable]))[:count]
    return found[: probe.query_many(found)]
