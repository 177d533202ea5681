"""Improving communities by passes that stream the rows, and hold nothing for each edge."""

from collections.abc import Callable

from numpy.random import Generator

from netsample_plugins.clusterers.leiden.arrays import Unsigned
from netsample_plugins.clusterers.leiden.level import Level, renumbered
from netsample_plugins.clusterers.leiden.moving import Schedule, moved, refined
from netsample_plugins.clusterers.leiden.summary import room_for, summary

SPREADING = Schedule(sweeps=4, least_gain=0.02, steps=8, careful=False)
SETTLING = Schedule(sweeps=8, least_gain=0.0003, steps=8, careful=True)
MOST_ROUNDS, ROUND_GAIN = 12, 0.001
"""Rounds stop after one that adds less modularity than this."""
EDGES_A_GROUP = 8
"""A summary is *crowded* if it has room for fewer edges than this for each group. It is then too
rough to cluster, so its groups only merge with their neighbours, which leaves fewer for the next
round."""


def improved(
    level: Level,
    labels: Unsigned,
    resolution: float,
    cluster: Callable[[Level, Generator], Unsigned],
    rng: Generator,
) -> Unsigned:
    """Communities that are no worse than ``labels``.

    Moving nodes spreads the communities, and nodes far from all of them found new ones. Then
    ``cluster`` regroups a summary of the graph, which merges communities. If the summary has room,
    they enter it cut into parts, so that they can split as well.
    """

    def settled(level: Level, start: Unsigned) -> Unsigned:
        return renumbered(moved(level, start, resolution, rng, SETTLING).labels)[0]

    def spread(level: Level, start: Unsigned) -> Unsigned:
        return settled(level, renumbered(moved(level, start, resolution, rng, SPREADING).labels)[0])

    def regrouped(groups: Level, crowded: bool) -> Unsigned:
        return spread(groups, groups.singletons()) if crowded else cluster(groups, rng)

    best, top = labels, level.modularity(labels, resolution)
    labels = spread(level, labels)
    if (reached := level.modularity(labels, resolution)) > top:
        best, top = labels, reached
    room = room_for(level)
    can_split = level.entries // 2 <= room
    stalled = False  # as when most groups are components, which no round makes fewer
    for _ in range(MOST_ROUNDS):
        groups, count = renumbered(refined(level, best, resolution, rng) if can_split else best)
        crowded = not (can_split or stalled) and count * EDGES_A_GROUP > room
        labels = regrouped(summary(level, groups, count, rng), crowded).take(groups)
        labels = settled(level, labels)
        gain = level.modularity(labels, resolution) - top
        if gain > 0:
            best, top = labels, top + gain
        stalled = gain < ROUND_GAIN
        if not crowded and (stalled or not can_split):
            break
    return best
