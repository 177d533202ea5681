"""The first phase of ``tours``: a crawl that sees as much of the graph as it can."""

import numpy as np
from numpy.random import Generator

import netsample as ns

GROWTH, USUAL_BATCH, SMALL_CORE_BATCHES = 0.5, 32, 8
"""Each batch adds ``GROWTH`` times the queries so far. It has at least ``USUAL_BATCH`` nodes, to
keep a crawl's connections busy, unless that would leave the core fewer than ``SMALL_CORE_BATCHES``
batches."""


def grow_core(probe: ns.Probe, queries: int, rng: Generator, *, by_degree: bool) -> None:
    """Query this many nodes, next to those whose own lists were mostly new."""
    goal, scored, known = probe.spent + queries, 0, 0
    promise, links, ends = np.zeros(0), np.zeros(0), np.zeros(0, np.int64)
    fewest = min(USUAL_BATCH, queries // SMALL_CORE_BATCHES + 1)
    while probe.spent < goal:
        seen = probe.seen()
        rows, fresh, size = seen.rows, seen.queried[scored:], len(seen.nodes)
        degrees = rows.degrees(fresh)
        listed = rows.indices[len(rows.indices) - degrees.sum() :]
        owner = np.repeat(np.arange(len(fresh)), degrees)
        # Local numbers follow first sight, so an entry is new if it is the highest so far.
        new = np.diff(np.maximum.accumulate(np.append(known - 1, listed))) > 0
        novelty = np.bincount(owner, new, len(fresh))[owner] / degrees[owner]
        gain = novelty if by_degree else novelty**2 / np.sqrt(degrees[owner])
        promise, links = ns.kit.grown(promise, size), ns.kit.grown(links, size)
        np.add.at(promise, listed, gain + 1e-9 * rng.random(len(listed)))
        np.add.at(links, listed, 1.0)

        scores = promise[:size].copy()
        if by_degree:
            ends = np.append(ends, probe.seen_degrees(np.arange(known, size, dtype=np.int32)))
            scores *= (ends - links[:size]).clip(1e-9) / links[:size].clip(1)
        scores[seen.queried] = -1
        scored, known = len(seen.queried), size
        count = min(max(int(GROWTH * probe.spent), fewest), goal - probe.spent, size - scored)
        if count == 0:
            return
        probe.query_many(seen.nodes[np.sort(np.argpartition(-scores, count - 1)[:count])])
