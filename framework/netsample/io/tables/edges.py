"""Reads a table of text into a graph, once it is decided what the table holds."""

import re

import numpy as np
import polars as pl

from netsample.data.arrays import FloatArray
from netsample.errors import InputError
from netsample.io import sides, spellings
from netsample.io.builder import GraphBuilder
from netsample.io.tables import formulas, headings, lists, matrix, watching
from netsample.io.tables.cells import (
    FAILED_FORMULA,
    NUMBER,
    column_of,
    ends_in_a_total,
)
from netsample.io.tables.columns import ChosenColumns, edge_columns
from netsample.io.tables.numbers import Weights
from netsample.io.tables.options import TableOptions
from netsample.io.tables.readings import Reading, ambiguous
from netsample.io.tables.table import Table
from netsample.io.text.blocks import Block
from netsample.io.text.fields import Fields

_NETWORKX_ATTRIBUTES = re.compile(r"\{('.*)?\}")


def read_edges(
    table: Table, options: TableOptions, graph: GraphBuilder, directed: bool | None
) -> None:
    """Add an edge for each row. ``directed`` is what the file declares, if anything."""
    from_networkx = table.width == 3 and _NETWORKX_ATTRIBUTES.fullmatch(table.sample[0][-1])
    weight = "none" if from_networkx else options.weight
    columns = edge_columns(table.names, table.sample, options.source, options.target, weight)
    if options.drop_negative and columns.weight is None and not from_networkx:
        raise InputError("--drop-negative needs weights. Name their column with --weight.")
    cells = [] if columns.weight is None else column_of(table.sample, columns.weight)
    numbers = Weights(cells, table.dialect.separator, options.decimal)
    end_names = [table.names[end] for end in columns[:2] if end < len(table.names)]
    if len(set(filter(None, end_names))) == 2:
        graph.side_names = end_names[0], end_names[1]
    doubts_kinds = options.two_mode is None and columns.two_kinds is not False
    doubts_header = options.header is None and watching.may_have_a_header(table)
    counts, last_cells = watching.EndCounts(), list[str]()
    for block in table.blocks():
        sources = graph.nodes(_ids(block, columns.source, options))
        targets = graph.nodes(
            _ids(block, columns.target, options), second_side=bool(options.two_mode)
        )
        _check_rows(table, block, options)
        last_cells = last_cells[-2:] + block.take(slice(-2, None)).column(0).texts()
        weights = attributes = None
        if from_networkx:
            weights = _attribute_weights(block.column(2), options.weight, graph)
        elif columns.weight is not None:
            weights = numbers.read(block.column(columns.weight), graph)
            if columns.guessed and not options.drop_negative:
                _refuse_zero(weights, block, columns.weight)
        if options.edge_attributes and not from_networkx:
            attributes = _other_columns(table, block, columns)
        if doubts_kinds or doubts_header:
            counts.add(sources, targets)
        graph.edges(sources, targets, weights, attributes, directed=directed)
    if ends_in_a_total(last_cells) and NUMBER.fullmatch(last_cells[-2]) and not options.as_typed:
        raise InputError(f"its last row, {last_cells[-1]!r}, sums up the others. Delete it.")
    if doubts_kinds:
        watching.refuse_two_kinds(end_names, counts)
    if doubts_header:
        watching.refuse_first_row(table, counts)


