"""The load that shortest paths put on the nodes between their ends (after Brandes, 2001).

A pair of nodes loads each other node with its share of the pair's shortest paths.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint32, uint64

import netsample as ns
from netsample_plugins.common.balls import (
    DEPTH,
    MOST_PATHS,
    VOLUME,
    WORK,
    Ball,
    begin,
    level,
    meet,
    widen,
)


class Space(NamedTuple):
    """What one thread works in."""

    source: Ball
    target: Ball
    carried: ns.FloatArray
    """The load of each path to a node of the level that is being followed back."""
    earned: ns.FloatArray
    """Each node's load so far."""

    @classmethod
    def of(cls, nodes: int) -> "Space":
        balls, (carried, earned) = (Ball.of(nodes), Ball.of(nodes)), np.zeros((2, nodes))
        return cls(*balls, carried, earned)


@ns.kernel(borrow=True)
def load_pairs(arcs: ns.Arcs, sources: ns.NodeArray, targets: ns.NodeArray, space: Space) -> int:
    """Add these pairs' loads to ``space.earned``, and return the work: the edges that were read."""
    space.source.state[WORK] = space.target.state[WORK] = 0
    for pair, source in enumerate(sources):
        begin(arcs.outward, space.source, source)
        begin(arcs.inward, space.target, targets[pair])
        total = meet(arcs, space.source, space.target) if source != targets[pair] else 0.0
        for rows, ball in (arcs.outward, space.source), (arcs.inward, space.target):
            if total and ball.state[DEPTH]:
                for node in level(ball, ball.state[DEPTH]):
                    if ball.loads[node]:
                        ball.loads[node] /= total
                        space.earned[node] += ball.loads[node]
                _follow_back(rows, ball, False, space)
    return int(space.source.state[WORK] + space.target.state[WORK])


@ns.kernel(borrow=True)
def load_from(rows: ns.Rows, sources: ns.NodeArray, sloped: bool, space: Space) -> int:
    """The same for the pairs of each source and every other node.

    With ``sloped``, a path from s to t loads v by 2 d(s, v) / d(s, t), which from both ends adds
    up to the same. So a node no longer looks central for being next to a source (Geisberger,
    Sanders and Schultes, 2008).
    """
    ball = space.source
    ball.state[WORK] = 0
    for source in sources:
        begin(rows, ball, source)
        while ball.state[VOLUME]:
            widen(rows, ball)
            for node in level(ball, ball.state[DEPTH]):
                ball.loads[node] = 1 / ball.state[DEPTH] if sloped else 1.0
        _follow_back(rows, ball, sloped, space)
    return int(ball.state[WORK])


@ns.kernel(borrow=True)
def _follow_back(rows: ns.Rows, ball: Ball, sloped: bool, space: Space) -> None:
    """Pass the ``loads`` on towards the centre, level by level."""
    for depth in range(ball.state[DEPTH] - 1, 0, -1):
        outer, inner = level(ball, depth + 1), level(ball, depth)
        for node in outer:
            if ball.loads[node]:
                space.carried[node] = ball.loads[node] / ball.paths[node]
        for index, node in enumerate(inner):
            rows.look_ahead(inner, index)
            load = 0.0
            for position in range(uint64(rows.starts[node]), uint64(rows.stops[node])):
                load += space.carried[uint32(rows.indices[position])]
            if load:
                load *= min(float(ball.paths[node]), MOST_PATHS)
                ball.loads[node] += load
                space.earned[node] += load * (2 * depth if sloped else 1)
        for node in outer:
            space.carried[node] = 0.0
