"""Sums over the draws, made once for the whole sample and once for each replicate."""

import copy
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from netsample.data.arrays import BoolArray, FloatArray, IntArray
from netsample.inference.designs import Design, Fitted
from netsample.inference.influence import Draws, Mixing
from netsample.inference.total import MOST_TRACKED, Total
from netsample.runtime.threads import thread_map

PIECE = 1 << 16
"""Draws that a thread adds up at a time, so that their products stay in the CPU's cache."""
MOST_DRAWS = 1 << 15
"""The most draws whose influence is tracked. Of a larger sample, they are evenly spaced."""


class Replicates:
    """A sample's weights, in the cells of draws that its design reweighs for each replicate."""

    def __init__(self, design: Design, probabilities: ArrayLike, degrees: IntArray) -> None:
        inverses = np.divide(1, probabilities, dtype=float)
        self.weights: FloatArray = np.broadcast_to(inverses, len(degrees))
        self.cells, factors = design.replicates(len(degrees))
        self.count: int = factors.shape[1]
        """The number of replicates. It is 0 if no node was left to chance."""
        self._factors = np.column_stack([np.ones(len(factors)), factors])
        self._slopes = np.asarray(design.slopes) if isinstance(design, Fitted) else None
        self._degrees, self._left_out = degrees, design.left_out
        self.mixing = Mixing()
        """What the pipeline's checks found. A part of the sample shares it."""
        self._draws: dict[bool, Draws] = {}
        self._parent: Replicates | None = None

    def part(self, kept: BoolArray) -> Self:
        """The same replicates for some of the draws, as if the others had a value of zero."""
        part = copy.copy(self)
        part.weights, part.cells = self.weights[kept], self.cells[kept]
        part._draws, part._parent = {}, self
        if self._slopes is not None:
            part._slopes = np.broadcast_to(self._slopes, len(kept))[kept]
            part._mean_shift = self._mean_shift
        return part

    def plain(self, values: ArrayLike, by: IntArray | None = None) -> Total:
        """``Σ values``, for each class if the draws are given one."""
        return self._total(values, by, weighted=False)

    def weighted(self, values: ArrayLike, by: IntArray | None = None) -> Total:
        """``Σ values / probability``."""
        total = self._total(values, by, weighted=True)
        if self._slopes is None:
            return total
        # Each replicate would have assumed its own mean degree, and so had other weights.
        change: FloatArray = self._by_cell(values, self.weights * self._slopes, by).sum(axis=-1)
        return total - Total(self._mean_shift.figures) * change

    def squared_weights(self, by: IntArray) -> FloatArray:
        """``Σ 1 / probability²`` for each class, over the draws that were left to chance."""
        return np.asarray(self._by_cell(self.weights, self.weights, by)[:, 1:].sum(axis=1))

    def paired(self, sums: FloatArray) -> Total:
        """The sum over pairs of draws, given a matrix of its part for each two cells from 1 up."""
        factors = self._factors[1:]
        return Total(((sums @ factors) * factors).sum(axis=0), (self.draws(weighted=True),))

    def draws(self, *, weighted: bool) -> Draws:
        """The draws whose influence is tracked, with their weights or with none."""
        if weighted not in self._draws:
            step = len(self.cells) // MOST_DRAWS + 1
            by_chance = self.cells[::step] > 0
            weights = np.array(self.weights[::step]) if weighted else np.ones(len(by_chance))
            drawn, usual = weights[by_chance], 0.0
            if len(drawn):
                usual = float(drawn @ drawn / drawn.sum()) * self._left_out
            elif self._parent:  # a group that was only counted may have other members too
                usual = self._parent.draws(weighted=weighted).usual_weight
            self._draws[weighted] = Draws(weights, by_chance, step, usual, self.mixing)
        return self._draws[weighted]

    def _total(self, values: ArrayLike, by: IntArray | None, *, weighted: bool) -> Total:
        figures = self._by_cell(values, self.weights if weighted else 1, by) @ self._factors
        if self.count == 0:
            return Total(figures)
        draws = self.draws(weighted=weighted)
        if figures[..., 0].size > MOST_TRACKED:
            return Total(figures, (draws,))
        tracked = np.broadcast_to(values, len(self.cells))[:: draws.step]
        terms = np.asarray(tracked, float) * draws.weights
        if by is not None:
            terms = terms * (by[:: draws.step] == np.arange(len(figures))[:, None])
        return Total._of_terms(figures, draws, terms)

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
