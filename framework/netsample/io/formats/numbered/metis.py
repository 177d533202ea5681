"""METIS, as the tenth DIMACS challenge uses it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from netsample.data.arrays import integers_if_possible
from netsample.data.graph import Graph
from netsample.errors import InputError
from netsample.io.builder import GraphBuilder
from netsample.io.file_format import FileFormat
from netsample.io.files import File
from netsample.io.formats import writing
from netsample.io.formats.numbered import sizes
from netsample.io.text.lines import Picked, row_lines


class Metis(FileFormat):
    """A line of counts, then a line of neighbours for each node. A blank line is a lone node."""

    holds = frozenset({"weights", "isolated nodes"})

    def read(self, file: File, graph: GraphBuilder) -> None:
        size, blocks = sizes.first_row(file.blocks(comments="%"))
        count, promised, *more = sizes.counts(size, 2, "5 9")
        flags, constraints = more[0] if more else 0, more[1] if len(more) > 1 else 1
        sized, node_weighted, weighted = (digit == "1" for digit in f"{flags:03}"[-3:])
        multigraph = False
        if flags == 100:
            # To METIS, each line then starts with its node's size. To DIMACS10 it has only
            # neighbours, which may repeat, and the first line counts them all.
            blocks = iter(held := list(blocks))
            multigraph = promised == sum(int(block.widths.sum()) for block in held)
            sized = not multigraph
        skipped = min(sized + node_weighted * constraints, 1 << 30)
        graph.declare(count)
        done = entries = 0
        for block in blocks:
            extra = block.take(slice(max(count - done, 0), None))
            extra.column(0).require(extra.widths == 0, _END)
            cells, row, past = block.columns_from(skipped)
            weights = None
            if weighted:
                lone = (block.widths - skipped).clip(0) % 2 == 1
                block.column(1 << 30).require(~lone, "the last neighbour's weight.")
                weights = graph.weights(cells.take(past % 2 == 1))
                cells, row = cells.take(past % 2 == 0), row[past % 2 == 0]
            others = cells.integers()
            wanted = f"a node number from 1 to {count:,}. {_AS_TABLE}"
            cells.require((others >= 1) & (others <= count), wanted)
            graph.edges((done + 1 + row).astype(np.int32), others.astype(np.int32), weights)
            done, entries = done + len(block), entries + len(row)
        sizes.check_count("edges", promised, entries if multigraph else entries // 2)

    def write(self, graph: Graph, name: Path) -> Iterator[str | bytes]:
        weights = [] if graph.weights is None else [integers_if_possible(graph.weights)]
        if weights and weights[0].dtype != np.int64:
            raise InputError("METIS holds only whole weights. Write .mtx, or --weight none.")
        yield f"{graph.node_count} {graph.edge_count}{' 1' if weights else ''}\n"
        yield from row_lines(
            graph.indptr, Picked(writing.numbering(graph), graph.indices), *weights
        )


_AS_TABLE = "For a list of edges, add --format table."
_END = f"the file's end: it has more lines than nodes. {_AS_TABLE}"
