"""The second phase of ``tours``: draws from the rim, and walks beyond it."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

import netsample as ns
from netsample_plugins.samplers.listed import thinned_lists
from netsample_plugins.samplers.walks.excursions import NODE, ORIGIN, wander
from netsample_plugins.samplers.walks.tours.rim import Rim, systematic

MOST_TOURS = 40
"""The most tours that start from one draw."""
FEWEST_DRAWS, FIRST_GUESS = 80, 40
"""Tours are made rare enough to leave budget for ``FEWEST_DRAWS`` draws from the rim. Until some
were walked, the tours from one draw are assumed to take ``FIRST_GUESS`` steps."""
BY_DEGREE = 2, 0.2
"""Factors on a tour's chance where lists show degrees. The rim is then counted exactly, so tours
get more of the budget (the first factor), except those that would start at a leaf (the second)."""


class Wave(NamedTuple):
    """The nodes that one batch of draws from a rim led to, with an item for each visit."""

    rim: Rim
    size: int
    """The number of draws."""
    pace: float
    """The chance that one draw sends a tour along any one edge out of the rim."""
    nodes: ns.NodeArray
    origins: ns.NodeArray
    """The number of the draw that led there."""
    rates: ns.FloatArray
    """How often one draw leads to that node, on average."""


class TourLauncher:
    """Launches waves of tours, at a pace that it learns from the earlier ones."""

    def __init__(self, probe: ns.Probe, rng: Generator, *, by_degree: bool) -> None:
        self.probe, self.rng, self.by_degree = probe, rng, by_degree
        self._degrees = np.zeros(0, np.int64)  # of the visits so far
        self._allowance = max(probe.room / FEWEST_DRAWS, 2)  # steps for the tours of one draw
        self._effort = 0.0  # the sum of the draws' paces

    def launch(self, rim: Rim, numbers: range) -> Wave:
        """Draw from the rim, and walk the tours from the nodes drawn."""
        nodes, shares = rim.draw(len(numbers), self.rng)
        size = self.probe.query_many(nodes)
        nodes, shares, origins = nodes[:size], shares[:size], np.array(numbers[:size], np.int32)
        pace = self._pace(rim, nodes)
        visited, owners, rates = self._tour(rim, nodes, shares, pace)
        self._degrees = np.append(self._degrees, self.probe.degrees(visited))
        self._effort += pace * size
        return Wave(
            rim,
            size,
            pace,
            np.concatenate([nodes, visited]),
            np.concatenate([origins, origins[owners]]),
            np.concatenate([shares, rates]),
        )

    def _pace(self, rim: Rim, nodes: ns.NodeArray) -> float:
        """Such that a visit weighs about as much as a draw from the rim (Neyman's allocation).

        A visit weighs ``1 / (pace · degree)``, and a draw ``len(rim.nodes)``. Until there are
        visits, the degrees on the rim stand in for theirs.
        """
        degrees = self._degrees if len(self._degrees) else self.probe.degrees(nodes)
        usual = float(np.sqrt(np.mean(degrees.clip(1) ** -2.0))) / len(rim.nodes)
        self._effort = self._effort or usual
        return min(usual, self._allowance * self._effort / (FIRST_GUESS + len(self._degrees)))

    def _tour(
        self, rim: Rim, nodes: ns.NodeArray, shares: ns.FloatArray, pace: float
    ) -> tuple[ns.NodeArray, ns.IntArray, ns.FloatArray]:
        """Each visit's node, the index in ``nodes`` that its tour left from, and its rate."""
        probe = self.probe
        owner, local, stands_for = thinned_lists(probe, nodes, self.rng)
        unseen = local >= rim.known
        owner, local, stands_for = owner[unseen], local[unseen], stands_for[unseen]
        # The chance of a tour along an edge makes up for the chance of drawing its node.
        chances = pace / shares[owner]
        if self.by_degree:
            chances *= np.where(probe.seen_degrees(local) > 1, *BY_DEGREE)
        chances /= (np.bincount(owner, chances * stands_for)[owner] / MOST_TOURS).clip(1)

        taken = systematic(np.cumsum(chances * stands_for), 1, self.rng)
        owner, rates = owner[taken], (shares[owner] * chances)[taken]
        walkers = np.array([probe.seen().nodes[local[taken]], nodes[owner], np.arange(len(taken))])
        visits = wander(probe, walkers, rim.home, 0, self.rng)
        tours = visits[ORIGIN]
        return visits[NODE], owner[tours], rates[tours] * probe.degrees(visits[NODE])
