"""Reads a table of text into a graph."""

import re
from collections.abc import Iterator

import numpy as np
import polars as pl

from netsample.data.arrays import FloatArray
from netsample.data.meanings import matches
from netsample.errors import InputError
from netsample.io import sides, spellings
from netsample.io.builder import GraphBuilder
from netsample.io.tables import formulas, headings, lists, matrix, watching
from netsample.io.tables.cells import (
    FAILED_FORMULA,
    NUMBER,
    are_numeric,
    as_written,
    column_of,
    ends_in_a_total,
    gaps,
)
from netsample.io.tables.columns import ChosenColumns, layout_of
from netsample.io.tables.head import Head
from netsample.io.tables.options import TableOptions
from netsample.io.tables.readings import ambiguous
from netsample.io.tables.table import TextTable
from netsample.io.tables.weights import Weights, zero_refusal
from netsample.io.text.blocks import Block
from netsample.io.text.fields import Fields
from netsample.runtime.journal import note

_NETWORKX_ATTRIBUTES = re.compile(r"\{('.*)?\}")


def read_graph(
    table: TextTable, options: TableOptions, graph: GraphBuilder, konect: str | None
) -> None:
    """Add what the table holds. ``konect`` is the kind of graph that KONECT's first line gives."""
    note(f"Read a table, {table.dialect.describe()}.")
    is_told = options.source or options.matrix or options.neighbors
    if table.is_ragged and max(map(len, table.sample)) > 2 and not is_told:
        for block in table.blocks():
            _check_rows(table, block, options)
    if konect == "bip" and options.two_mode is None:
        options = options.model_copy(update={"two_mode": True})
    head = Head(table.names, table.sample, ordered=bool(konect) or _is_from_networkx(table))
    asked = options.asked._replace(weight="none") if _is_from_networkx(table) else options.asked
    match layout_of(head, asked):
        case matrix.Grid() as layout:
            _read_matrix(table, layout, options, graph)
        case lists.Lists() as columns:
            _read_lists(table, columns, options, graph)
        case chosen:
            directed = {"asym": True, "sym": False}.get(konect or "")
            _read_edges(table, head, chosen, options, graph, directed)


def _read_edges(
    table: TextTable,
    head: Head,
    columns: ChosenColumns,
    options: TableOptions,
    graph: GraphBuilder,
    directed: bool | None,
) -> None:
    from_networkx = _is_from_networkx(table)
    if options.drop_negative and columns.weight is None and not from_networkx:
        raise InputError("--drop-negative needs weights. Name their column with --weight.")
    cells = [] if columns.weight is None else head[columns.weight]
    numbers = Weights(cells, table.dialect.separator, options.decimal)
    end_names = head.name(columns.source), head.name(columns.target)
    if len(set(filter(None, end_names))) == 2:
        graph.side_names = end_names
    doubts_kinds = options.two_mode is None and columns.two_kinds is not False
    doubts_ratings = options.two_mode is None and watching.may_be_ratings(head)
    doubts_header = options.header is None and watching.may_have_a_header(table)
    counts, last_cells = watching.EndCounts(), list[str]()
    for block in _complete_rows(table, columns, options):
        sources = graph.nodes(_ids(block, columns.source, options))
        ids = _ids(block, columns.target, options)
        targets = graph.nodes(ids, second_side=bool(options.two_mode))
        _check_rows(table, block, options)
        last_cells = last_cells[-2:] + block.take(slice(-2, None)).column(0).texts()
        weights = attributes = None
        if from_networkx:
            weights = _attribute_weights(block.column(2), options.weight, graph)
        elif columns.weight is not None:
            weights = numbers.read(block.column(columns.weight), graph)
            is_guess = columns.guessed and not options.drop_negative
            if is_guess and weights is not None and not weights.all():
                line = block.lines[weights.argmin()]
                raise zero_refusal(head, columns.weight, f"line {line} has the weight 0")
        if options.edge_attributes and not from_networkx:
            attributes = _other_columns(table, block, columns)
        if doubts_kinds or doubts_ratings or doubts_header:
            counts.add(sources, targets)
        graph.edges(sources, targets, weights, attributes, directed=directed)
    if ends_in_a_total(last_cells) and NUMBER.fullmatch(last_cells[-2]) and not options.as_typed:
        raise InputError(f"its last row, {last_cells[-1]!r}, sums up the others. Delete it.")
    if doubts_kinds:
        watching.refuse_two_kinds(end_names, counts, numbers=are_numeric(head[columns.source]))
    if doubts_ratings:
        watching.refuse_ratings(counts)
    if doubts_header:
        watching.refuse_first_row(table, counts)


def _read_lists(
    table: TextTable, columns: lists.Lists, options: TableOptions, graph: GraphBuilder
) -> None:
    first_ids = column_of(table.sample, columns.node)
    for block in table.blocks():
        table.check_width(block)
        nodes = graph.nodes(block.column(columns.node))
        for cells in map(block.column, columns.neighbors):
            texts, rows = columns.split(cells.text)
            ids = Fields(texts, cells.lines[rows])
            named = ~gaps(ids, among=first_ids)
            others = graph.nodes(ids.take(named), second_side=bool(options.two_mode))
            graph.edges(nodes[rows[named]], others)


