"""Pajek. networkx's parser refuses the unlabelled nodes and empty sections of real files."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from netsample.data.arrays import FloatArray, NodeArray, integers_if_possible
from netsample.data.graph import Graph
from netsample.errors import InputError
from netsample.io import sides
from netsample.io.builder import GraphBuilder
from netsample.io.file_format import FileFormat
from netsample.io.files import File
from netsample.io.formats import writing
from netsample.io.formats.numbered import sizes
from netsample.io.symmetry import Symmetry
from netsample.io.text.blocks import Block
from netsample.io.text.fields import Fields
from netsample.io.text.lines import lines
from netsample.runtime.journal import note

_EDGE_SECTIONS = "*edges", "*arcs", "*edgeslist", "*arcslist"
_NODE_VALUES = "*partition", "*vector"
_UNREAD = "*permutation", "*cluster", "*hierarchy"
_CODE = re.compile(r"&#\d{1,7};")
_DRAWING = ["w", "c", "p", "s", "a", "ap", "l", "lp", "lr", "lphi", "lc", "la", "fos", "font"]
_DRAWING += ["h1", "h2", "a1", "a2", "k1", "k2"]
"""What may follow an edge's ends, or its weight, to say how it is drawn."""


class Pajek(FileFormat):
    """A Pajek network or project. Where every node has a label of its own, that is its id.

    Relations become the edge attribute ``relation``, and partitions and vectors node attributes.
    """

    holds = frozenset({"weights", "isolated nodes", "directions"})
    declares_directions = True

    def read(self, file: File, graph: GraphBuilder) -> None:
        network, describing = None, None
        for (section, *rest), blocks in _sections(file):
            if section in _NODE_VALUES or section in _UNREAD:
                describing = section, " ".join(rest) or section[1:]
            elif section == "*vertices" and describing and network:
                if describing[0] in _NODE_VALUES:
                    network.describe(describing[1], blocks)
                describing = None
            elif section == "*vertices" and network is None:
                network = _Network(rest, blocks, graph, self.edge_attributes)
            elif section == "*matrix" and network:
                network.read_matrix(blocks)
            elif section in _EDGE_SECTIONS and network:
                for rows in blocks:
                    network.read_edges(section, rest, rows)
            elif section == "*vertices" or (section == "*network" and network):
                raise InputError("it holds several networks. Save each in a file of its own.")
            elif section != "*network" and (section or any(map(len, blocks))):
                found = f"a section {section}" if section else "rows"
                raise InputError(
                    f"it has {found} where one *Vertices, and then *Edges or *Arcs, should be. "
                    "For a plain list of edges, add --format table."
                )

    def write(self, graph: Graph, name: Path) -> Iterator[str | bytes]:
        yield f"*Vertices {graph.node_count}\n"
        numbers = np.arange(1, graph.node_count + 1)
        labels = writing.spellings(graph.ids, _escaped)
        yield from lines('{} "{}"', numbers, labels)
        yield "*Arcs\n" if graph.directed else "*Edges\n"
        yield from writing.edge_lines(graph.edge_list(), numbers, "{} {}", " {}")


def _escaped(label: str) -> str:
    """Pajek writes a quote as ``&#34;``, so an ampersand that may begin such a code is one too."""
    return re.sub(r'["\r\n]|&(?=#|\Z)', lambda mark: f"&#{ord(mark[0])};", label)


def _labels(rows: Block) -> Fields:
    labels = rows.column(1)
    if not labels.text.str.contains("&#", literal=True).any():
        return labels
    texts = (_CODE.sub(lambda code: html.unescape(code[0]), text) for text in labels.texts())
    return Fields.of(texts, labels.lines)


def _sections(file: File) -> Iterator[tuple[list[str], Iterator[Block]]]:
    """The words of each heading, with the first in lower case, and the rows under it."""

    def runs() -> Iterator[tuple[int, list[str], Block]]:
        line, words = 0, [""]
        for block in sizes.filled(file.blocks(comments="%")):
            stars = np.flatnonzero(block.begins_with("*")).tolist()
            for star, stop in pairwise([-1, *stars, len(block)]):
                if star >= 0:
                    first, *rest = block.take(slice(star, star + 1)).texts()[0]
                    line, words = block.lines[star], [first.lower(), *rest]
                yield line, words, block.take(slice(star + 1, stop))

    for (_, words), run in groupby(runs(), key=lambda each: each[:2]):
        yield words, (block for *_, block in run)