def read_matrix(
    table: Table, layout: matrix.Layout, options: TableOptions, graph: GraphBuilder
) -> None:
    """Add an edge for each entry that is neither a gap nor 0."""
    first = int(layout.labelled)
    width = len(layout.across or ()) or max(map(len, table.sample)) - first
    sample = [cell for row in table.sample[bool(layout.across) :] for cell in row[first:]]
    numbers = Weights(sample, table.dialect.separator, options.decimal)
    down, entries, height = list[str](), [], 0
    for block in table.blocks():
        if layout.across:
            block = block.without(block.lines <= table.dialect.first_row)
        block.column(first + width).require(
            block.widths <= first + width, "the end of the matrix's row."
        )
        down += block.column(0).texts() if layout.labelled else []
        cells, row, column = block.columns_from(first)
        joined = ~cells.text.str.contains(f"(?i)^({matrix.NO_EDGE.pattern})$").to_numpy()
        cells = cells.take(joined)
        weights = numbers.read(
            Fields(cells.text.str.replace("(?i)^true$", "1"), cells.lines), graph
        )
        ones = np.ones(len(cells.values))
        entries.append((height + row[joined], column[joined], ones if weights is None else weights))
        height += len(block)
    labels = down or None, list(layout.across or ()) or None
    row_ids, column_ids, two_mode = matrix.nodes_of(*labels, (height, width), options.two_mode)
    graph.side_names = sides.OF_MATRIX
    sources, targets = graph.nodes(row_ids), graph.nodes(column_ids, second_side=two_mode)
    rows, columns, values = map(np.concatenate, zip(*entries, strict=True))
    graph.edges(sources[rows], targets[columns], None if (values == 1).all() else values)


def _ids(block: Block, column: int, options: TableOptions) -> Fields:
    ids = block.column(column)
    if (
        not options.as_typed
        and ids.values.dtype == pl.String
        and ids.values.str.starts_with("#").any()
    ):
        failed = ids.values.str.contains(f"^({FAILED_FORMULA.pattern})$").to_numpy()
        ids.require(~failed, f"a node's id. {spellings.REMEDY}")
    return ids


def _check_rows(table: Table, block: Block, options: TableOptions) -> None:
    """Refuse a row of another width, and a second header."""
    if not (names := table.names):
        uneven = len(set(map(len, table.sample))) > 1 and not table.is_padded
        if not (options.source and options.target) and (odd := table.odd_row(block, exact=uneven)):
            raise lists.lists_or_edges(table, f"{odd}. Quote any id that holds the separator")
        return
    table.check_width(block)
    if names[0] and table.dialect.header and not (options.as_typed or headings.are_numbers(names)):
        alike = block.take(block.begins_with(names[0][0]))
        alike = alike.take((alike.column(0).text == names[0]).to_numpy())
        if names in (rows := alike.texts()):
            raise InputError(
                f"line {alike.lines[rows.index(names)]} repeats the header. Remove it."
            )


def _refuse_zero(weights: FloatArray | None, block: Block, column: int) -> None:
    """A column without a name that holds a zero may well hold something other than weights."""
    if weights is not None and not weights.all():
        raise ambiguous(
            f"line {block.lines[weights.argmin()]} has 0 in column {column + 1}",
            Reading("an edge in every row", "--weight none"),
            Reading("weights, of which 0 is no edge", f"--weight {column + 1}"),
        )


def _attribute_weights(cells: Fields, wanted: str, graph: GraphBuilder) -> FloatArray | None:
    """The weights in networkx's dictionaries, such as ``{'weight': 2}``."""
    name = pl.escape_regex("weight" if wanted == "auto" else wanted)
    found = cells.text.str.extract(rf"'{name}': (?:np\.\w+\()?([^,)}}]*)")
    return graph.weights(Fields(found.fill_null("1"), cells.lines)) if found.count() else None


def _other_columns(table: Table, block: Block, chosen: ChosenColumns) -> pl.DataFrame:
    """The edges' attributes. Those are numbers only where they would be written back the same."""
    columns = {}
    for place, name in headings.other_columns(table.names, table.width, chosen[:3]).items():
        texts = block.column(place).text.replace("", None)
        typed = (texts.cast(kind, strict=False) for kind in (pl.Int64, pl.Float64))
        exact = (numbers for numbers in typed if numbers.cast(pl.String).equals(texts))
        columns[name] = next(exact, formulas.unguarded(texts))
    return pl.DataFrame(columns)
