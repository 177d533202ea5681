"""Sums over the draws, made once for the whole sample and once for each replicate."""

import copy
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from netsample.data.arrays import BoolArray, FloatArray, IntArray
from netsample.inference.designs import Design, Fitted
from netsample.inference.total import Total
from netsample.runtime.threads import thread_map

PIECE = 1 << 16
"""Draws that a thread adds up at a time, so that their products stay in the CPU's cache."""


class Replicates:
    """A sample's weights, in the cells of draws that its design reweighs for each replicate."""

    widening: float = 1

    def __init__(self, design: Design, probabilities: ArrayLike, degrees: IntArray) -> None:
        inverses = np.divide(1, probabilities, dtype=float)
        self.weights: FloatArray = np.broadcast_to(inverses, len(degrees))
        self.cells, factors = design.replicates(len(degrees))
        self.count: int = factors.shape[1]
        """The number of replicates. It is 0 if no node was left to chance."""
        self._factors = np.column_stack([np.ones(len(factors)), factors])
        self._slopes = np.asarray(design.slopes) if isinstance(design, Fitted) else None
        self._degrees = degrees

    def part(self, kept: BoolArray) -> Self:
        """The same replicates for some of the draws, as if the others had a value of zero."""
        part = copy.copy(self)
        part.weights, part.cells = self.weights[kept], self.cells[kept]
        if self._slopes is not None:
            part._slopes = np.broadcast_to(self._slopes, len(kept))[kept]
            part._mean_shift = self._mean_shift
        return part

    def plain(self, values: ArrayLike, by: IntArray | None = None) -> Total:
        """``Σ values``, for each class if the draws are given one."""
        return Total(self._by_cell(values, 1, by) @ self._factors, self.widening)

    def weighted(self, values: ArrayLike, by: IntArray | None = None) -> Total:
        """``Σ values / probability``."""
        total = Total(self._by_cell(values, self.weights, by) @ self._factors, self.widening)
        if self._slopes is None:
            return total
        # Each replicate would have assumed its own mean degree, and so had other weights.
        change: FloatArray = self._by_cell(values, self.weights * self._slopes, by).sum(axis=-1)
        return total - self._mean_shift * change

    def squared_weights(self, by: IntArray) -> FloatArray:
        """``Σ 1 / probability²`` for each class, over the draws that were left to chance."""
        return np.asarray(self._by_cell(self.weights, self.weights, by)[:, 1:].sum(axis=1))

    def paired(self, sums: FloatArray) -> Total:
        """The sum over pairs of draws, given a matrix of its part for each two cells from 1 up."""
        factors = self._factors[1:]
        return Total(((sums @ factors) * factors).sum(axis=0), self.widening)

    def _by_cell(self, values: ArrayLike, weights: ArrayLike, by: IntArray | None) -> FloatArray:
        """``Σ values · weights`` in each cell, with a row for each class if there are any."""
        count, cells = len(self.cells), len(self._factors)
        size = cells * (1 if by is None else int(by.max(initial=0)) + 1)
        numbers, factors = np.broadcast_to(values, count), np.broadcast_to(weights, count)

        def add_up(piece: slice) -> FloatArray:
            places = self.cells[piece] + (0 if by is None else by[piece].astype(np.int64) * cells)
            products = np.asarray(numbers[piece], float) * factors[piece]
            return np.asarray(np.bincount(places, products, size), float)

        length = max(PIECE, 8 * size)
        pieces = [slice(first, first + length) for first in range(0, count or 1, length)]
        sums = np.sum(thread_map(add_up, pieces), axis=0)
        return np.asarray(sums if by is None else sums.reshape(-1, cells))

    @cached_property
    def _mean_shift(self) -> Total:
        """How far the mean degree moves in each replicate, by one step of Newton's method."""
        excess = self.weights * (self._degrees - np.average(self._degrees, weights=self.weights))
        moved, slope = (
            self.plain(excess),
            self.weights.sum() + (excess * np.asarray(self._slopes)).sum(),
        )
        return (moved - float(moved.value)) * (1 / float(slope) if slope > 0 else 0)
