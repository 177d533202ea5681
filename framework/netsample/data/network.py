"""What a source opens: anything whose neighbour lists can be read."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, get_args

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from netsample.data.arrays import BoolArray, FloatArray, IdArray, IntArray, NodeArray
from netsample.data.rows import Rows

if TYPE_CHECKING:
    from netsample.data.edge_list import GivenEdges
    from netsample.data.graph import Graph

Access = Literal["nodes", "edges", "degrees", "counts", "whole"]
"""What is on offer beyond neighbour lists: uniform nodes, uniform edges, the degree of each
listed neighbour, the followers and following that its profile counts, or the full graph."""

FULL_ACCESS: frozenset[Access] = frozenset(get_args(Access))

FIRST_EDGES = 5

DIRECTED_DEGREES = "in-degree", "out-degree", "mutual"
"""How many distinct neighbours lead to a node, how many it leads to, and how many do both."""


class Hubs(NamedTuple):
    """Nodes whose neighbour lists are too long to read, but whose degrees are known."""

    nodes: NodeArray
    degrees: IntArray
    links: FloatArray
    """For each hub, about how many of its neighbours have readable lists."""


class WebCrawl(Protocol):
    """What a web API adds to a ``Network``: profiles, and requests that run in the background."""

    overlaps: bool
    """Whether look-ups may run ahead of the queries, through ``fetch_any``."""

    def fetch_any(self, nodes: NodeArray) -> BoolArray:
        """Start to fetch all these nodes, wait for at least one, and return which are ready."""

    def ruled_out(self, nodes: NodeArray) -> BoolArray:
        """Which of these listed nodes are known, from their profiles, to be unreadable."""

    def free_among(self, nodes: NodeArray) -> int:
        """How many of these nodes cost no query, as they were known to be unreadable already."""

    def hubs_next_to(self, nodes: NodeArray) -> Hubs | None:
        """The neighbours of these nodes whose lists are too long to read, or ``None``."""

    def without_lists(self) -> Network | None:
        """A view with only nodes and their attributes, if that is cheaper to draw from."""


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


class Network(NodeSet):
    """Anything whose neighbour lists can be read: a ``Graph``, a ``Store`` or a ``Remote``.

    ``load`` returns one, and ``run``, ``estimate`` and ``shrink`` take it in place of a path. To
    get its arrays, call ``whole()``, which works if ``"whole" in network.offers``.

    The other members are for authors of sources, who usually subclass ``Remote``. They name nodes
    by *handles*: small integers that ``node`` gives for an id, and ``ids_of`` turns back. A sampler
    uses a ``Probe`` instead, which counts its queries.
    """

    offers: frozenset[Access] = frozenset()
    """The kinds of ``Access`` that it offers beyond neighbour lists."""
    resident: bool = False
    """Whether ``rows`` holds every list already, so that kernels may run ahead of ``fetch``."""
    at_hand: bool = False
    """Whether look-ups cost so little that some may be made, uncharged, to choose a start."""
    rationed: bool = False
    """Whether its requests may run out. An ``ExhaustedError`` then lowers the run's budget."""
    out_links_only: bool = False
    """Whether lists show only outgoing links. A walk on those gives no unbiased estimate."""
    start_ids: Sequence[Hashable] = ()
    """Where a crawl begins when the user names no start."""
    given: GivenEdges | None = None
    """The user's own edges, if they have directions or attributes, which the lists do not hold."""

    @property
    def directed(self) -> bool:
        """Whether the edges have directions. The lists hold every neighbour either way."""
        return self.given is not None and self.given.directed

    @property
    def web(self) -> WebCrawl | None:
        """What only the crawl of a web API can do, or ``None`` for any other network."""
        return None

    @property
    @abstractmethod
    def rows(self) -> Rows:
        """The lists fetched so far, with a row for every handle given out."""

    @abstractmethod
    def fetch(self, nodes: NodeArray) -> None:
        """Make these nodes' lists ready in ``rows``."""

    @abstractmethod
    def node(self, node_id: Hashable) -> int:
        """The handle for an id that the user typed, or an ``InputError`` that names it."""

    def expect(self, queries: int) -> None:
        """Prepare for about this many queries."""
        return

    def degrees_of(self, nodes: NodeArray) -> IntArray:
        """The degrees of nodes that were fetched or, where ``degrees`` is offered, listed."""
        return self.rows.degrees(nodes)

    def directed_degrees_of(self, nodes: NodeArray) -> IntArray:
        """A row for each node: its in-degree, out-degree and mutual count, if ``directed``."""
        raise NotImplementedError

    def counts_of(self, nodes: NodeArray) -> IntArray:
        """A row for each listed node: its followers and following, or zeros if it is unreadable.

        Needed to offer ``counts``. Without directions, every edge is a follow both ways.
        """
        return np.repeat(self.degrees_of(nodes)[:, None], 2, axis=1)

    def widened(self) -> Network:
        """The same network with all the access that it can offer, whatever that costs."""
        return self

    def random_nodes(self, count: int, rng: Generator) -> NodeArray:
        """Uniform nodes, with replacement. Needed to offer ``nodes``."""
        raise NotImplementedError

    def random_edges(self, count: int, rng: Generator) -> NodeArray:
        """Uniform edges, a row each, either way round. Needed to offer ``edges``."""
        raise NotImplementedError

    def reading(self, budget: int | None) -> AbstractContextManager[None]:
        """A context for a sampler's work, in which to show progress or hold connections."""
        return nullcontext()

    def estimating(self) -> AbstractContextManager[None]:
        """A context for sampling for estimates. A source whose lists would bias them may raise."""
        return nullcontext()

    def unreadable(self, queried: NodeArray) -> NodeArray:
        """The queried nodes whose lists were partial, hidden or missing. Their rows are empty."""
        return queried[:0]

    def review(self, queried: NodeArray) -> dict[str, int]:
        """Count the look-ups by how they ended, and note what they mean for the result."""
        return {}

    def whole(self) -> Graph:
        """The full graph, whose positions are this network's handles. Needed to offer ``whole``."""
        raise NotImplementedError
