"""Tables as text that reads back unchanged, and is safe to open in a spreadsheet."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from typing import Any

import polars as pl
from numpy.typing import NDArray

from netsample.data.arrays import IdArray, integers_if_possible
from netsample.data.attributes import fit_floats, is_gap
from netsample.data.edge_list import EdgeList
from netsample.io.tables import formulas
from netsample.runtime.journal import note
from netsample.runtime.surrogates import refusing_half_characters

AT_ONCE = 1 << 19
_ENDS = "source", "target"
_NEEDS_QUOTES = r'^\z|^[#%{\s\x{feff}]|\s\z|[",;|\t\r\n]'
"""Text that a reader might split, trim or take for a comment."""


@refusing_half_characters()
def id_series(ids: IdArray) -> pl.Series:
    """Ids as a column: integers, or else text."""
    return (
        pl.Series(list(map(str, ids.tolist())), dtype=pl.String)
        if ids.dtype == object
        else pl.Series(ids)
    )


@refusing_half_characters()
def node_frame(
    ids: IdArray, columns: Mapping[str, Any], attributes: Mapping[str, NDArray[Any]]
) -> pl.DataFrame:
    """A table with the column ``node``, these others, and then the nodes' attributes.

    An attribute whose name is taken gets the suffix ``_attribute``.
    """
    table = pl.DataFrame({"node": id_series(ids)}).with_columns(**columns)
    for name, values in attributes.items():
        while name in table.columns:
            name += "_attribute"
        table = table.with_columns(_attribute_series(values).alias(name))
    return table


def _attribute_series(values: NDArray[Any]) -> pl.Series:
    """Numbers or truth values if all are such, or else text."""
    if values.dtype != object:
        return pl.Series(values, nan_to_null=True)
    items = [None if is_gap(each) else each for each in values.tolist()]
    kinds = set(map(type, items)) - {type(None)}
    if kinds == {bool} or (kinds <= {int, float} and fit_floats(values)):
        return pl.Series(items, strict=False)
    return pl.Series([None if each is None else str(each) for each in items], dtype=pl.String)


def edge_frame(edges: EdgeList) -> pl.DataFrame:
    """The edges' ends, any weights, and their other columns."""
    ids = id_series(edges.ids)
    frame = pl.DataFrame({"source": ids.gather(edges.sources), "target": ids.gather(edges.targets)})
    if edges.weights is not None:
        frame = frame.with_columns(weight=integers_if_possible(edges.weights))
    return frame if edges.attributes is None else frame.hstack(edges.attributes)


def table_text(
    table: pl.DataFrame, separator: str = ",", *, header: bool = True
) -> Iterator[bytes]:
    """A table's lines, some at a time. No spreadsheet opens one that is separated by spaces."""
    if header:
        yield (separator.join(_cells(pl.Series(table.columns), separator)) + "\n").encode()
    groups = [[name] for name in table.columns if name not in _ENDS]
    groups += [[name for name in _ENDS if name in table.columns]]  # a node has one spelling
    for names in filter(None, groups):
        if not ((kind := table[names[0]].dtype).is_numeric() or kind in (pl.Boolean, pl.Null)):
            columns = [_as_text(table[name]) for name in names]
            texts = pl.concat(column.unique() for column in columns).unique().drop_nulls()
            cells = _cells(texts, separator, repeats_header=names[0])
            changes = texts.filter(cells != texts), cells.filter(cells != texts)
            table = table.with_columns(column.replace(*changes) for column in columns)
    gap = '""' if separator == " " else ""
    for rows in table.iter_slices(AT_ONCE):
        rows.write_csv(
            text := BytesIO(),
            include_header=False,
            separator=separator,
            quote_style="never",
            null_value=gap,
        )
        yield text.getvalue()


def _as_text(column: pl.Series) -> pl.Series:
    if column.dtype.is_nested() or column.dtype in (pl.Binary, pl.Duration, pl.Object):
        return pl.Series(
            column.name, [v if v is None else str(v) for v in column.to_list()], pl.String
        )
    return column.cast(pl.String)


def _cells(texts: pl.Series, separator: str, repeats_header: str = "") -> pl.Series:
    if separator != " " and ((safe := formulas.guarded(texts)) != texts).any():
        note(
            "Put an apostrophe before text that a spreadsheet would run as a formula, as it would "
            "=1+1. netsample takes it off again when it reads."
        )
        texts = safe
    needs_quotes = rf"{_NEEDS_QUOTES}|\s" if separator == " " else _NEEDS_QUOTES
    odd = texts.str.contains(needs_quotes) | (texts == repeats_header)
    return ('"' + texts.str.replace_all('"', '""', literal=True) + '"').zip_with(odd, texts)
