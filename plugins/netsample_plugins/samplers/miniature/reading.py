"""Reading the nodes to choose from, where the graph cannot be read whole.

Graphs here are on the local numbers of ``probe.seen()``, which are the same on every source.
"""

import numpy as np
from numpy.random import Generator

import netsample as ns
from netsample_plugins.common.labels import with_attributes

GROWTH = 0.2
"""A region grows by this share at a time."""


def read(probe: ns.Probe, local: ns.IntArray | ns.NodeArray, queries: int) -> None:
    """Query these nodes in order, until the probe has spent ``queries`` in all."""
    nodes = probe.seen().nodes[local]
    probe.query_many(nodes[~probe.are_queried(nodes)][: max(queries - probe.spent, 0)])


def read_region(probe: ns.Probe, start: int, queries: int, rng: Generator) -> None:
    """Read outwards from a node that was queried, until the probe has spent ``queries`` in all.

    Half of each batch are the nodes with most links into the region, which give a miniature its
    dense parts. The other half are uniform among the region's neighbours, and give it its fringe.
    """
    batch, links, inside = np.array([start]), np.zeros(0), np.zeros(0, bool)
    while len(batch) and probe.spent < queries:
        read(probe, batch, queries)
        rows = probe.seen().rows
        links, inside = (
            ns.kit.grown(links, len(rows.starts)),
            ns.kit.grown(inside, len(rows.starts)),
        )
        inside[batch] = True
        np.add.at(links, _listed_by(rows, batch), 1)
        border = rng.permutation(np.flatnonzero((links > 0) & ~inside))
        half = int(GROWTH * np.count_nonzero(inside) / 2) + 1
        best = border[np.argsort(-links[border], kind="stable")[:half]]
        batch = np.union1d(best, border[:half])


def read_around(
    probe: ns.Probe, starts: ns.NodeArray, queries: int, goals: ns.BoolArray
) -> tuple[ns.NodeArray, bool]:
    """Read breadth first, until a goal is listed or the probe has spent ``queries`` in all.

    Returns the nodes found, and whether they are whole components.
    """
    found = level = np.unique(starts)
    while len(level):
        if goals[level[level < len(goals)]].any():
            return found, False
        read(probe, level, queries)
        seen = probe.seen()
        if not probe.are_queried(seen.nodes[level]).all():
            return found, False
        level = np.setdiff1d(_listed_by(seen.rows, level), found)
        found = np.append(found, level)
    return found, True


def _listed_by(rows: ns.Rows, nodes: ns.NodeArray) -> ns.NodeArray:
    owners, ranks = ns.kit.unrolled(rows.degrees(nodes))
    return np.asarray(rows.indices[rows.starts[nodes][owners] + ranks])


def seen_graph(probe: ns.Probe) -> ns.Graph:
    """Every edge that a query showed."""
    seen = probe.seen()
    owners = np.repeat(seen.queried, seen.rows.degrees(seen.queried))
    return ns.graph_from_positions(np.arange(len(seen.nodes)), owners, seen.rows.indices)


def were_read(probe: ns.Probe) -> ns.BoolArray:
    """Whether each node that was seen has had its whole list read."""
    seen = probe.seen()
    known = probe.are_queried(seen.nodes)
    known[seen.local(probe.unreadable())] = False
    return known


def with_node_attributes(
    graph: ns.Graph, probe: ns.Probe, handles: ns.NodeArray, known: ns.BoolArray | None = None
) -> ns.Graph:
    """A graph whose nodes have these handles, with the attributes of the ``known`` ones, or all."""
    if known is None:
        return with_attributes(graph, probe.attributes.of(handles))
    attributes = {}
    for name, values in probe.attributes.of(handles[known]).items():
        attributes[name] = np.full(len(handles), None)
        attributes[name][known] = values
    return with_attributes(graph, attributes)
