"""GEXF."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from netsample.data.graph import Graph
from netsample.io.builder import GraphBuilder
from netsample.io.files import File
from netsample.io.formats import writing
from netsample.io.formats.trees.attributes import UNSTATED, TreeFormat
from netsample.io.formats.trees.columns import AttributeColumns, Column
from netsample.io.formats.trees.markup import DIRECTIONS, Document, Element, escaped, kind_of
from netsample.io.text.fields import Fields
from netsample.io.text.lines import lines

_IN_EDGE_TAG = {"weight": "double"} | dict.fromkeys(
    ["label", "kind", "start", "end", "timestamp"], "string"
)
"""The attributes that need no declaration, with their types."""
_NODE_LABEL = object()


class Gexf(TreeFormat):
    """Gephi's GEXF, with directions and attributes.

    A dynamic graph is merged over time: an edge's weights add, and other values are the last.
    """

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

    def __init__(self, options: TreeFormat, graph: GraphBuilder) -> None:
        super().__init__(options, graph)
        self.of_nodes[_NODE_LABEL] = Column("label", "string")
        for name, kind in _IN_EDGE_TAG.items():
            self.of_edges["tag", name] = self.edge_column(name, kind)

    def take(self, element: Element, ancestors: list[Element]) -> bool:
        match element.tag:
            case "edge" if len(ancestors) > 1:
                self._add_edge(element, graph=ancestors[1])
            case "node":
                row = self.add_node(element)
                if (label := element.get("label")) and label != element.get("id"):
                    self.of_nodes[_NODE_LABEL].stated.append((row, label, element.line))
                _add_values(element, row, self.of_nodes)
            case "attribute":
                self._declare(element, section=ancestors[-1])
            case _:
                return False
        return True

    def _add_edge(self, edge: Element, graph: Element) -> None:
        default = DIRECTIONS.get(graph.get("defaultedgetype"), UNSTATED)
        row = self.add_edge(edge, DIRECTIONS.get(edge.get("type"), default))
        for name, text in edge.items():
            if name in _IN_EDGE_TAG:
                self.of_edges["tag", name].stated.append((row, text, edge.line))
        _add_values(edge, row, self.of_edges)

    def _declare(self, element: Element, section: Element) -> None:
        key = element.get("id", "")
        name, kind = element.get("title") or key, element.get("type", "string")
        if section.get("class") == "edge":
            dynamic = section.get("mode") == "dynamic"
            column = self.of_edges.declare(key, self.edge_column(name, kind, dynamic=dynamic))
        else:
            column = self.of_nodes.declare(key, Column(name, kind))
        if default := element.findtext("default"):
            column.default = default, element.line


def _add_values(owner: Element, row: int, columns: AttributeColumns) -> None:
    for value in cast(Iterator[Element], owner.iter("attvalue")):
        column = columns[value.get("for") or value.get("id")]  # GEXF 1.0 says id
        column.stated.append((row, value.get("value", ""), value.line))
        if len(value.attrib) > 2:  # with a period
            column.dynamic = True