class _Network:
    """Adds the nodes under ``*Vertices``, and then the sections that refer to their numbers."""

    def __init__(
        self, size: list[str], blocks: Iterator[Block], graph: GraphBuilder, keeps_relations: bool
    ) -> None:
        self.graph, self.count = graph, sizes.counts(size[:1], 1, "*Vertices 5")[0]
        self.first_mode = int(size[1]) if size[1:] and size[1].isdecimal() else 0
        """How many nodes are of the first kind, in a two-mode network."""
        self.codes: NodeArray | None = None
        """The code of each number, unless the numbers are the codes."""
        self.relations: dict[str, str] = {}
        """The name of each relation's number."""
        self.has_relations: bool | None = None if keeps_relations else False
        """Whether the edges get their relation as an attribute, which the first of them decide."""
        listed = [(graph.numbers(rows.column(0), self.count), _labels(rows)) for rows in blocks]
        numbers = np.concatenate([numbers for numbers, _ in listed])
        labels = [labels for _, labels in listed]
        complete = 0 < self.count == len(numbers) and np.bincount(numbers).max() == 1
        if complete and graph.are_ids(labels):
            note("Took the nodes' labels as their ids.")
            self.codes = np.zeros(self.count + 1, np.int32)
            self.codes[numbers] = np.concatenate(list(map(graph.nodes, labels)))
        else:
            graph.declare(self.count)
            if any(texts := [text for part in labels for text in part.texts()]):
                graph.attribute("label", numbers, texts)
        if 0 < self.first_mode < self.count:
            graph.check_claim(self.count, len(numbers))
            first, second = graph.side_names
            kinds = [first] * self.first_mode + [second] * (self.count - self.first_mode)
            graph.attribute(sides.ATTRIBUTE, self._coded(np.arange(1, self.count + 1)), kinds)
        else:
            self.first_mode = 0

    def describe(self, name: str, blocks: Iterator[Block]) -> None:
        """Add a partition or a vector, which has a number for each node."""
        values = np.concatenate([rows.column(0).numbers() for rows in blocks])
        sizes.check_count(f"values of {name}", self.count, len(values))
        nodes = self._coded(np.arange(1, self.count + 1))
        self.graph.attribute(name, nodes, integers_if_possible(values).tolist())

    def read_edges(self, section: str, heading: list[str], rows: Block) -> None:
        rows, relations = self._without_relations(heading, rows)
        if not len(rows):
            return
        sources, weights = self.graph.numbers(rows.column(0), self.count), None
        if section.endswith("list"):
            others, row, _ = rows.columns_from(1)
            sources, relations = sources[row], relations.gather(row)
        else:
            others, weights = rows.column(1), self._weights(rows)
        ends = self._coded(sources), self._coded(self.graph.numbers(others, self.count))
        if self.has_relations is None:
            self.has_relations = relations.count() > 0
        attributes = relations.to_frame("relation") if self.has_relations else None
        self.graph.edges(*ends, weights, attributes, directed=section.startswith("*arcs"))

    def _without_relations(self, heading: list[str], rows: Block) -> tuple[Block, pl.Series]:
        """A row's relation stands before it, as in ``2: 1 5``, or in ``*Arcs :2 "likes"``."""
        relation = None
        if heading and heading[0].startswith(":"):
            relation = self.relations.setdefault(heading[0][1:], heading[-1].removeprefix(":"))
        if rows.cells.dtype != pl.String:
            return rows, pl.repeat(relation, len(rows), dtype=pl.String, eager=True)
        numbers = rows.column(0).text.str.extract(r"^(\d+):$")
        marked = numbers.is_not_null().to_numpy()
        rows = replace(rows, first=rows.first + marked, widths=rows.widths - marked)
        return rows, numbers.replace(self.relations).fill_null(pl.lit(relation, pl.String))

    def read_matrix(self, blocks: Iterator[Block]) -> None:
        """A two-mode matrix has rows for the first kind of node, and columns for the second."""
        height, width = self.first_mode or self.count, self.count - self.first_mode
        done, symmetry = 0, Symmetry()
        for rows in blocks:
            fits = (rows.widths == width) & (done + np.arange(len(rows)) < height)
            rows.column(0).require(fits, f"a row of a {height} by {width} matrix.")
            cells, row, column = rows.columns_from(0)
            joined = cells.numbers() != 0
            sources, targets = done + row[joined] + 1, self.first_mode + column[joined] + 1
            weights = self.graph.weights(cells.take(joined))
            directed = False if self.first_mode else None
            self.graph.edges(self._coded(sources), self._coded(targets), weights, directed=directed)
            symmetry.watch(sources, targets, weights)
            done += len(rows)
        sizes.check_count("rows of a matrix", height, done)
        if not (self.first_mode or symmetry.is_symmetric):
            self.graph.declare_directed()

    def _weights(self, rows: Block) -> FloatArray | None:
        has = rows.widths > 2
        if has.any() and (third := rows.column(2)).values.dtype == pl.String:
            has &= ~third.text.str.to_lowercase().is_in(_DRAWING).to_numpy()
        return sizes.optional_weights(rows, 2, self.graph, has)

    def _coded(self, numbers: NDArray[np.integer[Any]]) -> NodeArray:
        return numbers.astype(np.int32, copy=False) if self.codes is None else self.codes[numbers]
