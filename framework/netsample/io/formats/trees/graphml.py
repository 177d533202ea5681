"""GraphML."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import cast

from netsample.data.graph import Graph
from netsample.errors import InputError
from netsample.io.builder import GraphBuilder
from netsample.io.files import File
from netsample.io.formats import writing
from netsample.io.formats.trees.attributes import UNSTATED, TreeFormat
from netsample.io.formats.trees.columns import AttributeColumns, Column
from netsample.io.formats.trees.markup import DIRECTIONS, Document, Element, escaped, kind_of
from netsample.io.text.lines import lines

_DRAWN_LABEL = object()
"""The key of the labels that yEd keeps inside its drawing instructions."""


class Graphml(TreeFormat):
    """GraphML, with directions, attributes and yEd's labels. Nested graphs are flattened."""

    def read(self, file: File, graph: GraphBuilder) -> None:
        _Graphml(self, graph).read(file)

    def write(self, graph: Graph, name: Path) -> Iterator[str | bytes]:
        edges = graph.edge_list()
        scopes = {"node": graph.attributes, "edge": writing.edge_attributes(edges)}
        numbers = count()
        keys = {scope: {title: f"d{next(numbers)}" for title in scopes[scope]} for scope in scopes}
        yield '<?xml version="1.0" encoding="UTF-8"?>\n'
        yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        for scope, attributes in scopes.items():
            for title, values in attributes.items():
                declared = f'attr.name="{escaped(title)}" attr.type="{kind_of(values)}"'
                yield f'<key id="{keys[scope][title]}" for="{scope}" {declared}/>\n'
        if edges.weights is not None:
            yield '<key id="w" for="edge" attr.name="weight" attr.type="double"/>\n'
        yield f'<graph edgedefault="{"directed" if edges.directed else "undirected"}">\n'

        def data(scope: str) -> writing.Layout:
            return writing.attribute_columns(
                scopes[scope],
                lambda name, _: f'<data key="{keys[scope][name]}">{{}}</data>',
                escaped,
            )

        ids, (layout, columns) = writing.spellings(graph.ids, escaped), data("node")
        yield from lines('<node id="{}">' + layout + "</node>", ids, *columns)
        layout, columns = data("edge")
        ends, weight = '<edge source="{}" target="{}">', '<data key="w">{}</data>'
        yield from writing.edge_lines(edges, ids, ends, weight, layout + "</edge>", *columns)
        yield "</graph>\n</graphml>\n"


class _Graphml(Document):
    root = "graphml"

    def __init__(self, options: TreeFormat, graph: GraphBuilder) -> None:
        super().__init__(options, graph)
        self.of_nodes[_DRAWN_LABEL] = Column("label", "string")
        self.of_edges[_DRAWN_LABEL] = self.edge_column("label", "string")

    def take(self, element: Element, ancestors: list[Element]) -> bool:
        parent = ancestors[-1]
        match parent.tag, element.tag:
            case "graph", "edge":
                default = DIRECTIONS.get(parent.get("edgedefault"), UNSTATED)
                row = self.add_edge(element, DIRECTIONS.get(element.get("directed"), default))
                _add_values(element, row, self.of_edges)
            case "graph", "node":
                _add_values(element, self.add_node(element), self.of_nodes)
            case "graph", "hyperedge":
                raise InputError("it has hyperedges. Turn them into edges first.")
            case "graphml", "key":
                self._declare(element)
            case _:
                return False
        return True

    def _declare(self, element: Element) -> None:
        key, scope = element.get("id", ""), element.get("for") or "all"
        name, kind = element.get("attr.name") or key, element.get("attr.type", "string")
        default = element.findtext("default", "")
        for meant, columns, column in [
            ("node", self.of_nodes, Column(name, kind)),
            ("edge", self.of_edges, self.edge_column(name, kind)),
        ]:
            if scope in (meant, "all"):
                column.default = (default, element.line) if default.strip() else None
                columns.declare(key, column)
            else:  # some programs use a key outside its scope
                columns.setdefault(key, column)


def _add_values(owner: Element, row: int, columns: AttributeColumns) -> None:
    """A value that holds elements is a drawing, of which only the first label is wanted."""
    labels: list[str] = []
    for data in cast(list[Element], owner.findall("data")):
        if len(data):
            drawn = (each for each in data.iter() if each.tag in ("NodeLabel", "EdgeLabel"))
            labels += filter(None, ((each.text or "").strip() for each in drawn))
        else:
            columns[data.get("key", "")].stated.append((row, data.text or "", data.line))
    if labels:
        columns[_DRAWN_LABEL].stated.append((row, labels[0], owner.line))
