"""Many walkers at once, so that their cache misses or their requests overlap."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from netsample.access.drawing import batches
from netsample.access.probe import Probe
from netsample.data.arrays import FloatArray, IntArray, NodeArray
from netsample.data.graph import WebCrawl
from netsample.runtime.threads import jobs, thread_map

GROUP = 32
"""Walkers that share a stream of random numbers."""
STRETCH = 1 << 16
"""Steps that a thread makes at a time, so that their numbers stay in the CPU's cache."""


def lockstep(
    probe: Probe,
    advance: Callable[..., None],
    state: IntArray,
    rng: Generator,
    *options: Any,
    coins: int = 1,
    steps: int | None = None,
) -> NodeArray:
    """Advance walkers in rounds, until the budget is spent or they have made ``steps`` in all.

    ``state`` has a row for each walker, and ``state[w, 0]`` is the one node that walker ``w``
    queries next. The kernel ``advance(rows, state, luck, read, drawn, *options)`` makes
    ``len(luck)`` rounds. In round ``r`` it has ``coins`` uniform numbers in ``luck[r, w]``, and
    writes the node queried to ``read[r, w]`` and its draw to ``drawn[r, w]``. It may look only
    at the rows of nodes that the walker has read.

    Returns the draws in (round, walker) order, which is also the order of charging. So the
    result is the same on any source and any number of threads.
    """
    walkers = len(state)
    streams = rng.spawn(-(-walkers // GROUP))
    # The more walkers a thread has, the more of their cache misses overlap.
    share = GROUP * -(-len(streams) // jobs())
    teams = [slice(first, first + share) for first in range(0, walkers, share)]

    def toss(members: slice, rounds: int) -> FloatArray:
        firsts = range(walkers)[members][::GROUP]
        groups = [(streams[w // GROUP], (rounds, min(GROUP, walkers - w), coins)) for w in firsts]
        luck = [stream.random(shape) for stream, shape in groups]
        return luck[0] if len(luck) == 1 else np.concatenate(luck, axis=1)

    def move(members: IntArray, luck: FloatArray) -> NodeArray:
        trail = np.empty((2, *luck.shape[:2]), np.int32)
        advance(probe.network.rows, members, luck, *trail, *options)
        return trail

    def run_ahead(size: int, rounds: int) -> NodeArray:
        """In memory, threads walk first, and the trace is cut where the budget ends."""
        read, drawn = np.empty((rounds, walkers), np.int32), np.empty((rounds, walkers), np.int32)

        def walk(team: slice) -> None:
            members, length = state[team].copy(), -(-STRETCH // min(share, walkers))
            for first in range(0, rounds, length):
                stretch = slice(first, first + length), team
                luck = toss(team, min(length, rounds - first))
                read[stretch], drawn[stretch] = move(members, luck)
            state[team] = members

        thread_map(walk, teams)
        return drawn.ravel()[: probe.query_many(read.ravel()[:size])]

    def read_ahead(web: WebCrawl, luck: FloatArray) -> None:
        """Rehearse rounds with each walker at its own pace, so that a long list holds up one."""
        ahead, made = state.copy(), np.zeros(walkers, np.int64)
        while len(going := np.flatnonzero(made < len(luck))):
            free = going[web.fetch_any(ahead[going, 0].astype(np.int32))]
            move(moved := ahead[free], luck[made[free], free][None])
            ahead[free] = moved
            made[free] += 1

    def pay_first(size: int, rounds: int) -> NodeArray:
        """Elsewhere, each round's nodes are fetched as one batch before anyone moves."""
        drawn, rehearsed, web = [], 0, probe.network.web
        luck = toss(slice(0, walkers), rounds)
        for index in range(rounds):
            if web and web.overlaps and index >= rehearsed:
                # The budget covers these rounds even if every node is new, so nothing is wasted.
                rehearsed = min(index + probe.remaining // walkers, size // walkers)
                read_ahead(web, luck[index:rehearsed])
            paid = probe.query_many(state[: size - index * walkers, 0])
            drawn.append(move(state[:paid], luck[index, :paid][None])[1, 0])
            if paid < walkers:
                break
        return np.concatenate(drawn)

    take = run_ahead if probe.network.resident else pay_first
    blocks = []
    for size in batches(probe, steps, unit=walkers):
        blocks.append(take(size, -(-size // walkers)))
        if len(blocks[-1]) < size:
            break
    return np.concatenate(blocks)