def _read_matrix(
    table: TextTable, layout: matrix.Grid, options: TableOptions, graph: GraphBuilder
) -> None:
    """Add an edge for each entry that is neither a gap nor 0."""
    width, end = len(layout.entries), max(table.width, max(layout.entries) + 1)
    places = np.full(end, -1)
    places[list(layout.entries)] = np.arange(width)
    has_labels_on_top = bool(layout.across) and not table.names
    rows = table.sample[1:] if has_labels_on_top else table.sample
    sample = [cell for row in rows for place, cell in zip(places, row, strict=False) if place >= 0]
    numbers = Weights(sample, table.dialect.separator, options.decimal)
    down, entries, height = list[str](), [], 0
    for block in table.blocks():
        if has_labels_on_top:
            block = block.without(block.lines <= table.dialect.first_row)
        block.column(end).require(block.widths <= end, "the end of the matrix's row.")
        down += [] if layout.label is None else block.column(layout.label).texts()
        cells, row, column = block.columns_from(0)
        column = places[column]
        joined = ~matches(cells.text, matrix.NO_EDGE.pattern).to_numpy() & (column >= 0)
        cells = cells.take(joined)
        weights = numbers.read(cells, graph)
        ones = np.ones(len(cells.values))
        entries.append((height + row[joined], column[joined], ones if weights is None else weights))
        height += len(block)
    labels = down or None, list(layout.across or ()) or None
    row_ids, column_ids, two_mode = matrix.nodes_of(*labels, (height, width), options.two_mode)
    graph.side_names = sides.OF_MATRIX
    sources, targets = graph.nodes(row_ids), graph.nodes(column_ids, second_side=two_mode)
    row, column, values = map(np.concatenate, zip(*entries, strict=True))
    graph.edges(sources[row], targets[column], None if (values == 1).all() else values)


def _is_from_networkx(table: TextTable) -> bool:
    return table.width == 3 and bool(_NETWORKX_ATTRIBUTES.fullmatch(table.sample[0][-1]))


def _complete_rows(
    table: TextTable, columns: ChosenColumns, options: TableOptions
) -> Iterator[Block]:
    """The table's blocks, without the incomplete rows if the user asked for that."""
    needed, skipped = [column for column in columns[:3] if column is not None], 0
    for block in table.blocks():
        if options.skip_incomplete:
            lacking = [gaps(block.column(c), column_of(table.sample, c)) for c in needed]
            incomplete = np.logical_or.reduce(lacking)
            block, skipped = block.without(incomplete), skipped + int(incomplete.sum())
        yield block
    if skipped:
        note(f"Skipped {skipped:,} incomplete row(s).")


def _ids(block: Block, column: int, options: TableOptions) -> Fields:
    ids = block.column(column)
    if ids.values.dtype == pl.String:
        ids.require(ids.filled, f"a node's id. {spellings.SKIP}")
        if not options.as_typed and ids.values.str.starts_with("#").any():
            failed = matches(ids.values, FAILED_FORMULA.pattern).to_numpy()
            ids.require(~failed, f"a node's id. {spellings.SKIP} {spellings.REMEDY}")
    return ids


def _check_rows(table: TextTable, block: Block, options: TableOptions) -> None:
    """Refuse a row of another width, and a second header."""
    if not (names := table.names):
        uneven = len(set(map(len, table.sample))) > 1 and not table.is_padded
        if not (options.source and options.target) and (odd := table.odd_row(block, exact=uneven)):
            edges = Head([], table.sample).edges_between(0, 1)
            raise ambiguous(
                f"{odd}. Quote any id that holds the separator",
                lists.reading(max(table.sample, key=len), "--format adjacency-list"),
                edges._replace(options=f"{edges.options} --weight none"),
            )
        return
    table.check_width(block)
    if names[0] and table.dialect.header and not (options.as_typed or headings.are_numbers(names)):
        alike = block.take(block.begins_with(names[0][0]))
        alike = alike.take((alike.column(0).text == names[0]).to_numpy())
        if names in (rows := alike.texts()):
            raise InputError(
                f"line {alike.lines[rows.index(names)]} repeats the header. Remove it."
            )


def _attribute_weights(cells: Fields, wanted: str, graph: GraphBuilder) -> FloatArray | None:
    """The weights in networkx's dictionaries, such as ``{'weight': 2}``."""
    name = pl.escape_regex("weight" if wanted == "auto" else wanted)
    found = cells.text.str.extract(rf"'{name}': (?:np\.\w+\()?([^,)}}]*)")
    return graph.weights(Fields(found.fill_null("1"), cells.lines)) if found.count() else None


def _other_columns(table: TextTable, block: Block, chosen: ChosenColumns) -> pl.DataFrame:
    """The edges' attributes."""
    names = headings.other_columns(table.names, table.width, chosen[:3])
    texts = {name: formulas.unguarded(block.column(c).text) for c, name in names.items()}
    return pl.DataFrame({name: as_written(column) for name, column in texts.items()})
