"""Tables with a row for each node, and its neighbours in several columns or in one cell."""

import re
from typing import NamedTuple

import numpy as np
import polars as pl

from netsample.data.arrays import IntArray
from netsample.io.tables import headings
from netsample.io.tables.cells import are_distinct
from netsample.io.tables.ends import overlap
from netsample.io.tables.head import Head
from netsample.io.tables.readings import Offer, shown


class Lists(NamedTuple):
    node: int
    neighbors: list[int]
    separator: str | None = None
    """What stands between the neighbours, if one cell holds them all."""

    def split(self, cells: pl.Series) -> tuple[pl.Series, IntArray]:
        """The texts that a column lists, and the row of each."""
        if self.separator is None:
            return cells, np.arange(len(cells))
        parts = cells.str.strip_chars("[]").str.split(self.separator)
        rows = np.repeat(np.arange(len(cells)), parts.list.len().to_numpy())
        return parts.explode().str.strip_chars().str.replace("^['\"](.*)['\"]$", "$1"), rows


def as_named(head: Head, node: str | None, neighbors: str) -> Lists:
    """The columns that the user gave, as in ``a,b,c`` or ``a..c``."""
    columns: list[int] = []
    for part in [neighbors] if neighbors in head.names else neighbors.split(","):
        bounds = [part] if part in head.names else part.split("..", 1)
        first, last = (head.find(bound.strip()) for bound in (bounds[0], bounds[-1]))
        columns += range(min(first, last), max(first, last) + 1)
    own = head.find(node) if node else headings.key_column(head.names)
    return Lists(own, columns, _separator(head, own, columns[0]) if len(columns) == 1 else None)


def _separator(head: Head, node: int, column: int) -> str | None:
    """A mark that is in the column's cells, and in no id."""
    cells, ids = "".join(head[column]), "".join(head[node])
    return next((mark for mark in ";|, " if mark in cells and mark not in ids), None)


def readings(head: Head) -> list[Offer]:
    """The lists that a table may hold: in numbered columns, in all after the first, or in cells."""
    node = headings.key_column(head.names)
    if not are_distinct(head[node]):
        return []
    for column in range(node + 1, min(head.width, 20)):
        if separator := _separator(head, node, column):
            named = Lists(node, [column], separator).split(pl.Series(head[column]))[0].to_list()
            if overlap(head[node], named) > overlap(head[node], head[column]):
                options = f"--source {head.option(node)} --neighbors {head.option(column)}"
                return [reading([head[node][0], head[column][0]], options)]
    runs = [run for run in _numbered_runs(head) if node not in run]
    return [
        reading(
            [head[column][0] for column in [node, *run[:3]]],
            f"--source {head.option(node)} --neighbors {head.span(run)}",
        )
        for run in runs or [list(range(node + 1, head.width))]
        if len(run) > 1 and all(overlap(head[node], head[column]) for column in run[:2])
    ]


def reading(row: list[str], options: str) -> Offer:
    node, *neighbors = map(shown, row[:4])
    return Offer(f"lists of neighbours, such as {node}: {' '.join(neighbors)}".strip(), options)


def _numbered_runs(head: Head) -> list[list[int]]:
    """Each group of columns whose headings differ only in a number."""
    runs: dict[str, list[int]] = {}
    for column, name in enumerate(head.names if head.is_named else ()):
        if re.search(r"\d", name):
            runs.setdefault(re.sub(r"\d+", "", name), []).append(column)
    return [columns for columns in runs.values() if len(columns) > 1]
