"""How the nodes are spread over components, where the graph cannot be read whole.

A component of the seen graph is *closed* once all its nodes were read, and is then one of the
original's. Open ones may yet be joined. The one with most egos is the *mainland*, and an ego in
another is a *stray*. Strays are followed in random order, so those followed stand for all.
"""

import numpy as np
from numpy.random import Generator

import netsample as ns
from netsample_plugins.samplers.miniature.reading import read_around, seen_graph

LONGEST_SEARCH = 1 / 16
"""The search from one stray may take this share of the remaining queries. After that, its component
is left open."""
ENOUGH_JOINED = 200
"""No more strays are followed once so many have led to a component that is open."""
FEWEST_FOLLOWED, MOST_DOUBT = 30, 0.02
"""The largest component's share is left unknown if joining the open components would change it by
over ``MOST_DOUBT``. Until ``FEWEST_FOLLOWED`` strays were followed, the other strays add to that
doubt."""
SPARE = 1e-9
"""Every closed component gets at least this share, so that any places left over in the miniature go
to it before they go to a fragment of an open one."""


class Components:
    """The components that ``egos``, equally likely nodes in order of degree, turn out to be in."""

    def __init__(self, probe: ns.Probe, egos: ns.NodeArray, rng: Generator) -> None:
        self._probe, self._egos = probe, egos
        labels, is_open = self._seen()
        mainland = np.bincount(labels[egos], is_open[labels[egos]]).argmax()
        self._land = (labels == mainland) & is_open[labels]
        self._strays = rng.permutation(np.flatnonzero(is_open[labels[egos]] & ~self._land[egos]))
        self._followed = 0

    def follow_some(self) -> None:
        """Follow strays, with half of their share of the remaining queries."""
        probe, joined = self._probe, 0
        end = probe.spent + probe.remaining / 2 * len(self._strays) / len(self._egos)
        longest = int(LONGEST_SEARCH * probe.remaining) + 1
        while self._followed < len(self._strays) and probe.spent < end and joined < ENOUGH_JOINED:
            joined += not self._follow(longest)

    def follow_all(self) -> None:
        """Follow the other strays to the end, as far as the budget allows."""
        self._land[:] = False
        while self._followed < len(self._strays) and self._probe.remaining:
            if not self._follow(self._probe.remaining):
                self._followed -= 1  # the budget cut it short, which tells nothing
                return

    def typical_egos(self) -> list[int]:
        """An ego of median degree from each open component, with the largest shares first."""
        labels, is_open = self._seen()
        shares = self._shares(labels) * is_open
        order = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares)]
        weights = self._weights()
        totals = (np.cumsum(weights * (labels[self._egos] == label)) for label in order)
        return [int(self._egos[np.searchsorted(total, total[-1] / 2)]) for total in totals]

    def shares_in(self, pool: ns.Graph) -> ns.FloatArray:
        """The share of the original that each component of the graph of read nodes stands for.

        If the largest is open, all open ones are taken to be parts of it.
        """
        labels, is_open = self._seen()
        pieces = pool.components()
        owners = np.empty(pieces.max() + 1, np.int32)
        owners[pieces] = labels[pool.ids]
        by_size = np.argsort(-np.bincount(pieces), kind="stable")
        chief = by_size[np.unique(owners[by_size], return_index=True)[1]]  # each owner's largest
        shares = np.zeros(len(owners))
        shares[chief] = self._shares(labels)[owners[chief]]
        unfinished, largest = is_open[owners], by_size[0]
        if unfinished[largest]:
            together = shares[unfinished].sum()
            shares[unfinished] = 0
            shares[largest] = together
        return np.where(unfinished, shares, np.maximum(shares, SPARE))

    def largest_share(self) -> float | None:
        """The largest component's share of the nodes, if the queries show it."""
        probe, (labels, is_open) = self._probe, self._seen()
        if "nodes" not in probe.access:  # a walk sees one component, however many there are
            return None
        shares = self._shares(labels) * is_open
        doubt = shares.sum() - shares.max()
        if self._followed < FEWEST_FOLLOWED:
            doubt += (len(self._strays) - self._followed) / len(self._egos)
        if doubt > MOST_DOUBT:
            return None
        total = probe.node_count
        counted = labels if total else labels[self._egos]
        closed = np.bincount(counted, ~is_open[counted]).max() / (total or len(counted))
        return float(max(closed, shares.max()))

    def _follow(self, queries: int) -> bool:
        """Read around the next stray, and tell whether its component closed."""
        start = self._egos[self._strays[self._followed : self._followed + 1]]
        self._followed += 1
        found, closed = read_around(self._probe, start, self._probe.spent + queries, self._land)
        if not closed:
            self._land = ns.kit.grown(self._land, found.max() + 1)
            self._land[found] = True
        return closed

    def _seen(self) -> tuple[ns.NodeArray, ns.BoolArray]:
        """Each seen node's component, and whether each component is open."""
        labels = seen_graph(self._probe).components()
        unread = ~self._probe.are_queried(self._probe.seen().nodes)
        return labels, np.bincount(labels, unread) > 0

    def _weights(self) -> ns.FloatArray:
        """For how many egos each one stands."""
        weights = np.ones(len(self._egos))
        if self._followed:
            weights[self._strays] = 0
            weights[self._strays[: self._followed]] = len(self._strays) / self._followed
        return weights

    def _shares(self, labels: ns.NodeArray) -> ns.FloatArray:
        counts = np.bincount(labels[self._egos], self._weights(), labels.max() + 1)
        return np.asarray(counts / counts.sum())
