"""A graph's ids, weights and attributes as the words of a file."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.data.arrays import IdArray, IntArray, integers_if_possible
from netsample.data.attributes import is_gap
from netsample.data.edge_list import EdgeList
from netsample.data.graph import Graph
from netsample.io.text.fields import Fields
from netsample.io.text.lines import Picked, Words, lines
from netsample.runtime.journal import note

Layout = tuple[str, list[Words]]
"""Part of a line, and a column for each ``{}`` in it."""

_PLAIN = re.compile(r"[^\s\"#%,:;|{\ufeff]+")
_PRINTABLE = [chr(code) for code in range(ord(" "), ord("~") + 1)]


def quoted(text: str) -> str:
    """An id as a field, in quotes if any reader might split it or take it for a comment."""
    return text if _PLAIN.fullmatch(text) else '"' + text.replace('"', '""') + '"'


def spellings(ids: IdArray, spell: Callable[[str], str]) -> Words:
    """The ids, quoted or escaped by a format's ``spell``. Integers need neither."""
    return _spelt(ids.tolist(), spell) if ids.dtype == object else ids


def _spelt(texts: list[str], spell: Callable[[str], str]) -> Fields:
    """To save time, ``spell`` gets only the texts that have a character which it may change."""
    kept = "".join(rf"\x{ord(mark):02x}" for mark in _PRINTABLE if spell(mark) == mark)
    for place in Fields.of(texts).values.str.contains(f"[^{kept}]").arg_true():
        texts[place] = spell(texts[place])
    return Fields.of(texts)


def numbering(graph: Graph, first: int = 1) -> IntArray:
    """The nodes' numbers in a format that has no ids, with a note if the ids differ."""
    last = first + graph.node_count - 1
    if graph.ids.dtype != object and [*graph.ids[:1], *graph.ids[-1:]] == [first, last]:
        return graph.ids
    note(
        f"This format has no ids, so nodes are numbered from {first} in the order of theirs. "
        "To keep them, write .graphml or .nsg."
    )
    return np.arange(first, last + 1)


def simple_edges(graph: Graph) -> EdgeList:
    """Each arc once or, without directions, each edge: for formats that allow no repeats."""
    return graph.edge_list().summed() if graph.directed else EdgeList(graph.ids, *graph.edges())


def edge_attributes(edges: EdgeList) -> dict[str, NDArray[Any]]:
    """The edges' attributes in the form that the nodes' have."""
    columns = () if edges.attributes is None else edges.attributes.get_columns()
    return {
        column.name: column.to_numpy()
        if column.dtype.is_numeric() and not column.has_nulls()
        else np.fromiter(column.to_list(), object)
        for column in columns
    }


def attribute_columns(
    attributes: Mapping[str, NDArray[Any]],
    tag: Callable[[str, type], str],
    spell: Callable[[Any], str],
) -> Layout:
    """A layout for the attributes of a node or an edge.

    ``tag`` gives the layout for a name and a type of value, with ``{}`` for ``spell(value)``.
    """
    layout, columns = "", list[Words]()
    for name, values in attributes.items():
        if _are_plain_numbers(values):
            layout += tag(name, float)
            columns.append(values)
        elif set(map(type, items := values.tolist())) == {str}:
            layout += tag(name, str)
            columns.append(_spelt(items, spell))
        else:
            tags = {kind: tag(name, kind).format for kind in set(map(type, items))}
            layout += "{}"
            columns.append(Fields.of("" if is_gap(v) else tags[type(v)](spell(v)) for v in items))
    return layout, columns


def _are_plain_numbers(values: NDArray[Any]) -> bool:
    if values.dtype == np.float64:
        return bool(np.isfinite(values).all())
    return values.dtype == np.int64


def edge_lines(
    edges: EdgeList, names: Words, ends: str, weight: str, close: str = "", *others: Words
) -> Iterator[bytes]:
    """A line for each edge, between nodes that are spelt as in ``names``.

    The line is ``ends``, ``weight`` if there is one, and ``close``, with ``{}`` for each value.
    Those in ``close`` come from the ``others``.
    """
    columns = Picked(names, edges.sources), Picked(names, edges.targets)
    if edges.weights is None:
        return lines(ends + close, *columns, *others)
    return lines(ends + weight + close, *columns, integers_if_possible(edges.weights), *others)
