"""A walk that knows each neighbour's counts before it steps."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

import netsample as ns

WALKERS, QUERIES_PER_WALKER = 12, 20
SHORT_LIST, RELUCTANCE = 60, 0.8
"""Past this length, a walker's preference for a node falls as this power of its lists' length."""

Draws = tuple[ns.NodeArray, ns.FloatArray, ns.IntArray]
"""Nodes, their probabilities and their walkers."""


class Around(NamedTuple):
    """A node's readable neighbours, as their profiles show them."""

    nodes: ns.NodeArray
    counts: ns.IntArray
    """A row for each: its followers and its following."""
    marks: ns.FloatArray
    """The running sum of the walk's preferences for them, from 0."""
    law: float
    """The walk's stationary probability of the node itself, up to a common factor."""


class GuidedWalk:
    """Walkers that step to each neighbour in proportion to a preference ``f``.

    That is a walk with edge weights ``f(i) f(j)``, whose law at ``i`` is ``f(i) Σ f(j)``.
    """

    def __init__(self, probe: ns.Probe, rng: Generator) -> None:
        self.probe, self.rng = probe, rng
        self.around: dict[int, Around] = {}
        self._in_sight: dict[int, None] = {}  # the readable nodes listed so far, in order
        count = min(max(probe.room // QUERIES_PER_WALKER, 1), WALKERS)
        latest = probe.log[-count:]  # a later stage goes on from where the last one ended
        starts = latest[probe.degrees(latest) > 0]
        starts = starts if len(starts) else probe.starts(rng)
        self.look_around(starts)
        if not (usable := [node for node in starts.tolist() if self.around[node].law]):
            raise ns.InputError("The start has no neighbour that can be read. Choose another.")
        self.visits: list[ns.NodeArray] = [np.resize(np.array(usable, np.int32), count)]

    def look_around(self, nodes: ns.NodeArray) -> None:
        """Learn the counts of these queried nodes' neighbours, as one batch."""
        new = [node for node in dict.fromkeys(nodes.tolist()) if node not in self.around]
        lists = [np.append(np.int32(node), self.probe.neighbors(node)) for node in new]
        counts = self.probe.counts(np.concatenate([nodes[:0], *lists]))
        for listed in lists:
            theirs, counts = counts[: len(listed)], counts[len(listed) :]
            preference = np.maximum(theirs.sum(axis=1) / SHORT_LIST, 1) ** -RELUCTANCE
            kept = np.flatnonzero(theirs[1:].any(axis=1)) + 1
            marks = np.append(0, preference[kept].cumsum())
            law = float(preference[0] * marks[-1])
            self.around[int(listed[0])] = Around(listed[kept], theirs[kept], marks, law)
            self._in_sight.update(dict.fromkeys(listed[kept].tolist()))

    def step(self) -> None:
        """Move each walker. One stays put if its choice proves unreadable or is past the budget."""
        at, before = self.visits[-1].copy(), self.visits[-2:][0]
        chosen = np.array([*map(self._choice, at.tolist(), before.tolist())], np.int32)
        self.look_around(chosen := chosen[: self.probe.query_many(chosen)])
        moving = np.flatnonzero([self.around[node].law for node in chosen.tolist()])
        at[moving] = chosen[moving]
        self.visits.append(at)

    def _choice(self, node: int, previous: int) -> int:
        """The next node. Going back is as rare as the law allows (Neal, 2004)."""
        nodes, _, marks, _ = self.around[node]
        place = int(np.argmax(nodes == previous))
        back = marks[place + 1] - marks[place] if nodes[place] == previous else 0
        if (rest := marks[-1] - back) == 0:
            return previous
        point = self.rng.random() * rest
        rank = marks[1:-1].searchsorted(point + back * (point >= marks[place]), "right")
        others = marks[-1] - (marks[rank + 1] - marks[rank])
        accepted = back == 0 or self.rng.random() * others < rest
        return int(nodes[rank]) if accepted else previous

    def reads_the_rest(self) -> bool:
        """Read every node in sight while the budget allows it, and tell whether none is left."""
        self.look_around(self.probe.log)
        while len(self._in_sight) <= self.probe.spent + self.probe.remaining:
            seen = np.fromiter(self._in_sight, np.int32)
            unread = seen[~self.probe.are_queried(seen)]
            if not 0 < len(unread) <= self.probe.remaining:
                return len(unread) == 0
            self.probe.pay(unread)
            self.look_around(unread)
        return False

    def draws(self, visits: ns.NodeArray) -> Draws:
        """Visits, which have a column for each walker, as draws."""
        laws = np.array([self.around[node].law for node in visits.ravel().tolist()])
        return visits.ravel(), laws, np.indices(visits.shape)[1].ravel()
