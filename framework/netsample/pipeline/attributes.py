"""The node attributes that a run is given."""

import copy
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.access.attributes import Attributes
from netsample.access.table_rows import TableRows
from netsample.data.arrays import whole_if_possible
from netsample.data.graph import Graph
from netsample.data.network import Network, NodeSet
from netsample.data.parts import with_details
from netsample.errors import InputError
from netsample.inference.recorded import Recorded
from netsample.io.tables.node_tables import NodeTable, node_table, typed
from netsample.results.recipe import Recipe
from netsample.runtime.journal import note


def attributes_for(recipe: Recipe, network: NodeSet) -> Attributes:
    """A graph takes the attributes as its own. For other networks they are kept by id."""
    columns = dict(network.answers) if isinstance(network, Recorded) else {}
    rows, functions, tabled = TableRows([], {}), {}, recipe.attributes
    if isinstance(tabled, Mapping):
        functions = {str(name): each for name, each in tabled.items() if callable(each)}
        tabled = {name: each for name, each in tabled.items() if not callable(each)} or None
    if tabled is not None:
        table, given = _typed_table(tabled, recipe.read.get("encoding"))
        columns |= given
        if isinstance(network, Graph):
            network = _described(network, table, given)
        else:
            rows = TableRows(table.ids, given)
    attributes = Attributes(network, rows, functions, columns)
    for name, new in attributes.renamed.items():
        clash = f"{name!r} is also netsample's name for a count of each node's arcs"
        if name == recipe.by:
            raise InputError(f"{clash}. For your attribute, give --by {new}.")
        note(f"Your attribute is called {new!r} here, as {clash}.")
    return attributes


def with_known_by(recipe: Recipe, attributes: Attributes) -> Recipe:
    """The recipe with ``by`` in its attribute's own case. A wrong name costs no query."""
    if not (by := recipe.by):
        return recipe
    alike = {name for name in attributes.names if name.casefold() == by.casefold()}
    name = alike.pop() if len(alike) == 1 else by
    attributes.values(name, np.zeros(0, np.int32))
    return Recipe.of(recipe, by=name)


def with_node_table(graph: Graph, attributes: Any, encoding: str | None) -> Graph:
    """A copy of the graph that has this table's columns as attributes."""
    return _described(graph, *_typed_table(attributes, encoding))


def detailed(graph: Graph, attributes: Attributes) -> Graph:
    """A reconstruction with all that is known of its nodes and edges without asking further."""
    if isinstance(attributes.network, Network):
        graph = with_details(graph, attributes.network)
    if attributes.table.columns:
        graph, rows = copy.copy(graph), attributes.table.of_ids(graph.ids)
        for name, values in attributes.table.columns.items():
            graph.attributes[name] = whole_if_possible(values[rows])
    return graph


def _typed_table(given: Any, encoding: str | None) -> tuple[NodeTable, dict[str, NDArray[Any]]]:
    table = node_table(given, encoding)
    if not table.columns:
        raise InputError("--attributes has only ids. Add a column for each attribute.")
    columns = {name: typed(name, texts) for name, texts in table.columns.items()}
    _check_repeats(table.ids, table.columns)
    return table, columns


def _check_repeats(ids: list[str], columns: Mapping[str, list[str]]) -> None:
    if len(set(ids)) < len(ids):
        rows: dict[str, tuple[str, ...]] = {}
        for node, row in zip(ids, zip(*columns.values(), strict=True), strict=True):
            if rows.setdefault(node, row) != row:
                raise InputError(f"--attributes has different rows for {node!r}. Keep one of them.")


def _described(graph: Graph, table: NodeTable, columns: Mapping[str, NDArray[Any]]) -> Graph:
    positions, example = table.find_in(graph), table.ids[0]
    if not (found := positions >= 0).any():
        raise InputError(
            f"No id in --attributes, such as {example!r}, is a node of the graph, such as "
            f"{graph.ids[:1].tolist()[0]!r}. Put the ids in the first column, or call theirs node."
        )
    if not found.all():
        note(f"Ignored {(~found).sum():,} row(s) of --attributes whose nodes are not in the graph.")
    described = copy.copy(graph)
    for name, values in columns.items():
        aligned = np.full(graph.node_count, None, values.dtype)
        aligned[positions[found]] = values[found]
        described.attributes[name] = whole_if_possible(aligned)
    return described
