"""One network of a few thousand nodes, with each kind of attribute that can fool an interval."""

import copy
from functools import cache

import numpy as np

from netsample.data.building import graph_from_edges
from netsample.data.graph import Graph
from netsample.runtime.journal import journal

NODES, COMMUNITIES, ARCS = 4000, 20, 16_000
PARETO = 1.16
"""The exponent at which a fifth of the nodes hold four fifths of the total."""
LEAVING, RETURNED = 0.3, 0.3
"""The shares of arcs that may leave their community, and that get one back."""


@cache
def populations() -> dict[str, Graph]:
    """By the kind of its attribute ``group``. It is directed, with hubs and communities."""
    rng = np.random.default_rng(0)
    graph = _network(rng)
    plain = rng.integers(0, 3, NODES)
    unanswered = rng.random(NODES) < 3 / (3 + graph.degrees)
    attributes = {
        "plain": plain,
        "rare": (rng.random(NODES) < 0.003).astype(int),
        "heavy-tailed": np.floor(((rng.permutation(NODES) + 0.5) / NODES) ** (-1 / PARETO)),
        "missing": np.where(unanswered, np.nan, plain + (graph.degrees > 8)),
        "clumped": (graph.ids * COMMUNITIES // NODES % 4 == 0).astype(int),
    }
    graphs = {kind: copy.copy(graph) for kind in attributes}
    for kind, each in graphs.items():
        each.attributes = {"group": attributes[kind]}
    return graphs


def _network(rng: np.random.Generator) -> Graph:
    """Every node links out. Targets are chosen by a heavy-tailed fame, mostly close to home."""
    fame = np.append(0, np.cumsum(1 + rng.pareto(1.5, NODES)))
    sources = np.append(np.arange(NODES), rng.integers(0, NODES, ARCS - NODES))
    size, leaves = NODES // COMMUNITIES, rng.random(ARCS) < LEAVING
    first = np.where(leaves, 0, sources // size * size)
    last = np.where(leaves, NODES, first + size)
    targets = np.searchsorted(fame, rng.uniform(fame[first], fame[last])) - 1
    back = rng.random(ARCS) < RETURNED
    ends = np.append(sources, targets[back]), np.append(targets, sources[back])
    with journal(quiet=True):
        return graph_from_edges(*ends, directed=True)
