"""Gives each id in a file a 32-bit code, and turns the codes into positions at the end."""

from collections.abc import Callable

import numpy as np
import polars as pl

from netsample.data.arrays import BoolArray, IdArray, IntArray, NodeArray, grown
from netsample.data.ids import MAX_NODES
from netsample.errors import InputError
from netsample.io.sides import set_apart
from netsample.io.text.fields import NOT_INTEGER, Fields

Respell = Callable[[pl.Series], pl.Series]
_SECOND = "\0"
"""Marks the ids of a two-mode graph's second side. No id in a file holds it."""


class Coder:
    """An integer below ``direct`` is its own code. The ``k``-th other id is coded ``-1 - k``."""

    def __init__(self) -> None:
        self.direct = 1 << 26
        self._present = np.zeros(0, bool)
        self._others = pl.Categories.random()
        self._holder = pl.Series(dtype=pl.Categorical(self._others))  # polars drops unused ones
        self._other_count = 0

    @property
    def span(self) -> int:
        """The length of an array that every code can index. Negative codes count from its end."""
        return len(self._present) + self._other_count

    def codes(self, fields: Fields, *, second_side: bool = False) -> NodeArray:
        if second_side:
            return self._other_codes(_SECOND + fields.text)
        values = fields.integers()
        other = values.view(np.uint64) >= self.direct
        if not other.any():
            return self.mark(values)
        values[other] = self._other_codes(fields.values.filter(other).cast(pl.String))
        self.mark(values[~other])
        return values.astype(np.int32)

    def mark(self, values: IntArray) -> NodeArray:
        """Add integer ids, which must be from 0 to below ``direct``, and return their codes."""
        self._present = grown(self._present, int(values.max(initial=-1)) + 1)
        self._present[values] = True
        return values.astype(np.int32)

    def finish(self, respell: Respell) -> tuple[IdArray, NodeArray, BoolArray]:
        """The sorted ids, each code's position among them, and which are on the second side.

        ``respell`` may merge ids. They are integers only if all read back as they were typed.
        """
        small = np.flatnonzero(self._present)
        positions = np.zeros(self.span, np.int32)
        if not self._other_count:
            positions[small] = np.arange(len(small))
            return small, positions, np.zeros(len(small), bool)
        others = self._others.to_series()[: self._other_count]
        names = pl.concat([pl.Series(small).cast(pl.String), others])
        # polars may skip category numbers when several threads add texts, so drop the empty ones.
        codes = np.append(small, -1 - np.arange(len(others)))[(names != "").fill_null(False)]
        names = names.filter(names != "")
        second = names.str.starts_with(_SECOND)
        names = names.str.strip_prefix(_SECOND)
        for side in (second, ~second):
            names.scatter(side.arg_true(), respell(names.filter(side)))
        names = set_apart(names, second)
        numbers = Fields.of(names).integers()
        keys = names if (numbers == NOT_INTEGER).any() else pl.Series(numbers)
        order = keys.arg_sort()
        ranked = keys[order]
        is_new = ranked.ne_missing(ranked.shift())
        positions[codes[order.to_numpy()]] = is_new.cum_sum().to_numpy() - 1
        return ranked.filter(is_new).to_numpy(), positions, second[order].filter(is_new).to_numpy()

    def _other_codes(self, texts: pl.Series) -> NodeArray:
        numbers = texts.cast(self._holder.dtype).to_physical().to_numpy()
        if len(numbers):
            self._other_count = max(self._other_count, int(numbers.max()) + 1)
        if self.span > MAX_NODES:
            raise InputError(f"it has more nodes than the limit of {MAX_NODES:,}.")
        return -1 - numbers.astype(np.int32)
