"""What a source opens: nodes with ids, degrees and attributes, and how they were loaded."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from netsample.data.arrays import IdArray, IntArray, NodeArray

FIRST_EDGES = 5

DIRECTED_DEGREES = "in-degree", "out-degree", "mutual"
"""How many distinct neighbours lead to a node, how many it leads to, and how many do both."""


@dataclass(frozen=True)
class Origin:
    """How a network was loaded, for the recipe, and what was assumed on the way."""

    location: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    files: frozenset[Path] = frozenset()
    """The files that it was read from, which no output may replace."""
    first_edges: tuple[tuple[Any, ...], ...] = ()
    """A file's first edges as they were read: two ids, and a weight if there is one."""
    doubts: tuple[str, ...] = ()
    """The notes that its source made with ``distrust``. They make every result on it unreliable."""
    left_out: str = ""
    """A sentence on the ids in a table of nodes that are no nodes of this network, if any."""

    @property
    def name(self) -> str:
        """For a sentence: a file's name without its folder, or else a source without options."""
        if any(file.name == Path(self.location or "").name for file in self.files):
            return Path(self.location or "").name
        source = re.sub(r":\w+=.*", "", self.location or "")
        return f"the {source} graph" if source.isalpha() else source or "the network"


class NodeSet(ABC):
    """Nodes with ids, degrees and attributes: those of a network, or of a recorded sample.

    Nodes are *handles*: small integers that mean nothing outside this object.
    """

    origin: Origin = Origin()
    """How it was loaded: its ``location``, its ``options``, and ``notes`` on what was assumed."""
    attributes: Mapping[str, NDArray[Any]] = {}
    """The node attributes by name. Each is an array that handles index."""

    @abstractmethod
    def ids_of(self, nodes: NodeArray) -> IdArray:
        """The user's ids for these handles."""

    @abstractmethod
    def degrees_of(self, nodes: NodeArray) -> IntArray:
        """The degrees of nodes that were read."""

    @property
    def node_count(self) -> int | None:
        """The number of nodes, or ``None`` if it is unknown."""
        return None

    @property
    def edge_count(self) -> int | None:
        """The number of edges, or ``None`` if it is unknown."""
        return None
