"""The values that nodes and edges carry. They stay text until it is known which are wanted."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from netsample.data.arrays import FloatArray, NodeArray
from netsample.data.attributes import attribute_array
from netsample.data.edge_list import attribute_frame
from netsample.errors import InputError
from netsample.io.builder import GraphBuilder
from netsample.io.file_format import FileFormat
from netsample.io.text.fields import NOT_INTEGER, Fields
from netsample.runtime.journal import note

USUAL_WEIGHTS = ("weight", "value")
UNDIRECTED, DIRECTED, UNSTATED = range(3)
"""What a file says of an edge's direction."""

_NUMBERS = ("int", "integer", "long", "short", "byte", "float", "double")


class TreeFormat(FileFormat):
    """A format whose nodes and edges may carry any attributes."""

    edge_attributes: bool = True
    """Keep the edges' other attributes."""

    holds = frozenset({"weights", "isolated nodes", "attributes", "directions", "edge attributes"})
    declares_directions = True


class Given(NamedTuple):
    """Values of one attribute for the nodes or edges in ``rows``. Later ones override earlier."""

    name: str
    kind: str
    rows: NDArray[np.integer[Any]]
    values: Fields
    dynamic: bool = False
    """Whether a row may have a value for each of several periods. Such weights add up."""


def add_attributes(parts: Iterable[Given], nodes: NodeArray, graph: GraphBuilder) -> None:
    for name, rows, values in _columns(parts):
        graph.attribute(name, nodes[rows], values)


def add_edges(
    sources: NodeArray,
    targets: NodeArray,
    directions: NDArray[np.uint8],
    parts: Iterable[Given],
    options: TreeFormat,
    graph: GraphBuilder,
) -> None:
    """Add edges with their weights and, if the ``options`` want them, their other attributes."""
    stated, count = [part for part in parts if len(part.rows)], len(sources)
    of_weights = _weight_parts(stated, options.weight)
    weights = _weights(of_weights, count, graph) if of_weights else None
    # Weights that the user turned off are not wanted as an attribute either.
    taken = {part.name for part in of_weights or _weight_parts(stated, "auto")}
    others = [part for part in stated if options.edge_attributes and part.name not in taken]
    frame = attribute_frame(
        {
            name: attribute_array(count, rows, values).tolist()
            for name, rows, values in _columns(others)
        }
    )
    arcs = directions != UNDIRECTED if options.directed else directions == DIRECTED
    for directed in True, False:
        rows = np.flatnonzero(arcs == directed)
        graph.edges(
            sources[rows],
            targets[rows],
            None if weights is None else weights[rows],
            None if frame is None else frame[rows],
            directed=directed,
        )


def _columns(parts: Iterable[Given]) -> Iterator[tuple[str, NodeArray, list[Any]]]:
    attributes: dict[str, list[Given]] = {}
    for part in parts:
        if len(part.rows):
            attributes.setdefault(part.name, []).append(part)
    for name, same in attributes.items():
        yield name, np.concatenate([part.rows for part in same]), list(chain(*map(_typed, same)))


def _weight_parts(parts: list[Given], wanted: str) -> list[Given]:
    choices = {"auto": USUAL_WEIGHTS, "none": ()}.get(wanted, (wanted.lower(),))
    matches = ([part for part in parts if part.name.lower() == name] for name in choices)
    chosen: list[Given] = next(filter(None, matches), [])
    if not chosen and wanted not in ("auto", "none"):
        have = ", ".join(dict.fromkeys(part.name for part in parts)) or "none"
        raise InputError(f"no edge has the attribute {wanted!r}. They have: {have}.")
    # A dynamic weight overrides a static one, and of Weight and weight, the one asked for does.
    return sorted(chosen, key=lambda part: (part.dynamic, part.name == wanted))


def _weights(parts: list[Given], count: int, graph: GraphBuilder) -> FloatArray:
    """An edge without a weight weighs 1."""
    note(f"Took the edges' {parts[-1].name!r} as weights. --weight none ignores them.")
    weights = np.ones(count)
    for part in parts:
        values = graph.weights(part.values)
        if part.dynamic:
            note("Added up each edge's weights over time.")
            values = np.bincount(part.rows, values)[part.rows].astype(float)
        weights[part.rows] = values
    return weights


def _typed(part: Given) -> list[Any]:
    if part.kind == "boolean":
        return [text.strip().lower() in ("true", "1") for text in part.values.texts()]
    if part.kind not in _NUMBERS:
        return part.values.texts()
    integers = part.values.integers()
    if (integers != NOT_INTEGER).all():
        return list(integers.tolist())
    values = part.values.numbers()
    typed = values.astype(object)
    others = np.flatnonzero(~(values > np.floor(values)))  # whose type only their text shows
    typed[others] = np.fromiter(map(_number_or_text, part.values.take(others).texts()), object)
    return list(typed.tolist())


def _number_or_text(text: str) -> Any:
    try:
        return int(text) if text.strip().lstrip("+-").isdecimal() else float(text)
    except ValueError:
        return text if text.strip() else None
