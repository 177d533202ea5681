"""Collects the nodes and edges that a file format finds."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import polars as pl

from netsample.data.arrays import FloatArray, NodeArray
from netsample.data.attributes import attribute_array
from netsample.data.collecting import Collected, EdgeCollector
from netsample.data.graph import Graph
from netsample.data.ids import MAX_NODES
from netsample.data.merging import Keep
from netsample.data.node_set import FIRST_EDGES, Origin
from netsample.errors import InputError
from netsample.io import sides
from netsample.io.coding import Coder, Respell
from netsample.io.spellings import unicode_twins
from netsample.io.tables.readings import Offer, ambiguous
from netsample.io.text.fields import Fields
from netsample.runtime.journal import note

WEIGHT_WANTED = "a positive weight. Correct it, or ignore the weights with --weight none."
UNLISTED_NODES = 10_000_000
"""How many nodes a header may claim beyond the ends of the file's edges."""


class GraphBuilder:
    """Builds a graph from nodes and edges that come a block at a time.

    ``FileFormat.read`` receives one. Give ids to ``nodes``, which returns an integer code for each,
    and give those codes to ``edges`` and ``attribute``. The keywords are the user's reading
    options: with ``mutual``, for example, only edges given in both directions are kept.
    """

    def __init__(
        self,
        *,
        weights: bool = True,
        mutual: bool = False,
        directed: bool | None = None,
        drop_negative: bool = False,
        keep: Keep = np.asarray,
    ):
        self.wants_weights, self.mutual = weights, mutual
        self.drops_negative = drop_negative
        self.respell: Respell = unicode_twins
        """Called once, at the end, with all the ids as text. It may refuse or respell some."""
        self.side_names = "first", "second"
        """What the attribute ``side`` calls the two kinds of node, if there are two."""
        self._coder = Coder()
        self._edges = EdgeCollector(directed, mutual, keep)
        self._attributes: dict[str, tuple[NodeArray, Sequence[Any]]] = {}
        self._declared = 0
        self._first_edges: list[tuple[Any, ...]] = []

    def nodes(self, ids: Iterable[Any], *, second_side: bool = False) -> NodeArray:
        """Add nodes by their ids, and return their codes.

        ``ids`` is a block's column, or a list, array or polars series of texts or integers. In a
        two-mode graph, an id on the ``second_side`` is another node than that id on the first.
        """
        fields = Fields.of(ids)
        fields.require(fields.filled, "a node's id. Complete or remove that row.")
        return self._coder.codes(fields, second_side=second_side)

    @staticmethod
    def are_ids(labels: Sequence[Fields]) -> bool:
        """Whether labels could be ids: none is empty, and no two are alike."""
        texts = pl.concat([part.text for part in labels])
        return bool((texts != "").all()) and texts.n_unique() == len(texts)

    @staticmethod
    def places(wanted: Fields, known: Fields) -> NodeArray:
        """Where each text stands among the ``known`` ones, or -1."""
        coder = Coder()
        listed, sought = coder.codes(known), coder.codes(wanted)
        places = np.full(coder.span, -1, np.int32)
        places[listed] = np.arange(len(listed))
        return places[sought]

    def labelled(self, keys: Fields, labels: Fields) -> tuple[NodeArray, bool]:
        """Add nodes, and return their codes and whether their ids are the labels or the keys.

        The labels are used if every node has one of its own.
        """
        keys.require(self.places(keys, keys) == np.arange(len(keys.values)), "an id of its own.")
        if usable := len(keys.values) > 0 and self.are_ids([labels]):
            note("Took the nodes' labels as their ids.")
        return self.nodes(labels if usable else keys), usable

    def listed(self, ends: Fields, keys: Fields) -> NodeArray:
        """The position of each edge's end among the nodes' keys. An unknown end is an error."""
        places = self.places(ends, keys)
        ends.require(places >= 0, "a listed node.")
        return places

    def declare(self, count: int) -> None:
        """Add the nodes 1 to ``count``, whose codes are those numbers, before any ``nodes``."""
        if count > MAX_NODES:
            raise InputError(f"it claims {count:,} nodes, and the limit is {MAX_NODES:,}.")
        self._declared, self._coder.direct = count, count + 1

    @staticmethod
    def check_claim(nodes: int, edges: int) -> None:
        """Refuse a header that claims far more nodes than edges, as they would fill memory."""
        if nodes > 2 * edges + UNLISTED_NODES:
            raise InputError(f"it claims {nodes:,} nodes for {edges:,} edges. Correct that count.")

    def numbers(self, fields: Fields, count: int) -> NodeArray:
        """Read node numbers, which must lie from 1 to ``count``."""
        values = fields.integers()
        fields.require((values >= 1) & (values <= count), f"a node number from 1 to {count:,}.")
        return values.astype(np.int32)

    def weights(self, fields: Fields, point: str = ".") -> FloatArray | None:
        """Read weights, unless the user asked for none. A zero stands for no edge."""
        if not self.wants_weights:
            return None
        values = fields.numbers(point)
        fields.require(np.isfinite(values), WEIGHT_WANTED)
        return without_negative(
            values, self.drops_negative, lambda row: f"line {fields.lines[row]}"
        )

    def edges(
        self,
        sources: NodeArray,
        targets: NodeArray,
        weights: FloatArray | None = None,
        attributes: pl.DataFrame | None = None,
        *,
        directed: bool | None = None,
    ) -> None:
        """Add edges, with their other ``attributes`` in every call or in none.

        ``directed`` is what the format declares, if anything. Undirected edges count as mutual.
        """
        if room := FIRST_EDGES - len(self._first_edges):
            columns = (
                part[:room].tolist() for part in (sources, targets, weights) if part is not None
            )
            self._first_edges += zip(*columns, strict=True)
        self._edges.add(sources, targets, weights, attributes, directed=directed)

    def declare_directed(self) -> None:
        """Say that the edges have directions, if that shows only once they have been added."""
        self._edges.declare_directed()

    def attribute(self, name: str, nodes: NodeArray, values: Sequence[Any]) -> None:
        """Give some nodes a value each. The others get ``None``."""
        self._attributes[name] = nodes, values

    def finish(self) -> Collected:
        """Number the nodes, and return all that was added, to make a graph or a store from."""
        self.check_claim(self._declared, self._edges.count)
        self._coder.mark(np.arange(1, self._declared + 1))
        ids, positions, second = self._coder.finish(self.respell)
        if not len(ids):
            raise InputError("it holds no nodes.")
        attributes = {
            name: attribute_array(len(ids), positions[nodes], values)
            for name, (nodes, values) in self._attributes.items()
        }
        if second.any():
            attributes[sides.ATTRIBUTE] = np.array(self.side_names, object)[second.astype(int)]
        return self._edges.finish(ids, positions, attributes)

    def graph(self) -> Graph:
        """Finish, and return the graph of all that was added."""
        collected = self.finish()
        graph, positions = collected.graph(), collected.positions
        first = (
            (*graph.ids[positions[[u, v]]].tolist(), *rest) for u, v, *rest in self._first_edges
        )
        graph.origin = Origin(first_edges=tuple(first))
        return graph


def without_negative(
    weights: FloatArray, dropping: bool, place: Callable[[int], str]
) -> FloatArray:
    """Refuse negative weights or, if ``dropping``, set them to 0, which stands for no edge."""
    if not (negative := weights < 0).any():
        return weights
    if not dropping:
        row = int(negative.argmax())
        raise ambiguous(
            f"{place(row)} has the negative weight {weights[row]:g}",
            Offer("only the positive edges", "--drop-negative"),
            Offer("all edges alike, without weights", "--weight none"),
        )
    note("Took negative weights as 0.")
    return weights.clip(0)
