"""GraphML."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from netsample.data.graph import Graph
from netsample.errors import InputError
from netsample.io.builder import GraphBuilder
from netsample.io.file_format import EVERYTHING, EdgeSource, FileFormat
from netsample.io.files import File
from netsample.io.formats import writing
from netsample.io.formats.trees.attributes import UNSTATED
from netsample.io.formats.trees.columns import Column, Columns
from netsample.io.formats.trees.markup import DIRECTIONS, Document, escaped, kind_of
from netsample.io.text.lines import lines

_DRAWN_LABEL = object()
"""The key of the labels that yEd keeps inside its drawing instructions."""


class Graphml(FileFormat):
    """GraphML, with directions, attributes and yEd's labels. Nested graphs are flattened."""

    edge_attributes: bool = True
    """Keep the edges' other attributes."""

    holds = EVERYTHING
    declares_directions = True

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
                described = f'attr.name="{escaped(title)}" attr.type="{kind_of(values)}"'
                yield f'<key id="{keys[scope][title]}" for="{scope}" {described}/>\n'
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

    def __init__(self, options: EdgeSource, graph: GraphBuilder) -> None:
        super().__init__(options, graph)
        self._owners: list[tuple[Columns | None, int]] = [(None, 0)]
        """For each open node or edge, its columns and its row. Other elements own no values."""
        self._defaults = [UNSTATED]
        """The direction of edges in each open graph."""
        self._declaring: list[Column] = []
        self._key: str | None = None
        """The key of the open ``<data>`` element, if there is one."""
        self._depth, self._is_plain = 0, True
        """How many elements are open inside that ``<data>``, and whether it had none."""
        self._text: list[str] = []
        self._labelled: object = None
        """The owner that was last given a drawn label. Only its first counts."""
        self.of_nodes[_DRAWN_LABEL] = Column("label", "string")
        self.of_edges[_DRAWN_LABEL] = self.edge_column("label", "string")

    def start(self, tag: str, given: dict[str, str]) -> None:
        name = self.names[tag]
        if self._key is not None:
            self._start_drawing(name)
        elif name == "edge":
            direction = self._defaults[-1]
            if "directed" in given:
                direction = DIRECTIONS.get(given["directed"], direction)
            self._owners.append((self.of_edges, self.add_edge(given, direction)))
        elif name == "data":
            self._key, self._is_plain = given.get("key", ""), True
            self.parser.CharacterDataHandler = self._text.append
        elif name == "node":
            self._owners.append((self.of_nodes, self.add_node(given)))
        elif name == "graph":
            self.graph_count += len(self._owners) == 1
            self._defaults.append(DIRECTIONS.get(given.get("edgedefault"), UNSTATED))
            self._owners.append((None, 0))
        elif name == "port":
            self._owners.append((None, 0))
        elif name == "key":
            self._declare(given)
        elif name == "default":
            self.parser.CharacterDataHandler = self._text.append
        elif name == "hyperedge":
            raise InputError("it has hyperedges. Turn them into edges first.")

    def end(self, tag: str) -> None:
        if self._key is not None and self._is_plain:
            columns, row = self._owners[-1]
            if columns is not None:
                columns[self._key].stated += row, "".join(self._text), self.parser.CurrentLineNumber
            self._text.clear()
            self._key = self.parser.CharacterDataHandler = None
        elif self._depth:
            self._depth -= 1
            self._keep_label()
        elif self._key is not None:
            self._key = None
        elif (name := self.names[tag]) in ("edge", "node", "port"):
            self._owners.pop()
        elif name == "graph":
            self._owners.pop()
            self._defaults.pop()
        elif name == "default":
            text = "".join(self._text)
            for column in self._declaring if text.strip() else ():
                column.default = text, self.parser.CurrentLineNumber
            self._stop_text()

    def _start_drawing(self, name: str) -> None:
        """A value that holds elements is a drawing, of which only the labels' text is wanted."""
        if self._is_plain:
            self._stop_text()
        self._keep_label()
        self._depth, self._is_plain = self._depth + 1, False
        if name in ("NodeLabel", "EdgeLabel") and self._labelled is not self._owners[-1]:
            self.parser.CharacterDataHandler = self._text.append

    def _keep_label(self) -> None:
        columns, row = owner = self._owners[-1]
        if (text := "".join(self._text).strip()) and columns is not None:
            columns[_DRAWN_LABEL].stated += row, text, self.parser.CurrentLineNumber
            self._labelled = owner
        self._stop_text()

    def _stop_text(self) -> None:
        self._text.clear()
        self.parser.CharacterDataHandler = None

    def _declare(self, given: dict[str, str]) -> None:
        key, scope = given.get("id", ""), given.get("for") or "all"
        name, kind = given.get("attr.name") or key, given.get("attr.type", "string")
        self._declaring = []
        for meant, columns, column in [
            ("node", self.of_nodes, Column(name, kind)),
            ("edge", self.of_edges, self.edge_column(name, kind)),
        ]:
            if scope in (meant, "all"):
                self._declaring.append(columns.declare(key, column))
            else:  # some programs use a key outside its scope
                columns.setdefault(key, column)
