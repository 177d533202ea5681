"""The Trivial Graph Format."""

import numpy as np
import polars as pl

from netsample.errors import InputError
from netsample.io.builder import GraphBuilder
from netsample.io.file_format import FileFormat
from netsample.io.files import File
from netsample.io.text.blocks import Block
from netsample.io.text.fields import Fields
from netsample.runtime.journal import note


class Tgf(FileFormat):
    """A line for each node, a line with only #, and a line for each edge.

    Where every node has a label of its own, that is its id. Edges' labels are their weights if
    all are numbers.
    """

    def read(self, file: File, graph: GraphBuilder) -> None:
        above, below = _parts(file)
        keys, labels = _columns(above, 2)
        *ends, values = _columns(below, 3)
        nodes, labelled = graph.labelled(keys, labels)
        if not labelled and labels.filled.any():
            graph.attribute("label", nodes, [text or None for text in labels.texts()])
        sources, targets = (nodes[graph.listed(end, keys)] for end in ends)
        weights = None
        if len(sources) and graph.wants_weights and not np.isnan(values.numbers()).any():
            note("Took the edges' labels as weights. --weight none ignores them.")
            weights = graph.weights(values)
        graph.edges(sources, targets, weights)


def _parts(file: File) -> tuple[list[Block], list[Block]]:
    blocks = [block.without(block.widths == 0) for block in file.blocks()]
    for place, block in enumerate(blocks):
        marked = np.flatnonzero(block.begins_with("#"))
        if ["#"] in (rows := block.take(marked).texts()):
            row = marked[rows.index(["#"])]
            above, below = block.take(slice(row)), block.take(slice(row + 1, None))
            return [*blocks[:place], above], [below, *blocks[place + 1 :]]
    raise InputError("no line has only #. For a list of edges, add --format table.")


def _columns(blocks: list[Block], width: int) -> list[Fields]:
    """The first fields of each line. The last column holds all the rest of the line."""
    lines = np.concatenate([block.lines for block in blocks])
    columns = [[block.column(c).text for block in blocks] for c in range(width - 1)]
    columns.append([_rest(block, width - 1) for block in blocks])
    return [Fields(pl.concat(parts), lines) for parts in columns]


def _rest(block: Block, position: int) -> pl.Series:
    """Each line's fields from ``position`` on, with spaces between them."""
    longer = np.flatnonzero(block.widths > position + 1)
    cells, row, _ = block.take(longer).columns_from(position)
    words = pl.DataFrame({"row": longer[row], "text": cells.text})
    joined = words.group_by("row").agg(pl.col("text").str.join(" "))
    return block.column(position).text.scatter(joined["row"], joined["text"])
