"""Tables with a row for each node or draw, as plugins read them."""

from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from netsample.data import meanings
from netsample.errors import InputError
from netsample.io.joining.table import node_table
from netsample.io.tables import headings
from netsample.io.tables.table import open_table
from netsample.io.text.fields import Fields
from netsample.runtime.journal import journal


def read_table(given: Any, **options: Any) -> pl.DataFrame:
    """A file, a workbook or a data frame as a polars frame of text, in which a blank is ``""``.

    ``options`` are a file's ``encoding``, ``separator``, ``header`` and ``sheet``. Without a
    header, the columns are named "1", "2" and so on. A last row of totals is refused.
    """
    return node_table(given, **options).text.fill_null("")


def holds_a_survey(source: Any, read: Mapping[str, Any]) -> bool:
    """Whether a file or a frame, given these reading options, has a row for each respondent."""
    names = [str(name) for name in getattr(source, "columns", ())]
    if isinstance(source, str | PathLike):
        options = {key: read.get(key) for key in ("encoding", "separator", "sheet")}
        # What cannot be read is left for the reader of graphs to report.
        with suppress(InputError, OSError), journal(quiet=True):
            if Path(source).expanduser().is_file():
                with open_table(source, header=True, **options) as table:
                    names = table.names
    return headings.is_survey(names) and not read.keys() & {"source", "target"}


def typed(name: str, texts: list[str]) -> NDArray[Any]:
    """Convert a column of text to floats, with NaN for gaps, or else to objects, with ``None``.

    ``name`` is for messages. Decimal commas, marks between thousands and the usual marks for a gap
    are understood. Codes such as 02134 stay text, and so does a column with both 1.10 and 1.1.
    A stray word among numbers is an ``InputError``.
    """
    column = meanings.without_gaps(meanings.tidied(Fields.of(texts).text))
    if (plain := meanings.quantities(column)) is not None:
        numbers = plain.cast(pl.Float64)
        if numbers.n_unique() == plain.n_unique() or (numbers % 1 == 0).all():
            return numbers.to_numpy(writable=True)
        return plain.to_numpy()
    if not column.count():
        return np.full(len(texts), np.nan)
    meanings.check_numbers(name, column, lambda row: f"Row {row + 1:,}")
    return column.to_numpy()
