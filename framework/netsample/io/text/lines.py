"""Lines of text from columns, many at once."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from netsample.data.arrays import IntArray
from netsample.io.text.fields import Fields
from netsample.runtime.threads import thread_stream

Words = NDArray[Any] | pl.Series | Fields
"""A column of texts or numbers."""

AT_ONCE = 1 << 17


class Picked(NamedTuple):
    """``words[picks]``, for a column that repeats them."""

    words: Words
    picks: NDArray[np.integer[Any]]


def lines(layout: str, *columns: Words | Picked) -> Iterator[bytes]:
    """A line for each row of the columns, with its words in the place of each ``{}``."""
    return thread_stream(lambda words: _text(pl.format(layout, *words), "\n"), _batches(columns))


def row_lines(bounds: IntArray, *columns: Words | Picked) -> Iterator[bytes]:
    """A line for each run of the columns' rows between two ``bounds``, with spaces in it."""
    yield b"\n" * int(np.count_nonzero(bounds[1:] == 0))
    done = 0
    for words in _batches(columns):
        count = len(words[0])
        breaks = pl.Series(np.diff(np.searchsorted(bounds, done + np.arange(count + 1), "right")))
        ending = (
            pl.when(breaks == 0).then(pl.lit(" ")).otherwise(pl.lit("").str.pad_end(breaks, "\n"))
        )
        yield _text(pl.concat_str(words, separator=" ") + ending, "")
        done += count


def _batches(columns: tuple[Words | Picked, ...]) -> Iterator[list[pl.Series]]:
    picked = [column if isinstance(column, Picked) else (column, None) for column in columns]
    series = [(w.values if isinstance(w, Fields) else pl.Series(w), picks) for w, picks in picked]
    height = len(series[0][0] if series[0][1] is None else series[0][1])
    for first in range(0, height, AT_ONCE):
        rows = slice(first, first + AT_ONCE)
        yield [
            _with_point(words[rows if picks is None else picks[rows]]) for words, picks in series
        ]


def _with_point(words: pl.Series) -> pl.Series:
    """Spell 1e-7 as 1.0e-7, which GML would otherwise read as a 1 and then a key e."""
    if not words.dtype.is_float():
        return words
    return words.cast(pl.String).str.replace(r"^(-?\d)e", "${1}.0e")


def _text(line: pl.Expr, ending: str) -> bytes:
    rows = pl.select(line)
    rows.write_csv(
        text := BytesIO(), include_header=False, quote_style="never", line_terminator=ending
    )
    return text.getvalue()
