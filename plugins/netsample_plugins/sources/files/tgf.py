"""The Trivial Graph Format."""

from itertools import zip_longest

import numpy as np

import netsample as ns


class Tgf(ns.FileFormat):
    """A line for each node, a line with only #, and a line for each edge.

    Where every node has a label of its own, that is its id. Edges' labels are their weights if
    all are numbers.
    """

    def read(self, file: ns.File, graph: ns.GraphBuilder) -> None:
        lines = [line.strip().decode() for line in b"".join(file.chunks()).splitlines()]
        if "#" not in lines:
            raise ns.InputError("no line has only #. For a list of edges, add --format table.")
        keys, labels = _columns(lines, range(lines.index("#")), 2)
        *ends, values = _columns(lines, range(lines.index("#") + 1, len(lines)), 3)
        nodes, labelled = graph.labelled(keys, labels)
        if not labelled and any(texts := labels.texts()):
            graph.attribute("label", nodes, [text or None for text in texts])
        sources, targets = (nodes[graph.listed(end, keys)] for end in ends)
        weights = None
        if len(sources) and graph.wants_weights and not np.isnan(values.numbers()).any():
            ns.note("Took the edges' labels as weights. --weight none ignores them.")
            weights = graph.weights(values)
        graph.edges(sources, targets, weights)


def _columns(lines: list[str], part: range, width: int) -> list[ns.Fields]:
    """The last column is the rest of each line."""
    filled = [place for place in part if lines[place]]
    rows = (lines[place].split(None, width - 1) for place in filled)
    columns = zip_longest([""] * width, *rows, fillvalue="")
    return [ns.Fields.of(cells[1:])._replace(lines=np.add(filled, 1)) for cells in columns]
