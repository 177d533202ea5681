"""What GraphML and GEXF have in common: they are read one node or edge at a time.

networkx's parsers hold the whole document, and refuse the older namespaces of Gephi's own samples.
"""

import re
from abc import ABC, abstractmethod
from typing import Any, NoReturn, cast
from xml.etree import ElementTree
from xml.parsers import expat
from xml.sax import saxutils

import numpy as np
from numpy.typing import NDArray

from netsample.data.arrays import NodeArray
from netsample.errors import InputError
from netsample.io.builder import GraphBuilder
from netsample.io.files import File
from netsample.io.formats.trees.attributes import (
    DIRECTED,
    UNDIRECTED,
    USUAL_WEIGHTS,
    TreeFormat,
    add_attributes,
    add_edges,
)
from netsample.io.formats.trees.columns import AttributeColumns, Column

DIRECTIONS: dict[str | None, int] = {
    **dict.fromkeys(["true", "1", "directed"], DIRECTED),
    **dict.fromkeys(["false", "0", "undirected", "mutual"], UNDIRECTED),
}
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_IN_ATTRIBUTES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}


class Element(ElementTree.Element):
    """An element that knows its line. Its tag has no prefix."""

    line = 0


class Document(ABC):
    """Collects nodes and edges from a document's elements. Each format handles its own."""

    root: str

    def __init__(self, options: TreeFormat, graph: GraphBuilder) -> None:
        self.options, self.graph = options, graph
        self.of_nodes, self.of_edges = AttributeColumns(), AttributeColumns()
        self.node_count = self.graph_count = 0
        self.directions = bytearray()
        """One for each edge so far."""
        self._ids: list[str] = []
        self._sources: list[str] = []
        self._targets: list[str] = []
        self._codes: list[list[NodeArray]] = []

    @abstractmethod
    def take(self, element: Element, ancestors: list[Element]) -> bool:
        """Read an element that has just ended. Returns whether it is done with, and may go."""

    def read(self, file: File) -> None:
        self._parse(file)
        self._pack()
        if self.graph_count != 1:
            raise InputError(f"it holds {self.graph_count} {self.root} graphs, and must hold one.")
        nodes, sources, targets = map(np.concatenate, zip(*self._codes, strict=True))
        self._codes.clear()
        add_attributes(self.of_nodes.given(self.node_count), nodes, self.graph)
        directions = np.frombuffer(self.directions, np.uint8)
        of_edges = self.of_edges.given(len(directions))
        add_edges(sources, targets, directions, of_edges, self.options, self.graph)

    def add_node(self, node: Element) -> int:
        """Returns the node's row."""
        self._ids.append(_id_in(node, "id"))
        self.node_count += 1
        return self.node_count - 1

    def add_edge(self, edge: Element, direction: int) -> int:
        """Returns the edge's row."""
        self._sources.append(_id_in(edge, "source"))
        self._targets.append(_id_in(edge, "target"))
        self.directions.append(direction)
        return len(self.directions) - 1

    def edge_column(self, name: str, kind: str, *, dynamic: bool = False) -> Column:
        """A column for an edge attribute, which drops its values unless they may be needed."""
        named = self.options.weight not in ("auto", "none")
        wanted = self.options.edge_attributes or named or name.lower() in USUAL_WEIGHTS
        return Column(name, kind, dynamic=dynamic, wanted=wanted)

    def _parse(self, file: File) -> None:
        """``ElementTree.iterparse`` would give no lines, and refuse an undeclared prefix."""
        parser, tree = expat.ParserCreate("utf-8"), ElementTree.TreeBuilder(Element)
        ancestors: list[Element] = []

        def start(tag: str, attributes: dict[str, str]) -> None:
            element = cast(Element, tree.start(tag.rpartition(":")[2], attributes))
            if not ancestors and element.tag != self.root:
                raise InputError(f"it holds <{tag}> in place of <{self.root}>. Check its format.")
            element.line = parser.CurrentLineNumber
            ancestors.append(element)

        def end(_: str) -> None:
            element = ancestors.pop()
            tree.end(element.tag)
            if ancestors and self.take(element, ancestors):
                del ancestors[-1][-1]
            self.graph_count += element.tag == "graph" and len(ancestors) == 1

        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = tree.data
        parser.ExternalEntityRefHandler = parser.SkippedEntityHandler = _refuse_entity
        try:
            for chunk in file.chunks():
                parser.Parse(chunk)
                self._pack()
            parser.Parse(b"", True)
        except expat.ExpatError as error:
            raise InputError(f"it is not well-formed XML ({error}). Is it cut short?") from None
        finally:
            parser.StartElementHandler = None  # a cycle, which would keep this object alive

    def _pack(self) -> None:
        """Turn the Python strings read so far into arrays, which are far smaller."""
        pending = self._ids, self._sources, self._targets
        self._codes.append([self.graph.nodes(texts) for texts in pending])
        for texts in pending:
            texts.clear()
        self.of_nodes.pack()
        self.of_edges.pack()


def _id_in(element: Element, name: str) -> str:
    if found := element.get(name):
        return found
    raise InputError(
        f"line {element.line} has nothing in place of a node's id. Complete or remove it."
    )


def _refuse_entity(*_: object) -> NoReturn:
    raise InputError("it uses an entity from another file. Put that entity's text in its place.")


def escaped(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if _FORBIDDEN.search(text):
        raise InputError(f"XML cannot hold the control character in {text!r}. Write .gml.")
    return saxutils.escape(text, _IN_ATTRIBUTES)


def kind_of(values: NDArray[Any]) -> str:
    """The XML type of an attribute's values."""
    kinds = set(map(type, values.tolist())) - {type(None)}
    names: list[tuple[str, set[type]]]
    names = [("boolean", {bool}), ("long", {int}), ("double", {int, float})]
    return next((name for name, allowed in names if kinds <= allowed), "string")
