"""Tables without ids, whose rows are in the order of numbered nodes, as OGB and TU have them."""

from dataclasses import replace

import numpy as np
import polars as pl

from netsample.data import meanings
from netsample.errors import InputError
from netsample.io.joining.keys import Key
from netsample.io.joining.table import NodeTable
from netsample.io.tables.readings import Offer, ambiguous

ROW_NUMBERS = {"row-from-0": 0, "row-from-1": 1}
"""What ``--join-column`` calls the rows' numbers, and the first of each."""
IDS = "\0row"
"""The column that ``with_numbers`` adds. No file has such a heading."""


def span_of(key: Key) -> tuple[int, int] | None:
    """The least and the greatest id, if the nodes are numbered."""
    numbers = key.spellings.distinct.cast(pl.Int64, strict=False)
    if numbers.has_nulls() or numbers.is_empty():
        return None
    least, greatest = int(numbers.to_numpy().min()), int(numbers.to_numpy().max())
    return (least, greatest) if least >= 0 else None


def exact_start(rows: int, key: Key) -> int | None:
    """0 or 1, if so many rows, counted from there, end at the last node."""
    if span := span_of(key):
        least, greatest = span
        return next((n for n in (0, 1) if n <= least and n + rows - 1 == greatest), None)
    return None


def row_reading(first: int) -> Offer:
    return Offer(f"a first row that is node {first}", f"--join-column row-from-{first}")


def with_numbers(table: NodeTable, key: Key, first: int | None) -> tuple[NodeTable, int]:
    """The table with each row's node in the column ``IDS``, and the first of those nodes."""
    if not (span := span_of(key)):
        raise InputError(
            "it has no ids, and the graph's nodes are not numbered, so their order is unknown. "
            "Add a column of ids."
        )
    least, greatest = span
    if not table.headed and _begins_with_a_heading(table, greatest + 1 - min(least, 1)):
        table = table.with_first_row_as_header()
    rows = np.arange(table.height)
    if table.lines is not None and exact_start(table.height, key) is None:
        rows = table.lines - table.lines[0]  # so that a blank line is a gap
    count = int(rows[-1]) + 1
    if first is None:
        possible = [n for n in (0, 1) if n <= least and greatest < n + count]
        if not possible:
            raise InputError(
                f"it has one field a line, and its {count:,} lines are too few for the nodes "
                f"{least:,} to {greatest:,}. Give a line for each number, or add a column of ids."
            )
        if len(possible) > 1:
            raise ambiguous("it has no ids", row_reading(0), row_reading(1))
        first = possible[0]
        if not table.headed and table.text[0, 0] == "0" and first + count - 2 == greatest:
            raise ambiguous(
                "it has one line more than there are nodes, and begins with 0. If pandas wrote "
                "that as a heading, delete it",
                row_reading(first),
            )
    ids = pl.Series(IDS, rows + first).cast(pl.String)
    return replace(table, text=table.text.with_columns(ids)), first


def _begins_with_a_heading(table: NodeTable, nodes: int) -> bool:
    """Whether the first line is a word that never recurs, and is above numbers or no node's."""
    column = meanings.without_gaps(table.text.to_series())
    top, below = column.head(1), column.slice(1)
    if not top.count() or meanings.are_numerals(top) or top[0] in below:
        return False
    return meanings.are_numerals(below) or table.height not in (1, nodes)
