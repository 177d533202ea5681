"""From batches of edges to sorted rows, in memory or through a scratch file.

Each edge becomes two arcs, which are dealt into buckets of consecutive rows. A bucket fits in the
CPU's cache, and is sorted and merged apart from the others.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from netsample.data.arrays import FloatArray, IntArray, NodeArray
from netsample.data.spreading import are_in_order, spread
from netsample.errors import InputError
from netsample.runtime.compiler import kernel
from netsample.runtime.journal import note
from netsample.runtime.threads import thread_map

BATCH_EDGES = 1 << 21
BUCKET_EDGES, MAX_BUCKETS, BUCKETS_AT_ONCE = 1 << 16, 2048, 32
LARGEST_WEIGHT = 1e250
"""Low enough that no sum over a graph's edges overflows."""
NODE_BITS = 0x7FFFFFFF
LOOPS, REPEATS = 3, 4
"""Places in a tally, after the counts of pairs joined in 0, 1 and 2 directions."""


class Kept(Protocol):
    """An array, or a stand-in for one that was put on disk."""

    def __len__(self) -> int: ...
    def __getitem__(self, part: slice, /) -> NDArray[Any]: ...


Keep = Callable[[NDArray[Any]], Kept]


class Batch(NamedTuple):
    sources: Kept
    targets: Kept
    weights: Kept | None


class _Arcs(NamedTuple):
    keys: Kept
    """The row, the neighbour and the direction of each arc, packed so as to sort in that order."""
    weights: Kept
    bounds: IntArray


