"""What all sources share whose nodes and edges are Python objects with attributes."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import chain
from typing import Any, ClassVar

import numpy as np

from netsample.data.arrays import IdArray
from netsample.data.building import graph_from_nodes
from netsample.data.edge_list import attribute_frame
from netsample.data.graph import Graph
from netsample.errors import InputError
from netsample.io.file_format import EdgeSource

Record = dict[Any, Any]
"""The attributes of one node or edge."""


class Library(EdgeSource):
    """A source whose nodes and edges are Python objects."""

    edge_attributes: bool = True
    """Keep the edges' other attributes."""

    usual_weights: ClassVar[tuple[str, ...]] = ("weight",)

    def from_records(
        self,
        ids: Sequence[Hashable],
        nodes: list[Record],
        ends: Any,
        edges: list[Record],
        directed: bool | None,
    ) -> Graph:
        """Like ``from_columns``, with a mapping of attributes for each node and each edge."""
        names = dict.fromkeys(chain.from_iterable(nodes))
        attributes = {str(name): [node.get(name) for node in nodes] for name in names}

        def column(name: Any) -> list[Any]:
            return [edge.get(name) for edge in edges]

        names = dict.fromkeys(chain.from_iterable(filter(None, edges)))
        return self.from_columns(ids, attributes, ends, list(names), column, directed)

    def from_columns(
        self,
        ids: Sequence[Hashable] | IdArray,
        attributes: Mapping[str, Sequence[Any]],
        ends: Any,
        names: Sequence[Any],
        column: Callable[[Any], Any],
        directed: bool | None,
    ) -> Graph:
        """A graph from edges given as pairs of positions in ``ids``.

        ``column`` gives the values of each edge attribute in ``names``. ``directed`` is what the
        object says of itself, if anything.
        """
        sources, targets = np.asarray(ends, np.int64).reshape(-1, 2).T
        weight = self._weight_name(names)
        weights = None if weight is None or self.weight == "none" else column(weight)
        if isinstance(weights, list):
            weights = [1 if each is None else each for each in weights]
        others = [name for name in names if name != weight] if self.edge_attributes else []
        frame = attribute_frame({str(name): column(name) for name in others})
        if self.directed and directed is False:  # an edge then stands for an arc each way
            sources, targets = np.append(sources, targets), np.append(targets, sources)
            weights = None if weights is None else [*weights, *weights]
            frame = None if frame is None else frame.vstack(frame)
        return graph_from_nodes(
            ids,
            sources,
            targets,
            weights,
            attributes,
            mutual=self.mutual and directed is not False,
            directed=self._keeps_directions(directed),
            edge_attributes=frame,
        )

    def _keeps_directions(self, declared: bool | None) -> bool:
        return bool(declared and not self.mutual if self.directed is None else self.directed)

    def _weight_name(self, names: Sequence[Any]) -> str | None:
        if self.weight in ("auto", "none"):
            return next((name for name in self.usual_weights if name in names), None)
        if self.weight not in names:
            raise InputError(f"No edge has the attribute {self.weight!r}. Name one that they do.")
        return self.weight
