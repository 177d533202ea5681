"""Short walks that end by themselves. Each is independent of the others, and needs no burn-in."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

import netsample as ns

NODE, PREVIOUS, ORIGIN = range(3)
"""The rows of an array of walkers or of their visits."""
FIRST_WAVE, SMALLEST_WAVE = 16, 2


def waves(probe: ns.Probe, drawn: Callable[[], int]) -> Iterator[range]:
    """The numbers of the next excursions, until the budget is spent or ``drawn()`` is enough.

    Cutting excursions short would bias the sample, so each wave is sized to use half of what is
    left, and only a few are under way at the end.
    """
    launched, spent, before = 0, probe.spent, drawn()
    size = min(FIRST_WAVE, max(probe.remaining // 32, SMALLEST_WAVE))
    with ns.kit.progress("Drawing", probe.draws or probe.budget) as advance:
        while True:
            done, left = drawn() if probe.draws else probe.spent, probe.remaining
            yield range(launched, launched + size)
            launched += size
            advance((drawn() if probe.draws else probe.spent) - done)
            # How many times over the work so far could be done again.
            room = probe.remaining / max(probe.spent - spent, 1)
            if probe.draws:
                room = min(room, (probe.draws - drawn()) / max(drawn() - before, 1))
            if room <= 0 or (not probe.draws and ns.kit.stalled(probe, drawn())):
                return
            # In a graph that is nearly all read, new nodes come far more slowly than they did.
            idle = not probe.draws and left - probe.remaining < left / 16
            size = max(round(launched * min(room / 2, 2)), 2 * size if idle else SMALLEST_WAVE)


def wander(
    probe: ns.Probe, walkers: ns.NodeArray, home: ns.BoolArray, jump: float, rng: Generator
) -> ns.NodeArray:
    """The visits of non-backtracking walkers, up to the end of each one's excursion.

    That comes when it steps to a node marked in ``home``, or else at each node with probability
    ``jump / (jump + degree)``. A walker turns back from a hidden list, even at home, where no
    excursion could begin. So once a crawl has met one, it reads each node that a walker ends at.
    """
    wary = bool(len(home) and len(probe.unreadable()))
    walkers = np.array(walkers, np.int32, order="C")
    active, steps, blocks = walkers.shape[1], 0, [walkers[:, :0]]
    while active and (
        steps < probe.draws if probe.draws else not ns.kit.stalled(probe, steps, active)
    ):
        visits = np.empty((3, max(4 * active + steps // 2, 1024)), np.int32)
        active, count = probe.call(_advance, walkers, active, home, wary, float(jump), rng, visits)
        blocks.append(visits[:, :count])
        steps += count
    return np.concatenate(blocks, axis=1)


def in_order(visits: ns.NodeArray, draws: int | None) -> ns.IntArray:
    """The first ``draws`` visits, one excursion after another, so that at most one is cut."""
    return np.argsort(visits[ORIGIN], kind="stable")[:draws]


@ns.kernel_helper
def onward(graph: ns.Reader | ns.Rows, node: int, previous: int, luck: float) -> int:
    """A uniform neighbour other than ``previous``, unless there is no other."""
    degree = graph.degree(node)
    if previous < 0 or degree == 1:
        return int(graph.neighbor(node, int(luck * degree)))
    chosen = graph.neighbor(node, int(luck * (degree - 1)))
    return int(graph.neighbor(node, degree - 1) if chosen == previous else chosen)


@ns.kernel(borrow=True)
def _advance(
    graph: ns.Reader,
    walkers: ns.NodeArray,
    active: int,
    home: ns.BoolArray,
    wary: bool,
    jump: float,
    rng: Generator,
    visits: ns.NodeArray,
) -> tuple[int, int]:
    """Make rounds while ``visits`` has room. Returns the walkers left, and the visits made."""
    count = 0
    while 0 < active <= visits.shape[1] - count:
        paid, kept = graph.query_many(walkers[NODE][:active]), 0
        for w in range(paid):
            graph.look_ahead(walkers[NODE][:paid], w)
            node, previous, origin = walkers[NODE, w], walkers[PREVIOUS, w], walkers[ORIGIN, w]
            degree = graph.degree(node)
            if degree > 0 and node < len(home) and home[node]:
                continue
            if degree > 0 or previous < 0:
                visits[NODE, count], visits[PREVIOUS, count] = node, previous
                visits[ORIGIN, count] = origin
                count += 1
            if degree == 0:
                following = previous  # a hidden list is a dead end
            elif rng.random() * (degree + jump) >= jump:
                following = onward(graph, node, previous, rng.random())
            else:
                continue
            if following >= 0 and (wary or following >= len(home) or not home[following]):
                walkers[NODE, kept], walkers[PREVIOUS, kept] = following, node
                walkers[ORIGIN, kept] = origin
                kept += 1
        active = kept if paid == active else 0
    return active, count
