"""Pajek. networkx's parser refuses the unlabelled nodes and empty sections of real files."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

import netsample as ns
from netsample_plugins.sources.files import writing
from netsample_plugins.sources.files.lines import lines
from netsample_plugins.sources.files.numbered import sizes


class Pajek(ns.FileFormat):
    """A Pajek network. Where every node has a label of its own, that is its id."""

    holds = frozenset({"weights", "isolated nodes"})

    def read(self, file: ns.File, graph: ns.GraphBuilder) -> None:
        labelled: list[tuple[ns.NodeArray, ns.Fields]] = []
        count, nodes, matrix_rows = None, None, 0
        for (section, *rest), rows in _sections(file):
            if section == "*vertices" and nodes is None:
                count = sizes.counts(rest[:1], 1, "*Vertices 5")[0]
                labelled.append((graph.numbers(rows.column(0), count), rows.column(1)))
            elif section in _EDGE_SECTIONS and count is not None:
                nodes = _nodes(count, labelled, graph) if nodes is None else nodes
                if section == "*matrix":
                    _read_matrix(rows, matrix_rows, count, nodes, graph)
                    matrix_rows += len(rows)
                else:
                    _read_edges(section, rows, count, nodes, graph)
            elif section != "*network" and (section or len(rows)):
                found = f"a section {section}" if section else "rows"
                raise ns.InputError(
                    f"it has {found} where one *Vertices, and then *Edges or *Arcs, should be. "
                    "For a plain list of edges, add --format table."
                )
        if nodes is None:
            _nodes(count or 0, labelled, graph)

    def write(self, graph: ns.Graph, name: Path) -> Iterator[str | bytes]:
        yield f"*Vertices {graph.node_count}\n"
        numbers = np.arange(1, graph.node_count + 1)
        labels = writing.spellings(graph.ids, lambda text: text.replace('"', '""'))
        yield from lines('{} "{}"', numbers, labels)
        yield "*Edges\n"
        yield from writing.edge_lines(graph, numbers, "{} {}", " {}")


_EDGE_SECTIONS = ("*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix")


def _sections(file: ns.File) -> Iterator[tuple[list[str], ns.Block]]:
    """Runs of rows, each with the heading that it stands under."""
    heading = [""]
    for block in sizes.filled(file.blocks(comments="%")):
        stars = np.flatnonzero(block.begins_with("*")).tolist()
        for star, stop in pairwise([-1, *stars, len(block)]):
            if star >= 0:
                heading = [cell.lower() for cell in block.take(slice(star, star + 1)).texts()[0]]
            yield heading, block.take(slice(star + 1, stop))


def _nodes(
    count: int, labelled: list[tuple[ns.NodeArray, ns.Fields]], graph: ns.GraphBuilder
) -> ns.NodeArray:
    """Add the nodes. Returns the code of each number, or nothing if numbers are the codes."""
    numbers = np.concatenate([np.empty(0, np.int32), *(numbers for numbers, _ in labelled)])
    parts = [labels for _, labels in labelled]
    listed = 0 < count == len(numbers) and np.bincount(numbers).max() == 1
    if listed and graph.are_ids(parts):
        ns.note("Took the nodes' labels as their ids.")
        codes = np.zeros(count + 1, np.int32)
        codes[numbers] = np.concatenate(list(map(graph.nodes, parts)))
        return codes
    graph.declare(count)
    if any(labels := [text for part in parts for text in part.texts()]):
        graph.attribute("label", numbers, labels)
    return np.empty(0, np.int32)


def _coded(numbers: ns.NodeArray, nodes: ns.NodeArray) -> ns.NodeArray:
    return nodes[numbers] if len(nodes) else numbers


def _read_edges(
    section: str, rows: ns.Block, count: int, nodes: ns.NodeArray, graph: ns.GraphBuilder
) -> None:
    sources = graph.numbers(rows.column(0), count)
    if section.endswith("list"):
        others, row, _ = rows.columns_from(1)
        sources, weights = sources[row], None
    else:
        others, weights = rows.column(1), sizes.optional_weights(rows, 2, graph)
    ends = _coded(sources, nodes), _coded(graph.numbers(others, count), nodes)
    graph.edges(*ends, weights, undirected=section.startswith("*edges"))


def _read_matrix(
    rows: ns.Block, done: int, count: int, nodes: ns.NodeArray, graph: ns.GraphBuilder
) -> None:
    square = (rows.widths == count) & (done + np.arange(len(rows)) < count)
    rows.column(0).require(square, f"a row of a {count} by {count} matrix.")
    cells, row, column = rows.columns_from(0)
    joined = cells.numbers() != 0
    sources, targets = (np.asarray(end[joined] + 1, np.int32) for end in (done + row, column))
    graph.edges(_coded(sources, nodes), _coded(targets, nodes), graph.weights(cells.take(joined)))
