"""Whether a matrix has directions, which its format does not say."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from netsample.data.arrays import FloatArray


class Symmetry:
    """Tests a matrix for symmetry, from its entries in any order and without keeping them."""

    def __init__(self) -> None:
        self._balance = 0
        self._above = self._below = False

    def watch(self, rows: NDArray[Any], columns: NDArray[Any], values: FloatArray | None) -> None:
        # Hashes are added above the diagonal and subtracted below it, so mirror images cancel.
        ends = np.array([np.minimum(rows, columns), np.maximum(rows, columns)], np.int64)
        entries = pl.DataFrame([*ends] if values is None else [*ends, values], orient="col")
        hashes = entries.hash_rows().to_numpy()
        above, below = rows < columns, rows > columns
        self._balance += int(hashes[above].sum()) - int(hashes[below].sum())
        self._above |= bool(above.any())
        self._below |= bool(below.any())

    @property
    def is_symmetric(self) -> bool:
        return self._balance % 2**64 == 0

    @property
    def shows_directions(self) -> bool:
        """Whether it is neither symmetric nor triangular. Undirected graphs are saved both ways."""
        return self._above and self._below and not self.is_symmetric
