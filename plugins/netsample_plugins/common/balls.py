"""Shortest paths between two nodes, by a breadth-first search from each that counts them.

In a small world, the two balls meet long before either has read much of the graph. Distances
count edges: a weight is a tie's strength, not its length.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy import uint32, uint64
from numpy.typing import NDArray

import netsample as ns

SETTLED, NEWEST = 1, 2
ONE_PATH, MOST_PATHS = 1e-145, 1e145
"""Counts are scaled and capped so that a product of two is a float. Only a large grid has more
paths, and there they share their load evenly."""
DEPTH, VOLUME, WORK = range(3)

Space = TypeVar("Space")


class Ball(NamedTuple):
    """The nodes within some distance of a centre."""

    queue: NDArray[uint32]
    """Its nodes, the nearest first."""
    bounds: NDArray[uint32]
    """Those at distance ``d`` are ``queue[bounds[d] : bounds[d + 1]]``."""
    marks: NDArray[np.uint8]
    """Not 0 for a node in the ball."""
    paths: ns.FloatArray
    """How many shortest paths lead from the centre to each node."""
    loads: ns.FloatArray
    """How much of the paths that are being followed back ends at each node, or passes it."""
    state: ns.IntArray
    """The ``DEPTH`` and the ``VOLUME`` of its last level, and the ``WORK`` of all its searches."""

    @classmethod
    def of(cls, nodes: int) -> "Ball":
        queue, bounds = np.zeros((2, nodes + 3), uint32)
        paths, loads = np.zeros((2, nodes))
        return cls(queue, bounds, np.zeros(nodes, np.uint8), paths, loads, np.zeros(3, np.int64))


class Spaces(Generic[Space]):
    """Work spaces that threads borrow, so that only as many are made as are in use at once."""

    def __init__(self, make: Callable[[], Space]) -> None:
        self._make = make
        self._idle: list[Space] = []

    @contextmanager
    def borrowed(self) -> Iterator[Space]:
        try:
            space = self._idle.pop()
        except IndexError:
            space = self._make()
        yield space
        self._idle.append(space)


@ns.kernel_helper
def level(ball: Ball, depth: int) -> NDArray[Any]:
    return ball.queue[ball.bounds[depth] : ball.bounds[depth + 1]]


@ns.kernel_helper
def begin(rows: ns.Rows, ball: Ball, centre: int) -> None:
    for node in ball.queue[: ball.bounds[ball.state[DEPTH] + 1]]:
        ball.marks[node], ball.paths[node], ball.loads[node] = 0, 0.0, 0.0
    ball.queue[0], ball.marks[centre], ball.paths[centre] = centre, SETTLED, ONE_PATH
    ball.bounds[1], ball.state[DEPTH], ball.state[VOLUME] = 1, 0, rows.degree(centre)


@ns.kernel(borrow=True)
def widen(rows: ns.Rows, ball: Ball) -> None:
    """Add a level."""
    last, end = level(ball, ball.state[DEPTH]), uint64(ball.bounds[ball.state[DEPTH] + 1])
    for index, node in enumerate(last):
        rows.look_ahead(last, index)
        count = min(ball.paths[node], MOST_PATHS)
        for position in range(uint64(rows.starts[node]), uint64(rows.stops[node])):
            # Write every node and advance past the new ones: no CPU predicts that branch.
            ball.queue[end] = other = uint32(rows.indices[position])
            mark = ball.marks[other]
            ball.marks[other] = mark | NEWEST
            ball.paths[other] += count * (1 - (mark & SETTLED))
            end += uint64(mark == 0)
    ball.state[WORK] += ball.state[VOLUME] + 1
    ball.state[DEPTH], ball.state[VOLUME] = ball.state[DEPTH] + 1, 0
    ball.bounds[ball.state[DEPTH] + 1] = end
    for node in level(ball, ball.state[DEPTH]):
        ball.marks[node] = SETTLED
        ball.state[VOLUME] += rows.degree(node)


@ns.kernel(borrow=True)
def meet(arcs: ns.Arcs, source: Ball, target: Ball) -> float:
    """Grow the cheaper ball until edges join the two, and return the number of shortest paths.

    The ``loads`` of each ball's last level then count the paths through its nodes.
    """
    while source.state[VOLUME] and target.state[VOLUME]:
        is_forward = source.state[VOLUME] <= target.state[VOLUME]
        rows = arcs.outward if is_forward else arcs.inward
        near, far = (source, target) if is_forward else (target, source)
        total, last = 0.0, level(near, near.state[DEPTH])
        for index, node in enumerate(last):  # looking is far quicker than widening
            rows.look_ahead(last, index)
            for position in range(uint64(rows.starts[node]), uint64(rows.stops[node])):
                other = uint32(rows.indices[position])
                if far.marks[other]:
                    paths = near.paths[node] * far.paths[other]
                    near.loads[node] += paths
                    far.loads[other] += paths
                    total += paths
        near.state[WORK] += near.state[VOLUME]
        if total:
            return total
        widen(rows, near)
    return 0.0
