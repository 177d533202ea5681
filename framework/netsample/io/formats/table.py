"""The sources for workbooks, and for any text file whose name shows no other format."""

import re
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from netsample.data.graph import Graph
from netsample.errors import InputError
from netsample.io import spellings
from netsample.io.builder import GraphBuilder
from netsample.io.file_format import FileFormat
from netsample.io.files import File
from netsample.io.formats import signatures
from netsample.io.tables import formulas, workbook
from netsample.io.tables.edges import read_graph
from netsample.io.tables.options import TableOptions
from netsample.io.tables.table import TextTable
from netsample.io.tables.writing import edge_frame, table_text
from netsample.registry.specs import create
from netsample.runtime.journal import note

_SEPARATORS = {".csv": ",", ".tsv": "\t"} | dict.fromkeys([".txt", ".edges", ".edgelist"], " ")
_KONECT = re.compile(rb"%\s*(bip|sym|asym)\s")


class Table(TableOptions):
    """A delimited table with an edge in each row, a matrix, or lists of neighbours.

    The separator, the header and the columns are worked out from the first rows, and noted.
    """

    holds = frozenset({"weights", "directions", "edge attributes"})

    def read(self, file: File, graph: GraphBuilder) -> None:
        if other := signatures.format_of(file.head):
            note(f"Read the file as {other}, going by its first lines.")
            reader = create("source", other, **self.model_dump(exclude_defaults=True))
            assert isinstance(reader, FileFormat)
            reader.read(file, graph)
            return
        table = TextTable(file, self.separator, self.header, self.quotes)
        graph.respell = lambda ids: self._respelt(ids, table)
        konect = _KONECT.match(file.head)
        read_graph(table, self, graph, konect[1].decode() if konect else None)

    def write(self, graph: Graph, name: Path) -> Iterator[str | bytes]:
        if (mark := _SEPARATORS.get(name.suffix.lower())) is None:
            raise InputError(
                f"No format is known by the name {name.name!r}. End it in .csv, .graphml, .nsg or "
                "another suffix that netsample convert --help lists."
            )
        edges = edge_frame(graph.edge_list())
        # Other tools expect nothing but numbers and comments in such a file.
        bare = (
            mark == " " and graph.ids.dtype != object and all(map(str.isidentifier, edges.columns))
        )
        if bare and edges.width > 2:
            yield f"# {' '.join(edges.columns)}\n"
        yield from table_text(edges, mark, header=not bare)

    def _respelt(self, ids: pl.Series, table: TextTable) -> pl.Series:
        ids = spellings.unicode_twins(ids)
        if not self.as_typed:
            spellings.check_strays(ids)
        return ids if table.dialect.separator == " " else formulas.unguarded(ids)


class Workbook(Table):
    """A table of edges or a matrix in an Excel or OpenDocument workbook."""

    sheet: str | None = None
    """The sheet's name. Default: the only one with cells, or with source and target columns."""

    def read(self, file: File, graph: GraphBuilder) -> None:
        as_table = self.model_copy(update={"separator": "\t", "quotes": True})
        Table.read(as_table, workbook.sheet_as_text(file, self.sheet), graph)
