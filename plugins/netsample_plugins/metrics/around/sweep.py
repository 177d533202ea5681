"""Order a crawl's nodes by their nearness to the seeds, and cut where the community ends."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

import netsample as ns
from netsample_plugins.common.heat import lists_of, nearness

DEGREE_POWER = 0.6
"""Heat gathers at hubs, so it is divided by this power of the degree."""
AHEAD, MORE = 1.7, 5
"""A cut stands if no better one comes by so many times its size, and so many nodes more."""
LOOSEST = 8
"""A community has at most this many edges that leave, for each that closes a cycle inside."""
LOOSE = 0.5
"""A group of higher conductance may be just a piece of a community."""
FEWEST, FLOOR = 3, 0.02


class Sweep(NamedTuple):
    members: ns.NodeArray
    """Local nodes: the seeds, and then the nearest first."""
    inside: ns.FloatArray
    """The share of each member's edges that stay in the community."""
    conductance: float
    cut_short: bool
    """Whether the queries ended before it was clear that the community did."""
    leaving: ns.FloatArray
    """For each number of the nearest nodes, their mean share of edges that leave them."""


def swept(seen: ns.Seen, seeds: ns.NodeArray) -> Sweep:
    lists, queried = _with_hidden(lists_of(seen), seen.queried), seen.queried
    order = _nearest_first(seen, seeds)
    strengths, among = _sums(lists)[order], lists[order][:, queried[order]]
    leaving = _leaving(among, strengths)
    beyond = 1 - strengths.cumsum() / (2 * strengths.sum() - among.sum())
    costs = (leaving + FLOOR) / (beyond + FLOOR / 10)  # over what chance would give
    size = _cut(np.where(_holds_together(among, strengths), costs, np.inf), len(seeds))
    inside = _sums(among[:size][:, :size])
    conductance = max(float(1 - inside.sum() / strengths[:size].sum()), 0)
    is_growing = conductance > LOOSE and leaving[: _horizon(size)][-1] < leaving[size - 1]
    is_open = _horizon(size) > len(order) or bool(is_growing)
    return Sweep(
        queried[order[:size]],
        inside / strengths[:size],
        conductance,
        cut_short=is_open and len(queried) < len(seen.nodes),
        leaving=leaving,
    )


def _with_hidden(
    lists: "sparse.csr_array[np.float64]", queried: ns.NodeArray
) -> "sparse.csr_array[np.float64]":
    """A node whose list is hidden gets the edges that the other lists show."""
    shown = lists[:, queried].T.tocoo()
    hidden = np.diff(lists.indptr)[shown.row] == 0
    places = shown.row[hidden], queried[shown.col[hidden]]
    return sparse.csr_array(lists + sparse.csr_array((shown.data[hidden], places), lists.shape))


def _nearest_first(seen: ns.Seen, seeds: ns.NodeArray) -> ns.IntArray:
    """The numbers of the queries. An edge in more triangles carries more heat."""
    shared = np.zeros(len(seen.rows.indices))
    _count_shared(seen.rows, seen.queried, np.zeros(len(seen.nodes), bool), shared)
    lists = _with_hidden(lists_of(seen, np.sqrt(1 + shared)), seen.queried)
    heat, strengths = nearness(lists, seen.queried, seeds)[seen.queried], _sums(lists)
    heat[np.isin(seen.queried, seeds)] = np.inf
    reached = np.flatnonzero((heat > 0) & (strengths > 0))
    scores = heat[reached] / strengths[reached] ** DEGREE_POWER
    return reached[np.argsort(-scores, kind="stable")]


def _leaving(among: "sparse.csr_array[np.float64]", strengths: ns.FloatArray) -> ns.FloatArray:
    """For each prefix, its nodes' mean share of edges that leave it.

    Unlike conductance, a mean over the nodes is not spoilt by one hub.
    """
    edges, sizes = among.tocoo(), np.arange(1, len(strengths) + 1)
    joined = np.maximum(edges.row, edges.col)
    staying = np.bincount(joined, edges.data / strengths[edges.row], len(sizes)).cumsum() / sizes
    return np.asarray(1 - staying)


def _holds_together(
    among: "sparse.csr_array[np.float64]", strengths: ns.FloatArray
) -> ns.BoolArray:
    """Which prefixes could be a community. Any crawl is connected, so a tree proves nothing."""
    edges, count = sparse.tril(among, format="coo"), len(strengths)
    inside, links = (np.bincount(edges.row, each, count).cumsum() for each in (edges.data, None))
    beyond_a_tree = inside * (1 - np.arange(count) / np.maximum(links, 1))
    leaving = strengths.cumsum() - 2 * inside
    return np.asarray((leaving <= LOOSEST * beyond_a_tree) | (leaving <= inside / 2))


def _cut(costs: ns.FloatArray, seeds: int) -> int:
    """The size of the first prefix that beats chance, and all others within its horizon."""
    sizes = np.flatnonzero(costs < 1) + 1
    size = int(sizes[sizes >= max(seeds, FEWEST)].min(initial=len(costs)))
    while better := int(costs[size - 1 : _horizon(size)].argmin()):
        size += better
    return size


def _sums(lists: "sparse.csr_array[np.float64]") -> ns.FloatArray:
    return lists.sum(axis=1)


def _horizon(size: int) -> int:
    return int(AHEAD * size) + MORE


@ns.kernel(borrow=True)
def _count_shared(
    rows: ns.Rows, queried: ns.NodeArray, marks: ns.BoolArray, shared: ns.FloatArray
) -> None:
    for node in queried:
        for other in rows.neighbors(node):
            marks[other] = True
        for position in range(rows.starts[node], rows.stops[node]):
            for third in rows.neighbors(rows.indices[position]):
                shared[position] += marks[third]
        for other in rows.neighbors(node):
            marks[other] = False
