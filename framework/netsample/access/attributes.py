"""What is known of the nodes, apart from their edges."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.access.calls import answers, blamed
from netsample.access.remote import Remote
from netsample.access.table_rows import TableRows
from netsample.data.arrays import NodeArray
from netsample.data.attributes import is_gap
from netsample.data.network import DIRECTED_DEGREES, Network, NodeSet
from netsample.errors import InputError, unknown


@dataclass(frozen=True)
class Attributes:
    """A network's own node attributes, and those that the user gave. None costs a query."""

    network: NodeSet
    table: TableRows = field(default_factory=lambda: TableRows([], {}))
    """Attributes from a table that the network cannot hold."""
    functions: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)
    """Attributes that are functions of a node's id. Each is called once for a node."""
    columns: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    """The columns of the user's table. Like ``functions``, each gets estimated by default."""
    _answers: dict[str, dict[int, Any]] = field(default_factory=dict, repr=False)

    @property
    def names(self) -> list[str]:
        """What to call each attribute when asking for its values."""
        return list(map(self.name_for, self._given_names))

    def name_for(self, given: str) -> str:
        """An attribute's name, with a suffix if it clashes with a built-in one like in-degree."""
        return f"{given}_attribute" if self._counts_arcs(given) else given

    @property
    def renamed(self) -> dict[str, str]:
        """The attributes that need such a suffix, by the user's name."""
        taken = [name for name in DIRECTED_DEGREES if self._counts_arcs(name)]
        return {name: self.name_for(name) for name in taken if name in self._given_names}

    @property
    def _given_names(self) -> list[str]:
        profile = self.network.profile_fields if isinstance(self.network, Remote) else ()
        remote = (name for name in profile if name not in DIRECTED_DEGREES)
        return [*self.functions, *self.table.columns, *self.network.attributes, *remote]

    def _counts_arcs(self, name: str) -> bool:
        network = self.network
        return name in DIRECTED_DEGREES and isinstance(network, Network) and network.directed

    def _given_name(self, name: str) -> str:
        return next((given for given, new in self.renamed.items() if new == name), name)

    def is_free(self, name: str) -> bool:
        """Whether the attribute is known, at no cost, of nodes that were listed and not read."""
        if not self._counts_arcs(name):
            if (given := self._given_name(name)) in self.functions:
                return False
            if given in self.table.columns or given in self.network.attributes:
                return True
        if isinstance(self.network, Remote):
            return name in self.network.listed_fields
        return name in ("in-degree", "out-degree")  # where a list shows degrees, it shows these

    def values(self, name: str, nodes: NodeArray) -> NDArray[Any]:
        """These nodes' values of an attribute. Gaps are ``None`` or NaN.

        A directed network also has ``in-degree``, ``out-degree`` and ``mutual``, which are not
        among the ``names``.
        """
        network = self.network
        if isinstance(network, Network) and self._counts_arcs(name):
            if isinstance(network, Remote):
                return network.values_of(name, nodes).astype(float)
            return network.directed_degrees_of(nodes)[:, DIRECTED_DEGREES.index(name)]
        if (name := self._given_name(name)) in self.functions:
            return self._called(name, nodes)
        if name in self.table.columns:
            return self.table.columns[name][self.table.of_nodes(network, nodes)]
        if name in network.attributes:
            return network.attributes[name][nodes]
        if name in self.names and isinstance(network, Remote):
            return network.values_of(name, nodes)
        if name in DIRECTED_DEGREES:
            remedy = (
                "Give the Oracle followers" if isinstance(network, Remote) else "Add --directed"
            )
            raise InputError(f"The graph has no directions, and so no {name!r}. {remedy}.")
        if not self.names:
            raise InputError("The nodes have no attributes. Give a table with --attributes.")
        raise unknown("attribute", name, self.names)

    def of(self, nodes: NodeArray, *, only_free: bool = False) -> dict[str, NDArray[Any]]:
        """These nodes' values of every attribute, or every free one, under the user's own names."""
        pairs = zip(self._given_names, self.names, strict=True)
        wanted = [(given, name) for given, name in pairs if not only_free or self.is_free(name)]
        return {given: self.values(name, nodes) for given, name in wanted}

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


def _plain(value: object) -> object:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, Collection) and not isinstance(value, str):
        raise TypeError(f"expected one number, text or truth value, not a {type(value).__name__}")
    return None if is_gap(value) else value
