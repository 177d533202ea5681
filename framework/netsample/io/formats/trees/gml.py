"""GML. networkx's parser refuses the repeated edges that well-known files have."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from netsample.data.arrays import IntArray
from netsample.data.graph import Graph
from netsample.errors import InputError
from netsample.io.builder import GraphBuilder
from netsample.io.files import File
from netsample.io.formats import writing
from netsample.io.formats.trees.attributes import (
    DIRECTED,
    UNDIRECTED,
    UNSTATED,
    Given,
    TreeFormat,
    add_attributes,
    add_edges,
)
from netsample.io.formats.trees.gml_syntax import TOP, Tree
from netsample.io.text.fields import Fields
from netsample.io.text.lines import lines
from netsample.runtime.threads import thread_map

_NOT_FINITE = {"inf": "+INF", "-inf": "-INF"}
"""As networkx spells them."""


class Gml(TreeFormat):
    """Graph Modelling Language. Where every node has a label of its own, that is its id."""

    def read(self, file: File, graph: GraphBuilder) -> None:
        tree = Tree(file)
        if len(graphs := tree.lists("graph", TOP)) != 1:
            raise InputError(f"it holds {len(graphs)} graphs, and must hold one.")
        nodes, edges = (_Lists(tree, tree.lists(name, graphs[0])) for name in ("node", "edge"))
        numbers = nodes.required("id")
        codes, labelled = graph.labelled(numbers, nodes.column("label"))
        add_attributes(nodes.without(["id", "label"] if labelled else ["id"]), codes, graph)
        ends = ["source", "target"]
        sources, targets = thread_map(
            lambda end: codes[graph.listed(edges.required(end), numbers)], ends
        )
        stated = _Lists(tree, graphs).column("directed").texts()[0]
        direction = {"0": UNDIRECTED, "1": DIRECTED}.get(stated, UNSTATED)
        directions = np.full(len(sources), direction, np.uint8)
        add_edges(sources, targets, directions, edges.without(ends), self, graph)

    def write(self, graph: Graph, name: Path) -> Iterator[str | bytes]:
        edges = graph.edge_list()
        yield "graph [\n"
        if edges.directed:
            yield "  directed 1\n"
        if graph.given is not None and edges.has_repeats():
            yield "  multigraph 1\n"  # without which networkx refuses the file
        numbers, labels = np.arange(graph.node_count), writing.spellings(graph.ids, _escaped)
        pairs, values = _pairs(graph.attributes, "node", reserved=["label"])
        yield from lines('  node [ id {} label "{}"' + pairs + " ]", numbers, labels, *values)
        pairs, values = _pairs(writing.edge_attributes(edges), "edge", reserved=["key"])
        layout = "  edge [ source {} target {}", " weight {}", pairs + " ]"
        yield from writing.edge_lines(edges, numbers, *layout, *values)
        yield "]\n"


def _pairs(attributes: Mapping[str, Any], prefix: str, reserved: list[str]) -> writing.Layout:
    keys = _keys(attributes, prefix, reserved)
    return writing.attribute_columns(
        attributes,
        lambda name, kind: f" {keys[name]} " + ("{}" if kind in (int, float) else '"{}"'),
        _escaped,
    )


def _keys(names: Iterable[str], prefix: str, reserved: list[str]) -> dict[str, str]:
    """A legal key of its own for each name. Names that are legal already choose first."""
    legal = {name: re.sub(r"\W", "_", name, flags=re.ASCII) for name in names}
    keys: dict[str, str] = {}
    for name in sorted(legal, key=lambda name: legal[name] != name):
        key = legal[name]
        while not key[:1].isalpha() or key.lower() == "id" or key in (*reserved, *keys.values()):
            key = f"{prefix}_{key}"
        keys[name] = key
    return keys


def _escaped(value: Any) -> str:
    if type(value) in (int, float):
        text = re.sub(r"^(-?\d+)e", r"\1.0e", repr(value))  # a real number needs its point
        return _NOT_FINITE.get(text, text)
    return re.sub(r'[^ -~]|["&]', lambda match: f"&#{ord(match[0])};", str(value))


class _Lists:
    """Some lists as the rows of a table, whose columns are the plain values that they hold."""

    def __init__(self, tree: Tree, lists: IntArray) -> None:
        self._parts, self._lines = list(tree.given(lists)), tree.lines[lists]

    def column(self, name: str) -> Fields:
        """Each list's last value under this name, which is empty if it has none."""
        texts, lines = pl.repeat("", len(self._lines), eager=True), self._lines.copy()
        for part in self._parts:
            if _key(part) == name:
                texts.scatter(part.rows, part.values.text)
                lines[part.rows] = part.values.lines
        return Fields(texts, lines)

    def required(self, name: str) -> Fields:
        """The ``column``, given that each list has exactly one value in it."""
        rows = (part.rows for part in self._parts if _key(part) == name)
        counts = np.bincount(np.concatenate([np.empty(0, int), *rows]), minlength=len(self._lines))
        if len(faulty := self._lines[counts != 1]):
            raise InputError(f"the list that line {faulty[0]} opens needs one {name!r}.")
        return self.column(name)

    def without(self, names: list[str]) -> list[Given]:
        return [part for part in self._parts if _key(part) not in names]


def _key(part: Given) -> str:
    """The name in lower case, as ``ID`` is an id. But ``Label`` is an attribute like any other."""
    return part.name if part.name.lower() == "label" else part.name.lower()
