"""GEXF."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.data.graph import Graph
from netsample.io.builder import GraphBuilder
from netsample.io.file_format import EVERYTHING, EdgeSource, FileFormat
from netsample.io.files import File
from netsample.io.formats import writing
from netsample.io.formats.trees.attributes import UNSTATED
from netsample.io.formats.trees.columns import Column, Columns
from netsample.io.formats.trees.markup import DIRECTIONS, Document, escaped, kind_of
from netsample.io.text.fields import Fields
from netsample.io.text.lines import lines

_IN_EDGE_TAG = {"weight": "double"} | dict.fromkeys(
    ["label", "kind", "start", "end", "timestamp"], "string"
)
"""The attributes that need no declaration, with their types."""
_NODE_LABEL = object()


class Gexf(FileFormat):
    """Gephi's GEXF, with directions and attributes.

    A dynamic graph is merged over time: an edge's weights add, and other values are the last.
    """

    edge_attributes: bool = True
    """Keep the edges' other attributes."""

    holds = EVERYTHING
    declares_directions = True

    def read(self, file: File, graph: GraphBuilder) -> None:
        _Gexf(self, graph).read(file)

    def write(self, graph: Graph, name: Path) -> Iterator[str | bytes]:
        edges = graph.edge_list()
        of_edges = writing.edge_attributes(edges)
        yield '<?xml version="1.0" encoding="UTF-8"?>\n'
        yield '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
        yield f'<graph defaultedgetype="{"directed" if edges.directed else "undirected"}">\n'
        yield from _declarations("node", graph.attributes)
        yield from _declarations("edge", of_edges)
        yield "<nodes>\n"
        labels = ids = writing.spellings(graph.ids, escaped)
        if "label" in graph.attributes:
            pairs = zip(graph.ids.tolist(), graph.attributes["label"].tolist(), strict=True)
            shown = [node_id if label is None else label for node_id, label in pairs]
            labels = Fields.of(map(escaped, shown))
        layout, columns = _values(graph.attributes)
        yield from lines('<node id="{}" label="{}">' + layout + "</node>", ids, labels, *columns)
        yield "</nodes>\n<edges>\n"
        layout, columns = _values(of_edges)
        close = ' id="{}"' + (f">{layout}</edge>" if layout else "/>")
        ends, numbers = '<edge source="{}" target="{}"', np.arange(len(edges))
        yield from writing.edge_lines(edges, ids, ends, ' weight="{}"', close, numbers, *columns)
        yield "</edges>\n</graph>\n</gexf>\n"


def _declarations(scope: str, attributes: Mapping[str, NDArray[Any]]) -> Iterator[str]:
    if attributes:
        yield f'<attributes class="{scope}">\n'
        for key, (title, values) in enumerate(attributes.items()):
            yield f'<attribute id="{key}" title="{escaped(title)}" type="{kind_of(values)}"/>\n'
        yield "</attributes>\n"


def _values(attributes: Mapping[str, NDArray[Any]]) -> writing.Layout:
    keys = {title: key for key, title in enumerate(attributes)}
    layout, columns = writing.attribute_columns(
        attributes, lambda name, _: f'<attvalue for="{keys[name]}" value="{{}}"/>', escaped
    )
    return layout and f"<attvalues>{layout}</attvalues>", columns


class _Gexf(Document):
    root = "gexf"

    def __init__(self, options: EdgeSource, graph: GraphBuilder) -> None:
        super().__init__(options, graph)
        self._columns, self._row = Columns(), 0
        """The columns and the row of the node or edge that the next values describe."""
        self._open_nodes: list[int] = []
        self._default = UNSTATED
        self._section: dict[str, str] = {}
        self._declaring = Column("", "string")
        self._text: list[str] = []
        self.of_nodes[_NODE_LABEL] = Column("label", "string")
        self._in_edge_tag = {
            name: self.edge_column(name, kind) for name, kind in _IN_EDGE_TAG.items()
        }
        self.of_edges.update({(name,): column for name, column in self._in_edge_tag.items()})

    def start(self, tag: str, given: dict[str, str]) -> None:
        name = self.names[tag]
        if name == "edge":
            direction = self._default
            if "type" in given:
                direction = DIRECTIONS.get(given["type"], direction)
            self._columns, self._row = self.of_edges, (row := self.add_edge(given, direction))
            for key in given:
                if key in _IN_EDGE_TAG:
                    self._in_edge_tag[key].stated += row, given[key], self.parser.CurrentLineNumber
        elif name == "attvalue":
            column = self._columns[given.get("for") or given.get("id")]  # which GEXF 1.0 has
            column.stated += self._row, given.get("value", ""), self.parser.CurrentLineNumber
            if len(given) > 2:  # with a period
                column.dynamic = True
        elif name == "node":
            self._columns, self._row = self.of_nodes, (row := self.add_node(given))
            self._open_nodes.append(row)
            if (label := given.get("label")) and label != given["id"]:
                self.of_nodes[_NODE_LABEL].stated += row, label, 0
        elif name in ("nodes", "edges") and not self._open_nodes:
            # Edges do not nest, so their end tags need no handler, which saves a call for each.
            self.parser.EndElementHandler = self.end if name == "nodes" else None
        elif name == "graph":
            self.graph_count += 1
            self._default = DIRECTIONS.get(given.get("defaultedgetype"), UNSTATED)
        elif name == "attributes":
            self._section, self.parser.EndElementHandler = given, self.end
        elif name == "attribute":
            self._declare(given)
        elif name == "default":
            self.parser.CharacterDataHandler = self._text.append

    def end(self, tag: str) -> None:
        if (name := self.names[tag]) == "node" and self._open_nodes:
            self._open_nodes.pop()
        elif name in ("nodes", "edges") and self._open_nodes:  # back in the node that holds them
            self._columns, self._row = self.of_nodes, self._open_nodes[-1]
        elif name == "default":
            if text := "".join(self._text):
                self._declaring.default = text, self.parser.CurrentLineNumber
            self._text.clear()
            self.parser.CharacterDataHandler = None

    def _declare(self, given: dict[str, str]) -> None:
        key = given.get("id", "")
        name, kind = given.get("title") or key, given.get("type", "string")
        if self._section.get("class") == "edge":
            column = self.edge_column(name, kind, dynamic=self._section.get("mode") == "dynamic")
            self._declaring = self.of_edges.declare(key, column)
        else:
            self._declaring = self.of_nodes.declare(key, Column(name, kind))