@dataclass
class Merger:
    """Drops self-loops, adds repeats in one direction, and merges directions by their maximum.

    The batches' nodes are positions, or codes that index ``positions``.
    """

    node_count: int
    batches: list[Batch]
    positions: NodeArray | None = None
    mutual: bool = False
    keep: Keep = np.asarray

    def __post_init__(self) -> None:
        self.weighted = any(batch.weights is not None for batch in self.batches)
        self.indptr = np.zeros(self.node_count + 1, np.int64)
        """Ready once ``pieces`` has ended."""
        edges = sum(len(batch.sources) for batch in self.batches)
        buckets = min(edges // BUCKET_EDGES + 1, MAX_BUCKETS)
        self._shift = (self.node_count // buckets).bit_length()
        self._tally = np.zeros(((self.node_count >> self._shift) + 1, 5), np.int64)

    def pieces(self) -> Iterator[tuple[NodeArray, FloatArray]]:
        """The graph's ``indices`` and ``weights``, in consecutive pieces. Empties ``batches``."""
        dealt = thread_map(self._deal, range(len(self.batches)))
        buckets = range(len(self._tally) if dealt else 0)
        for first in buckets[::BUCKETS_AT_ONCE]:
            some = buckets[first : first + BUCKETS_AT_ONCE]
            yield from thread_map(lambda bucket: self._merge(dealt, bucket), some)
        np.cumsum(self.indptr, out=self.indptr)

    def arrays(self) -> tuple[IntArray, NodeArray, FloatArray | None]:
        """The graph's ``indptr``, ``indices`` and ``weights``."""
        if ordered := self._ordered():
            indptr, neighbors, doubled = spread(self.node_count, *ordered)
            return indptr, neighbors, doubled if self.weighted else None
        indices, weights = zip((np.empty(0, np.int32), np.empty(0)), *self.pieces(), strict=True)
        merged = np.concatenate(weights) if self.weighted else None
        return self.indptr, np.concatenate(indices), merged

    def tell(self) -> None:
        """Say what was dropped and merged."""
        zeros, one_way, both_ways, loops, repeats = self._tally.sum(axis=0) // 2
        adding, larger = (", adding their weights", ", keeping the larger weight")
        if loops:
            note(f"Dropped {loops:,} self-loop(s).")
        if repeats:
            note(f"Merged {repeats:,} repeated edge(s){adding * self.weighted}.")
        if both_ways:
            note(f"Merged {both_ways:,} edge(s) given in both directions{larger * self.weighted}.")
        if zeros:
            note(f"Dropped {zeros:,} edge(s) of weight 0. --weight none keeps them.")
        if self.mutual and one_way:
            note(f"Dropped {one_way:,} edge(s) given in one direction only.")

    def _ordered(self) -> tuple[NodeArray, NodeArray, FloatArray] | None:
        """All the edges, if they are in order and there is nothing to merge, drop or refuse."""
        if self.mutual or not self.batches:
            return None
        if not are_in_order(*(self._located(ends[:1000]) for ends in self.batches[0][:2])):
            return None
        parts = zip(*map(self._unpacked, self.batches), strict=True)
        sources, targets, weights = (p[0] if len(p) == 1 else np.concatenate(p) for p in parts)
        usable = weights.min(initial=1) > 0 and weights.max(initial=1) <= LARGEST_WEIGHT
        return (sources, targets, weights) if usable and are_in_order(sources, targets) else None

    def _unpacked(self, batch: Batch) -> tuple[NodeArray, NodeArray, FloatArray]:
        sources, targets = self._located(batch.sources), self._located(batch.targets)
        given = np.ones(len(sources) * self.weighted) if batch.weights is None else batch.weights[:]
        return sources, targets, np.require(given, float, ["C", "W"])

    def _deal(self, index: int) -> _Arcs:
        batch, self.batches[index] = self.batches[index], Batch(*[np.empty(0)] * 3)
        sources, targets, given = self._unpacked(batch)
        keys, doubled = np.empty(2 * len(sources), np.int64), np.empty(2 * len(given))
        bounds = np.zeros(len(self._tally) + 2, np.int64)
        _deal(sources, targets, given, self._shift, bounds, keys, doubled)
        return _Arcs(self.keep(keys), self.keep(doubled), bounds)

    def _located(self, ends: Kept) -> NodeArray:
        return ends[:].astype(np.int32) if self.positions is None else self.positions.take(ends[:])

    def _merge(self, dealt: Sequence[_Arcs], bucket: int) -> tuple[NodeArray, FloatArray]:
        parts = [(arcs, slice(*arcs.bounds[bucket : bucket + 2])) for arcs in dealt]
        keys, weights = np.concatenate([arcs.keys[part] for arcs, part in parts]), np.empty(0)
        if self.weighted:
            order = np.argsort(keys)
            if ((ranked := keys[order])[2:] == ranked[:-2]).any():
                order = np.argsort(keys, kind="stable")  # both rows must add in the same order
            keys = ranked
            weights = np.concatenate([arcs.weights[part] for arcs, part in parts])[order]
        else:
            keys.sort()
        indices, degrees = np.empty(len(keys), np.int32), self.indptr[1:]
        count = _merge(keys, weights, self.mutual, degrees, indices, self._tally[bucket])
        if weights[:count].max(initial=0) > LARGEST_WEIGHT:
            raise InputError(
                f"A weight comes to over {LARGEST_WEIGHT:g}, so the weights could add up to "
                "infinity. Scale them down."
            )
        return indices[:count], weights[:count]


@kernel
def _deal(
    sources: NodeArray, targets: NodeArray, weights: FloatArray, shift: int,
    bounds: IntArray, keys: IntArray, doubled: FloatArray,
) -> None:  # fmt: skip
    for edge in range(len(sources)):
        bounds[(sources[edge] >> shift) + 2] += 1
        bounds[(targets[edge] >> shift) + 2] += 1
    for bucket in range(2, len(bounds)):
        bounds[bucket] += bounds[bucket - 1]
    for edge in range(len(sources)):
        row, other = np.int64(sources[edge]), np.int64(targets[edge])
        for backward in range(2):
            place = bounds[(row >> shift) + 1]
            bounds[(row >> shift) + 1] = place + 1
            keys[place] = row << 32 | other << 1 | backward
            if len(weights):
                doubled[place] = weights[edge]
            row, other = other, row


@kernel
def _merge(
    keys: IntArray, weights: FloatArray, mutual: bool,
    degrees: IntArray, indices: NodeArray, tally: IntArray,
) -> int:  # fmt: skip
    """Merge sorted arcs, moving their weights to the front. ``tally`` counts each case twice."""
    count = start = 0
    while start < len(keys):
        pair, stop = keys[start] >> 1, start + 1
        while stop < len(keys) and keys[stop] >> 1 == pair:
            stop += 1
        row, other = pair >> 31, pair & NODE_BITS
        directions, weight = 1 + (keys[start] != keys[stop - 1]), 1.0
        if len(weights):
            forward = backward = 0.0
            for arc in range(start, stop):
                forward += 0.0 if keys[arc] & 1 else weights[arc]
                backward += weights[arc] if keys[arc] & 1 else 0.0
            directions, weight = (forward > 0) + (backward > 0), max(forward, backward)
        if row == other:
            tally[LOOPS] += stop - start
        else:
            tally[directions] += 1
            tally[REPEATS] += stop - start - 1 - (keys[start] != keys[stop - 1])
            if directions > mutual:
                if len(weights):
                    weights[count] = weight
                indices[count] = other
                degrees[row] += 1
                count += 1
        start = stop
    return count
