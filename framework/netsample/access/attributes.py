"""What is known of the nodes, apart from their edges."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.access.calls import answers, blamed
from netsample.access.remote import Remote
from netsample.access.table_rows import TableRows
from netsample.data.arrays import BoolArray, NodeArray
from netsample.data.attributes import attribute_array, is_gap
from netsample.data.graph import Network
from netsample.data.node_set import DIRECTED_DEGREES, NodeSet
from netsample.errors import InputError, unknown


@dataclass(frozen=True)
class Attributes:
    """A network's own node attributes, and those that the user gave. None costs a query."""

    network: NodeSet
    table: TableRows | None = None
    """Attributes from a table that the network cannot hold."""
    functions: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)
    """Attributes that are functions of a node's id. Each is called once for a node."""
    columns: Sequence[str] = ()
    """The network's attributes that are from the user's table, or are a survey's answers."""
    _answers: dict[str, dict[int, Any]] = field(default_factory=dict, repr=False)
    _meanings: dict[str, tuple[NDArray[Any], NDArray[Any]]] = field(
        default_factory=dict, repr=False
    )

    @property
    def names(self) -> list[str]:
        """The attributes' names, as ``values`` takes them."""
        return list(map(self.name_for, self._given_names))

    @property
    def asked_about(self) -> list[str]:
        """The attributes that the user gave for this run. Each gets estimated by default."""
        return list(map(self.name_for, [*self.functions, *self._tabled, *self.columns]))

    def name_for(self, given: str) -> str:
        """An attribute's name, with a suffix if it clashes with a built-in one like in-degree."""
        return f"{given}_attribute" if self.counts_arcs(given) else given

    @property
    def renamed(self) -> dict[str, str]:
        """The attributes that need such a suffix, by the user's name."""
        taken = [name for name in DIRECTED_DEGREES if self.counts_arcs(name)]
        return {name: self.name_for(name) for name in taken if name in self._given_names}

    @property
    def _given_names(self) -> list[str]:
        profile = self.network.profile_fields if isinstance(self.network, Remote) else ()
        remote = (name for name in profile if name not in DIRECTED_DEGREES)
        return [*self.functions, *self._tabled, *self.network.attributes, *remote]

    @property
    def _tabled(self) -> list[str]:
        return self.table.names if self.table else []

    def counts_arcs(self, name: str) -> bool:
        """Whether the name is that of a count of each node's arcs, such as ``in-degree``."""
        network = self.network
        return name in DIRECTED_DEGREES and isinstance(network, Network) and network.directed

    def _given_name(self, name: str) -> str:
        return next((given for given, new in self.renamed.items() if new == name), name)

    def is_free(self, name: str) -> bool:
        """Whether the attribute is known, at no cost, of nodes that were listed and not read."""
        name = self._yes_or_no(name)[0]
        if not self.counts_arcs(name):
            if (given := self._given_name(name)) in self.functions:
                return False
            if given in self._tabled or given in self.network.attributes:
                return True
        if isinstance(self.network, Remote):
            return name in self.network.listed_fields
        return name in ("in-degree", "out-degree")  # where a list shows degrees, it shows these

    def values(self, name: str, nodes: NodeArray) -> NDArray[Any]:
        """These nodes' values of an attribute, as estimates take them. Gaps are ``None`` or NaN.

        Text such as 1.50 is a number, or else is text that ``astype(float)`` takes. Where nodes
        have several values, each has a set, and ``genre=drama`` says which have that one.

        A directed network also has ``in-degree``, ``out-degree`` and ``mutual``, which are not
        among the ``names``.
        """
        name, wanted = self._yes_or_no(name)
        column = self.column(name)
        values = self._as_given(name, nodes) if column is None else column[nodes]
        if wanted is None:
            return values
        have = (None if is_gap(each) else _has(each, wanted) for each in values.tolist())
        return np.fromiter(have, object, len(values))

    def column(self, name: str) -> NDArray[Any] | None:
        """``values`` for every node that is known, by handle, if they are at hand."""
        column = None if self.counts_arcs(name) else self._stored(self._given_name(name))
        if column is None or column.dtype != object:
            return column
        if name not in self._meanings or self._meanings[name][0] is not column:
            from netsample.data.values import meant  # which imports polars

            self._meanings[name] = column, meant(column)
        return self._meanings[name][1]

    def _yes_or_no(self, name: str) -> tuple[str, str | None]:
        """The attribute and the value in a name such as ``genre=drama``."""
        attribute, equals, value = name.partition("=")
        is_pair = equals and name not in self.names and attribute in self.names
        return (attribute, value) if is_pair else (name, None)

    def _stored(self, given: str) -> NDArray[Any] | None:
        if given in self.functions:
            return None
        if self.table and given in self._tabled and isinstance(self.network, Network):
            return self.table.columns(self.network).get(given)
        return self.network.attributes.get(given)

    def _as_given(self, name: str, nodes: NodeArray) -> NDArray[Any]:
        network = self.network
        if isinstance(network, Network) and self.counts_arcs(name):
            if isinstance(network, Remote):
                return network.values_of(name, nodes).astype(float)
            return network.directed_degrees_of(nodes)[:, DIRECTED_DEGREES.index(name)]
        if (name := self._given_name(name)) in self.functions:
            return self._called(name, nodes)
        if (column := self._stored(name)) is not None:
            return column[nodes]
        if name in self.names and isinstance(network, Remote):
            return network.values_of(name, nodes)
        if name in DIRECTED_DEGREES:
            remedy = (
                "Give the Oracle followers=" if isinstance(network, Remote) else "Add --directed"
            )
            raise InputError(f"The graph has no directions, and so no {name!r}. {remedy}.")
        if not self.names:
            raise InputError("The nodes have no attributes. Give a table with --attributes.")
        raise unknown("attribute", name, self.names)

    def of(self, nodes: NodeArray, *, only_free: bool = False) -> dict[str, NDArray[Any]]:
        """These nodes' values of every attribute, or every free one, as the user gave them."""
        if self.table and isinstance(self.network, Network):
            self.table.columns(self.network)  # which settles its names
        pairs = zip(self._given_names, self.names, strict=True)
        wanted = [(given, name) for given, name in pairs if not only_free or self.is_free(name)]
        return {given: self._as_given(name, nodes) for given, name in wanted}

    def at_hand(
        self, nodes: NodeArray, queried: BoolArray | None = None
    ) -> dict[str, NDArray[Any]]:
        """The free attributes of these nodes, and the user's functions of those ``queried``."""
        asked = np.ones(len(nodes), bool) if queried is None else queried
        called = {
            name: attribute_array(len(nodes), asked, self._called(name, nodes[asked]).tolist())
            for name in self.functions
        }
        return called | self.of(nodes, only_free=True)

    def _called(self, name: str, nodes: NodeArray) -> NDArray[Any]:
        known, asked = self._answers.setdefault(name, {}), nodes.tolist()
        new = [node for node in dict.fromkeys(asked) if node not in known]
        ask = blamed(
            name,
            lambda node_id: _plain(self.functions[name](node_id)),
            "Return None where a node has no value.",
        )
        ids = self.network.ids_of(np.array(new, np.int32)).tolist()
        threads = self.network.concurrency if isinstance(self.network, Remote) else 1
        known.update(zip(new, answers(ask, ids, threads), strict=True))
        return np.fromiter(map(known.get, asked), object, len(asked))


def _has(value: object, wanted: str) -> bool:
    if isinstance(value, frozenset):
        return wanted in value
    return wanted in (str(value), str(value).removesuffix(".0"))


def _plain(value: object) -> object:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, Collection) and not isinstance(value, str):
        raise TypeError(f"expected one number, text or truth value, not a {type(value).__name__}")
    return None if is_gap(value) else value
