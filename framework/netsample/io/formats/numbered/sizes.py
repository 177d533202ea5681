"""Helpers for the formats whose first line gives the numbers of nodes and edges."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from netsample.data.arrays import BoolArray, FloatArray
from netsample.errors import InputError
from netsample.io.builder import GraphBuilder
from netsample.io.text.blocks import Block
from netsample.runtime.journal import note


def filled(blocks: Iterator[Block]) -> Iterator[Block]:
    return (block.without(block.widths == 0) for block in blocks)


def first_row(blocks: Iterator[Block]) -> tuple[list[str], Iterator[Block]]:
    """The first row that is not blank, and the rows after it."""
    for block in blocks:
        if block.widths.any():
            row = int((block.widths > 0).argmax())
            rest = block.take(slice(row + 1, None))
            return block.take(slice(row, row + 1)).texts()[0], chain([rest], blocks)
    raise InputError("it is empty.")


def counts(cells: list[str], least: int, example: str) -> list[int]:
    if len(cells) < least or not all(cell.isdecimal() and len(cell) < 30 for cell in cells):
        raise InputError(
            f"it does not begin with its size, as in '{example}'. "
            "For a plain list of edges, add --format table."
        )
    return list(map(int, cells))


def check_count(what: str, promised: int, found: int) -> None:
    if found != promised:
        raise InputError(
            f"it promises {promised:,} {what} and holds {found:,}. "
            "Fetch it again if it was cut short, or correct its first line."
        )


def optional_weights(
    block: Block, column: int, graph: GraphBuilder, has: BoolArray
) -> FloatArray | None:
    """The weights in a column that not every row ``has``. The other rows weigh 1."""
    given = graph.weights(block.take(has).column(column)) if has.any() else None
    if given is None:
        return None
    note("Took the edges' values as weights. --weight none ignores them.")
    weights = np.ones(len(block))
    weights[has] = given
    return weights
