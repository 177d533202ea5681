"""From a list of edges to a graph."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netsample.data.arrays import FloatArray, IdArray, NodeArray, numbered
from netsample.data.attributes import attribute_array
from netsample.data.edge_list import EdgeList
from netsample.data.graph import Graph
from netsample.data.ids import as_ids, sorted_ids
from netsample.data.merging import BATCH_EDGES, Batch, Merger
from netsample.data.positions import as_positions
from netsample.errors import InputError

if TYPE_CHECKING:
    import polars


def graph_from_edges(
    sources: Iterable[Hashable],
    targets: Iterable[Hashable],
    weights: ArrayLike | None = None,
    nodes: Iterable[Hashable] = (),
    *,
    mutual: bool = False,
    directed: bool = False,
    edge_attributes: polars.DataFrame | None = None,
) -> Graph:
    """A graph from the user's edges, with a note of what was merged or dropped.

    ``nodes`` may add isolated nodes. With ``mutual``, only edges given in both directions are
    kept. Edges merge as in ``graph_from_positions``. If they are ``directed``, or have
    ``edge_attributes`` (a row each), the graph's ``edge_list`` also keeps them as given.
    """
    first, second = as_ids(sources), as_ids(targets)
    listed = np.concatenate([first, second, as_ids(nodes)])
    ends = slice(len(first)), slice(len(first), len(first) + len(second))
    return graph_from_nodes(
        listed, *ends, weights, mutual=mutual, directed=directed, edge_attributes=edge_attributes
    )


def graph_from_nodes(
    nodes: Iterable[Hashable],
    sources: NDArray[np.integer[Any]] | slice,
    targets: NDArray[np.integer[Any]] | slice,
    weights: ArrayLike | None = None,
    attributes: Mapping[str, Sequence[Any]] | None = None,
    *,
    mutual: bool = False,
    directed: bool = False,
    edge_attributes: polars.DataFrame | None = None,
) -> Graph:
    """Like ``graph_from_edges``, where edges and attributes go by position in ``nodes``."""
    ids, positions = numbered_ids(as_ids(nodes))
    firsts, seconds = positions[sources], positions[targets]
    remedy = "Correct it, or ignore the weights with --weight none or, in Python, weight=None."
    try:
        values = None if weights is None else np.asarray(weights, float)
    except (TypeError, ValueError) as error:
        raise InputError(f"A weight is no number ({error}). {remedy}") from None
    merger = _merger(ids, firsts, seconds, values, directed)
    if values is not None and not (usable := np.isfinite(values) & (values >= 0)).all():
        bad = int(np.argmin(usable))
        edge = f"{ids[firsts[bad]]} - {ids[seconds[bad]]}"
        raise InputError(f"The edge {edge} has the weight {values[bad]}. {remedy}")
    merger.mutual = mutual
    first_column = merger.first_column()
    graph = Graph(ids, *merger.arrays(), trusted=True)
    merger.tell()
    graph.listing = merger.listing(first_column)
    if edge_attributes is not None and edge_attributes.width == 0:
        edge_attributes = None
    if edge_attributes is not None and edge_attributes.height != len(firsts):
        raise InputError("Give edge_attributes one row for each edge.")
    if directed or edge_attributes is not None:
        own = None if values is None else values.copy()  # the caller may change the array
        graph.given = EdgeList(graph.ids, firsts, seconds, own, edge_attributes, directed)
    if directed:
        graph.directed_degrees = merger.directed_degrees
    for name, column in (attributes or {}).items():
        graph.attributes[name] = attribute_array(len(ids), positions, column)
    return graph


def graph_from_positions(
    ids: IdArray,
    sources: NDArray[np.integer[Any]],
    targets: NDArray[np.integer[Any]],
    weights: FloatArray | None = None,
) -> Graph:
    """A graph on sorted ``ids``, from edges given as positions in them.

    Self-loops and edges of weight 0 are dropped. The weights of repeats in one direction add,
    and then the two directions merge by their maximum.
    """
    for ends in map(as_positions, (sources, targets)):
        if len(ends) and not 0 <= ends.min() <= ends.max() < len(ids):
            raise IndexError(f"an edge's end is no position among {len(ids)} nodes")
    return Graph(ids, *_merger(ids, sources, targets, weights).arrays(), trusted=True)


def _merger(
    ids: IdArray,
    sources: NDArray[Any],
    targets: NDArray[Any],
    weights: FloatArray | None,
    directed: bool = False,
) -> Merger:
    if len(sources) != len(targets) or (weights is not None and len(weights) != len(sources)):
        raise InputError("Give as many targets and weights as sources.")
    parts = [slice(first, first + BATCH_EDGES) for first in range(0, len(sources) + 1, BATCH_EDGES)]
    batches = [
        Batch(sources[p], targets[p], None if weights is None else weights[p]) for p in parts
    ]
    return Merger(len(ids), batches, directed=directed)


def numbered_ids(values: IdArray) -> tuple[IdArray, NodeArray]:
    """The sorted distinct ids, and each value's position among them."""
    if values.dtype != object:
        return numbered(values)
    codes: dict[Hashable, int] = {}
    try:
        coded = np.array([codes.setdefault(item, len(codes)) for item in values.tolist()], np.int32)
    except TypeError as error:
        raise InputError(f"A node's id must be hashable, like a number or text: {error}.") from None
    if any(key is None or key != key for key in codes):
        raise InputError("A node's id is missing (None or NaN). Complete or drop those edges.")
    ids, positions = sorted_ids(as_ids(codes))
    return ids, positions[coded]
