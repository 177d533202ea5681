"""Each node's values, from the rows that were matched with it."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from netsample.data import meanings
from netsample.data.arrays import IntArray
from netsample.data.attributes import BETWEEN_VALUES
from netsample.errors import InputError
from netsample.io.joining.match import Match
from netsample.io.tables.cells import node_values
from netsample.runtime.journal import note


def joined_columns(found: Match, nodes: IntArray, count: int) -> dict[str, NDArray[Any]]:
    """A value in each column for each of ``count`` nodes, given each row's node or -1.

    A node whose rows differ has all their values, as in ``a|b``.
    """
    matched = np.flatnonzero(nodes >= 0)
    rows = np.full(count, -1)
    rows[nodes[matched]] = matched
    if np.count_nonzero(rows >= 0) == len(matched):
        return {name: found.table.values(name, rows) for name in found.others}
    return {name: _merged(found, name, nodes, rows) for name in found.others}


def _merged(found: Match, name: str, nodes: IntArray, last_rows: IntArray) -> NDArray[Any]:
    texts = meanings.without_gaps(found.table.text[name])
    cells = pl.DataFrame({"node": nodes, "text": texts}).with_row_index("row")
    cells = cells.filter(pl.col("node") >= 0).drop_nulls()
    cells = cells.unique(["node", "text"], keep="first", maintain_order=True)
    repeated = cells["node"].is_duplicated()
    if not repeated.any():
        rows = last_rows.copy()
        rows[cells["node"].to_numpy()] = cells["row"].to_numpy()
        return found.table.values(name, rows)
    lists = cells.group_by("node").agg(pl.col("text").str.join(BETWEEN_VALUES))
    differing = cells.filter(repeated)
    count, node = differing["node"].n_unique(), found.ids.texts[differing["row"][0]]
    cause = f"{found.table.name} has different rows for {node!r}, in the column {name!r}."
    is_rare = count < meanings.MOST_SLIPS * len(lists) or len(lists) == 1
    if is_rare and meanings.are_numerals(cells["text"]):
        raise InputError(f"{cause} Keep one of them.")
    note(f"{cause} So {count:,} node(s) have several values of it.")
    column = pl.Series(dtype=pl.String).extend_constant(None, len(last_rows))
    return node_values(column.scatter(lists["node"], lists["text"]))
