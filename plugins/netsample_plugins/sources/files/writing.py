"""A graph's ids, weights and attributes as the words of a file."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import netsample as ns
from netsample_plugins.common.integers import whole_if_possible
from netsample_plugins.sources.files.lines import Picked, Words, lines

_PLAIN = re.compile(r"[^\s\"#%,:;|{\ufeff]+")
_PRINTABLE = [chr(code) for code in range(ord(" "), ord("~") + 1)]


def quoted(text: str) -> str:
    """An id as a field, in quotes if any reader might split it or take it for a comment."""
    return text if _PLAIN.fullmatch(text) else '"' + text.replace('"', '""') + '"'


def spellings(ids: ns.IdArray, spell: Callable[[str], str], reserved: str = "") -> Words:
    """Sorted ids as a format writes them. Integers are alike in all.

    To save time, ``spell`` only gets the ``reserved`` word, and ids with an apostrophe or with a
    character that it changes.
    """
    if ids.dtype != object:
        return ids if (ids[:1] >= 0).all() else ns.Fields.of(map(str, ids.tolist()))
    texts = ids.tolist()
    fields = ns.Fields.of(texts)
    kept = "".join(mark for mark in _PRINTABLE if spell(mark) == mark != "'")
    changed = bytes(byte > 0 and chr(byte) not in kept for byte in range(256))
    odd = np.flatnonzero(np.frombuffer(fields.data.tobytes().translate(changed), bool))
    places = set(np.searchsorted(fields.ends, odd).tolist())
    places.update(place for place in [ids.searchsorted(reserved)] if reserved in ids[place:][:1])
    for place in places:
        texts[place] = spell(texts[place])
    return ns.Fields.of(texts) if places else fields


def numbering(graph: ns.Graph, first: int = 1) -> ns.IntArray:
    """The nodes' numbers in a format that has no ids, with a note if the ids differ."""
    last = first + graph.node_count - 1
    if graph.ids.dtype != object and [*graph.ids[:1], *graph.ids[-1:]] == [first, last]:
        return graph.ids
    ns.note(
        f"This format has no ids, so nodes are numbered from {first} in the order of theirs. "
        "To keep them, write .graphml or .nsg."
    )
    return np.arange(first, last + 1)


def node_lines(
    graph: ns.Graph,
    layout: str,
    *columns: Words,
    spell: Callable[[str, Any], str],
    around: str = "{}",
) -> Iterator[bytes]:
    """A line for each node. The last ``{}`` gets ``spell(name, value)`` of its attributes."""
    if not graph.attributes:
        return lines("".join(layout.rsplit("{}", 1)), *columns)
    texts = [
        ["" if value is None else spell(name, value) for value in values.tolist()]
        for name, values in graph.attributes.items()
    ]
    joined = map("".join, zip(*texts, strict=True))
    return lines(layout, *columns, ns.Fields.of(text and around.format(text) for text in joined))


def edge_lines(
    graph: ns.Graph, names: Words, ends: str, weight: str, close: str = "", *, lower: bool = False
) -> Iterator[bytes]:
    """A line for each edge, between nodes that are spelt as in ``names``.

    The line is ``ends``, ``weight`` if there is one, and ``close``, with ``{}`` for each value.
    With ``lower`` the higher node comes first, as in a matrix's lower triangle.
    """
    sources, targets, weights = graph.edges()
    columns = [Picked(names, sources), Picked(names, targets)][:: -1 if lower else 1]
    if weights is None:
        return lines(ends + close, *columns)
    return lines(ends + weight + close, *columns, whole_if_possible(weights))
