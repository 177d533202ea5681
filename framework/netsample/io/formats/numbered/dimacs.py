"""The formats of the DIMACS and PACE challenges."""

from collections.abc import Iterator
from pathlib import Path

from netsample.data.graph import Graph
from netsample.io.builder import GraphBuilder
from netsample.io.file_format import FileFormat
from netsample.io.files import File
from netsample.io.formats import writing
from netsample.io.formats.numbered import sizes
from netsample.io.symmetry import Symmetry


class Dimacs(FileFormat):
    """A line ``p KIND NODES EDGES``, then ``e u v``, ``a u v weight`` or, in PACE, ``u v``.

    The arcs ``a`` make a graph directed, unless each is also given in reverse.
    """

    holds = frozenset({"weights", "isolated nodes", "directions"})
    declares_directions = True

    def read(self, file: File, graph: GraphBuilder) -> None:
        # Lines that begin with n describe nodes, for problems other than ours.
        problem, blocks = sizes.first_row(sizes.filled(file.blocks(comments="cn#%")))
        size = problem[2:] if problem[0] == "p" else []
        count, promised, *_ = sizes.counts(size, 2, "p edge 5 9")
        graph.declare(count)
        found, symmetry = 0, Symmetry()
        for block in blocks:
            arcs, edges = block.begins_with("a"), block.begins_with("e")
            for chosen, first in [(arcs, 1), (edges, 1), (~arcs & ~edges, 0)]:
                rows = block.without(~chosen)
                sources, targets = (graph.numbers(rows.column(first + i), count) for i in (0, 1))
                weights = sizes.optional_weights(rows, first + 2, graph, rows.widths > first + 2)
                graph.edges(sources, targets, weights, directed=None if chosen is arcs else False)
                if chosen is arcs:
                    symmetry.watch(sources, targets, weights)
            found += len(block)
        if not symmetry.is_symmetric:
            graph.declare_directed()
        if promised not in (found / 2, found * 2):  # files differ on counting both directions
            sizes.check_count("edges", promised, found)

    def write(self, graph: Graph, name: Path) -> Iterator[str | bytes]:
        if graph.directed:
            kind, layout = "sp", "a {} {}"
        elif name.suffix.lower() == ".gr" and graph.weights is None:
            kind, layout = "tw", "{} {}"  # as PACE has it
        else:
            kind, layout = "edge", "e {} {}"
        edges = graph.edge_list()
        yield f"p {kind} {graph.node_count} {len(edges)}\n"
        yield from writing.edge_lines(edges, writing.numbering(graph), layout, " {}")
