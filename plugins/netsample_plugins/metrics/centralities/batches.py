"""Loads from batches of searches, as estimates of betweenness."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import ceil

import numpy as np
from numpy.random import Generator

import netsample as ns
from netsample_plugins.common.balls import Spaces
from netsample_plugins.metrics.centralities.loads import Space, load_from, load_pairs
from netsample_plugins.metrics.centralities.searching import Components
from netsample_plugins.metrics.centralities.strata import by_branch, evenly

FEWEST_BATCHES, BATCH_WORK = 8, 10**8
TRIAL_PAIRS = 16
PAIR_WORK = 100
"""Drawing a pair and starting its searches take as long as reading so many edges."""
WIDE = 8
"""If joining a pair reads over one edge in so many, as on roads, whole searches do better."""

Search = Callable[[Space], int]


@dataclass
class Loads:
    """Searches on all threads. Their results are added in one order, so a seed has one result."""

    graph: ns.Graph
    parts: Components
    is_small: ns.BoolArray
    """By component: whether it is left out of the samples."""
    work: int = 0

    @property
    def exact_work(self) -> float:
        """What it would take to do without samples."""
        return float(self.parts.costs[~self.is_small].sum())

    def exact(self, components: ns.BoolArray) -> ns.FloatArray:
        """The betweenness within these components."""
        return self._from(np.flatnonzero(components[self.parts.labels]), sloped=False)

    def from_pivots(self, count: int, rng: Generator) -> ns.FloatArray:
        """An estimate from so many sources."""
        loads = self._from(self._drawn(count, rng), sloped=not self.graph.directed)
        return loads * len(self._order) / count

    def sampled(
        self, size: int, by_pairs: bool, rng: Generator, batches: int
    ) -> Iterator[ns.FloatArray]:
        """Estimates, each from so many pairs or sources."""
        draw = self._pairs if by_pairs else self._sources
        stands_for = (self._ends[-1] if by_pairs else len(self._order)) / size
        searches = [partial(draw, size, stream) for stream in rng.spawn(batches)]
        doing = f"Following the paths of {size * batches:,} {'pairs' if by_pairs else 'nodes'}"
        return (each * stands_for for each in self._run(searches, doing))

    def suits_pairs(self, rng: Generator) -> bool:
        """Try a few. The count of ``work`` starts afresh after that."""
        self.work = 0
        sum(self.sampled(TRIAL_PAIRS, True, rng, 1))
        each, self.work = self.work / TRIAL_PAIRS, 0
        return bool(each * WIDE < self.parts.searches.max())

    def _pairs(self, size: int, rng: Generator, space: Space) -> int:
        """Pairs that are uniform among those within one component."""
        places = self._ends.searchsorted(evenly(size, rng) * self._ends[-1], "right")
        sources = self._order[places]
        offsets = rng.permutation(evenly(size, rng)) * self._sizes[sources]
        targets = self._order[self._firsts[self.parts.labels[sources]] + offsets.astype(int)]
        return load_pairs(self.graph.arcs, sources, targets, space) + PAIR_WORK * size

    def _sources(self, size: int, rng: Generator, space: Space) -> int:
        sloped = not self.graph.directed
        return load_from(self.graph.arcs.outward, self._drawn(size, rng), sloped, space)

    def _drawn(self, count: int, rng: Generator) -> ns.NodeArray:
        return self._order.take((evenly(count, rng) * len(self._order)).astype(int))

    def _from(self, sources: ns.IntArray | ns.NodeArray, *, sloped: bool) -> ns.FloatArray:
        work = self.parts.searches[self.parts.labels[sources]].sum()
        count = min(max(FEWEST_BATCHES, ceil(work / BATCH_WORK)), len(sources))
        lists = (sources[first::count].astype(np.int32) for first in range(count))
        searches = [partial(load_from, self.graph.arcs.outward, each, sloped) for each in lists]
        doing = f"Following the paths of {len(sources):,} nodes"
        return sum(self._run(searches, doing), np.zeros(self.graph.node_count))

    def _run(self, searches: Sequence[Search], doing: str) -> Iterator[ns.FloatArray]:
        count = self.graph.node_count

        def loads_of(search: Search) -> tuple[int, ns.FloatArray]:
            with self._spaces.borrowed() as space:
                space.earned.fill(0)
                return search(space), space.earned / max((count - 1) * (count - 2), 1)

        with ns.kit.progress(doing, len(searches)) as advance:
            for work, loads in ns.kit.thread_stream(loads_of, searches):
                self.work += work
                advance()
                yield loads

    @cached_property
    def _spaces(self) -> Spaces[Space]:
        return Spaces(partial(Space.of, self.graph.node_count))

    @cached_property
    def _sizes(self) -> ns.IntArray:
        """That of each node's component."""
        return self.parts.sizes[self.parts.labels]

    @cached_property
    def _order(self) -> ns.NodeArray:
        order = by_branch(self.graph)
        return order[~self.is_small[self.parts.labels[order]]]

    @cached_property
    def _ends(self) -> ns.IntArray:
        """The pairs whose source is at each place in the order, or before it."""
        return self._sizes[self._order].cumsum()

    @cached_property
    def _firsts(self) -> ns.IntArray:
        """Where each component begins in the order."""
        firsts = np.full(len(self.is_small), len(self._order))
        np.minimum.at(firsts, self.parts.labels[self._order], np.arange(len(self._order)))
        return firsts
