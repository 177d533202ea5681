"""Counting the neighbours whose degrees a list shows, at no cost in queries."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

import netsample as ns

ROOM, FEWEST = 2_000_000, 8
"""Neighbours to count in all, and the fewest for one draw. Longer lists are thinned evenly."""
MOST_DRAWS = 1_000_000
"""With more draws than this, listed neighbours are not counted: they would take much memory, and
the error is tiny already."""


def with_neighbors(probe: ns.Probe, trace: ns.Trace, offset: float, rng: Generator) -> ns.Trace:
    """Add the listed neighbours to draws by ``degree + offset``, if their degrees are offered.

    A draw passes each neighbour ``j`` its weight times ``1 / (d_j + offset)``, and keeps the part
    ``offset / (d + offset)``. That is the expectation of one more step of a walk with this law,
    so the estimate keeps its mean and loses variance.
    """
    if "degrees" not in probe.access or np.size(trace.nodes) > MOST_DRAWS:
        return trace
    drawn = ns.Sample(probe, trace)
    weights = 1 / np.asarray(drawn.probabilities)
    design = replace(drawn.design, groups=drawn.design.labels(len(drawn)))
    draw, local, stands_for = listed_neighbors(probe, drawn.nodes, rng)
    degrees = probe.seen_degrees(local)
    stay = np.arange(len(drawn) if offset else 0)
    passed = weights[draw] * stands_for / (degrees + offset)
    kept = weights[stay] * offset / (drawn.degrees[stay] + offset)
    parents = np.concatenate([stay, draw])
    listed = ns.Trace(
        np.concatenate([drawn.nodes[stay], probe.seen().nodes[local]]),
        1 / np.concatenate([kept, passed]),
        design.take(parents),
        degrees=np.concatenate([drawn.degrees[stay], degrees]),
    )
    return replace(trace, listed=listed)


def listed_neighbors(
    probe: ns.Probe, nodes: ns.NodeArray, rng: Generator
) -> tuple[ns.IntArray, ns.NodeArray, ns.FloatArray]:
    """The lists of queried nodes, thinned to fit, without any neighbour whose own list is hidden.

    For each entry: the index in ``nodes``, the neighbour's local number, and how many neighbours
    it stands for.
    """
    owner, local, stands_for = thinned_lists(probe, nodes, rng)
    shown = probe.seen_degrees(local) > 0
    return owner[shown], local[shown], stands_for[shown]


def thinned_lists(
    probe: ns.Probe, nodes: ns.NodeArray, rng: Generator, most: int | None = None
) -> tuple[ns.IntArray, ns.NodeArray, ns.FloatArray]:
    """As ``listed_neighbors``, hidden ones included: up to ``most`` evenly spaced of each list."""
    seen, degrees = probe.seen(), probe.degrees(nodes)
    taken = np.minimum(degrees, most or max(ROOM // max(len(nodes), 1), FEWEST))
    owner, rank = ns.kit.unrolled(taken)
    stride = (degrees / np.maximum(taken, 1))[owner]
    places = ((rank + rng.random(len(nodes))[owner]) * stride).astype(np.int64)
    return owner, seen.rows.indices[seen.rows.starts[seen.local(nodes)][owner] + places], stride
