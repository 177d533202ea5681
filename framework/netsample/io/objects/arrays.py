"""Edges in a numpy array, a list or a mapping."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from netsample.data.building import graph_from_edges, numbered_ids
from netsample.data.graph import Graph
from netsample.data.ids import as_ids
from netsample.errors import InputError
from netsample.io.objects.frames import ROWS_WANTED, TableInMemory, are_edge_rows, sample_height
from netsample.io.objects.library import Library
from netsample.runtime.journal import note


class EdgeArray(TableInMemory):
    """Rows of (source, target) or (source, target, weight), a row of sources above a row of
    targets, a matrix, or a mapping from each node to its neighbours, or to their weights."""

    def open(self, location: Any) -> Graph:
        if isinstance(location, Mapping):
            return self._from_mapping(location)
        if isinstance(location, np.ndarray) and location.ndim == 2:
            return self._from_array(np.asarray(location))
        try:
            rows = list(location)
            columns = list(zip(*rows, strict=True))
        except (TypeError, ValueError):
            raise InputError(ROWS_WANTED) from None
        if rows and (len(columns) not in (2, 3) or isinstance(rows[0], str | bytes | Mapping)):
            raise InputError(ROWS_WANTED)
        if len(columns) == 3 and isinstance(columns[2][0], Mapping):  # networkx's edges(data=True)
            return self._graph_of_records(rows)
        return self._read([], rows[: sample_height(3)], columns.__getitem__, ordered=True)

    def _from_array(self, array: Any) -> Graph:
        if self.matrix or self._is_square(array):
            return self._matrix(array)
        if not (self.source or self.target) and _is_edge_index(array, self.weight):
            note("Read the array's two rows as sources and targets. For a row each, add source=1.")
            array = array.T
        sample = array[: sample_height(array.shape[1])].tolist()
        return self._read([], sample, lambda at: array[:, at], ordered=are_edge_rows(sample))

    def _graph_of_records(self, rows: list[Any], nodes: Iterable[Any] = ()) -> Graph:
        if self.two_mode or self.drop_negative:
            raise InputError(f"two_mode and drop_negative need plain rows. {ROWS_WANTED}")
        options = self.model_dump(include={"weight", "edge_attributes"}) | self._options()
        return _Records(**options).open(rows, nodes)

    def _from_mapping(self, lists: Mapping[Any, Any]) -> Graph:
        if {"source", "target"} <= lists.keys():
            raise InputError("For columns of edges, give a data frame and not a mapping.")
        if any(
            isinstance(others, str) or not hasattr(others, "__iter__") for others in lists.values()
        ):
            raise InputError("A mapping must give each node a list of its neighbours.")
        if all(isinstance(others, Mapping) for others in lists.values()):
            rows = [
                (node, other, value if isinstance(value, Mapping) else {"weight": value})
                for node, others in lists.items()
                for other, value in others.items()
            ]
            return self._graph_of_records(rows, lists)
        pairs = [(node, other) for node, others in lists.items() for other in others]
        if self.two_mode:
            return self.open(pairs)
        ends = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        return graph_from_edges(*ends, nodes=lists, **self._options())


class _Records(Library):
    """Rows of (source, target, attributes), and any further ``nodes``."""

    def open(self, location: Any, nodes: Iterable[Any] = ()) -> Graph:
        listed = [end for row in location for end in row[:2]]
        ids, places = numbered_ids(as_ids([*listed, *nodes]))
        records = [row[2] for row in location]
        return self.from_records(ids.tolist(), [], places[: len(listed)], records, True)


def _is_edge_index(array: Any, weight: str) -> bool:
    """Whether an array has a column for each edge, as graph learning libraries keep them.

    With three columns it may also be two weighted edges. Those are meant if its columns repeat an
    edge or hold a self-loop, or if the last holds values that do not go with the other ids.
    """
    if len(array) != 2 or array.shape[1] < 3 or array.dtype.kind == "b":
        return False
    if array.shape[1] > 3:
        return True
    if array.dtype.kind not in "iu" or weight not in ("auto", "none"):
        return False
    ids = np.unique(array)
    simple = (array[0] != array[1]).all() and np.unique(array, axis=1).shape[1] == 3
    consecutive = ids[0] <= 1 and ids[-1] - ids[0] == len(ids) - 1
    return bool(
        not array[:, 2].all()
        or (simple and (consecutive or np.isin(array[:, 2], array[:, :2]).any()))
    )
