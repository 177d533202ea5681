"""A column of a file, which knows the line that each of its fields came from."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from netsample.data.arrays import BoolArray, FloatArray, IntArray
from netsample.errors import InputError

Selection = slice | NDArray[Any]
NOT_INTEGER = -(2**63)


class Fields(NamedTuple):
    """The field ``values[i]`` stands on line ``lines[i]``."""

    values: pl.Series
    """Texts without nulls, or integers that are spelt as they print."""
    lines: NDArray[np.integer[Any]]

    @classmethod
    def of(cls, values: Iterable[Any], lines: Any = None) -> Fields:
        """Fields from a list, an array or a polars series. By default they are a line each."""
        if isinstance(values, Fields):
            return values
        if isinstance(values, np.ndarray) and values.dtype.kind == "i":
            values = pl.Series(values, dtype=pl.Int64)
        elif not isinstance(values, pl.Series):
            values = pl.Series(list(values), dtype=pl.String, strict=False)
        if values.dtype != pl.Int64 or values.has_nulls():
            values = values.cast(pl.String).fill_null("")
        return cls(values, np.arange(1, len(values) + 1) if lines is None else np.asarray(lines))

    @property
    def text(self) -> pl.Series:
        """The fields as a series of text."""
        return self.values.cast(pl.String)

    @property
    def filled(self) -> BoolArray:
        """Which fields are not empty."""
        if self.values.dtype == pl.Int64:
            return np.ones(len(self.values), bool)
        return (self.values != "").to_numpy()

    def take(self, which: Selection) -> Fields:
        """Some of the fields, by a slice, a mask or their positions."""
        if isinstance(which, np.ndarray) and which.dtype == bool:
            which = np.flatnonzero(which)
        return Fields(self.values[which], self.lines[which])

    def texts(self) -> list[str]:
        """The fields as a list of text."""
        return self.text.to_list()

    def integers(self) -> IntArray:
        """Each field's value, or the least int64 where that would not print as the same text."""
        if self.values.dtype == pl.Int64:
            return self.values.to_numpy(writable=True)
        numbers = self.values.cast(pl.Int64, strict=False)
        values = numbers.fill_null(NOT_INTEGER).to_numpy(writable=True)
        odd = ((self.values < "1") & numbers.is_not_null()).arg_true()  # such as 007 and +7
        respelt = numbers[odd].cast(pl.String) != self.values[odd]
        values[odd.filter(respelt).to_numpy()] = NOT_INTEGER
        return values

    def numbers(self, point: str = ".") -> FloatArray:
        """Each field's value with this decimal mark, or NaN where it is no number."""
        given = (
            self.values if point == "." else self.text.str.replace_many([".", point], ["?", "."])
        )
        values = given.cast(pl.Float64, strict=False)
        if values.has_nulls():
            values = given.str.strip_chars().cast(pl.Float64, strict=False)
        return values.to_numpy(writable=True)

    def require(self, good: BoolArray, wanted: str) -> None:
        """Refuse the first field that is not ``good``, saying what was ``wanted`` in its place."""
        if not good.all():
            bad = int(good.argmin())
            text = str(self.values[bad])[:60]
            found = repr(text) if text else "nothing"
            raise InputError(f"line {self.lines[bad]} has {found} in place of {wanted}")
