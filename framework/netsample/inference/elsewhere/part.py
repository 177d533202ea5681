"""A graph that is only a part of a network, and how that part was chosen."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal, cast

import numpy as np

from netsample.data.arrays import BoolArray, IdArray, IntArray, NodeArray
from netsample.data.graph import Graph, Network
from netsample.data.rows import Rows
from netsample.errors import InputError
from netsample.runtime.journal import note

Kind = Literal["edges", "nodes", "crawl"]
LEAST_CHANCE, UNLIKELY = 1e-5, 5
"""A count that is ``UNLIKELY`` standard errors from what is due contradicts the user."""


@dataclass(frozen=True)
class Method:
    """What ``--sampled`` says."""

    kind: Kind
    chance: float = 1

    @classmethod
    def of(cls, text: str) -> "Method":
        if text.strip() == "crawl":
            return cls("crawl")
        if found := re.fullmatch(r"\s*(edges|nodes) ?= ?(\d+\.?\d*|\.\d+) ?(%?)\s*", text):
            chance = float(found[2]) / (100 if found[3] else 1)
            if LEAST_CHANCE <= chance < 1:
                return cls(cast(Kind, found[1]), chance)
        raise InputError(
            f"--sampled {text!r} does not say how the sample was made. Give crawl, or the share "
            "that was kept, from 0.001% to under 100%, as in edges=10% or nodes=20%."
        )

    def __str__(self) -> str:
        if self.kind == "crawl":
            return "a crawl"
        return f"{100 * self.chance:g}% of the {self.kind}"


class Part(Network):
    """It offers no access beyond the lists that it holds, and its size is the ``population``."""

    resident = True

    def __init__(
        self, graph: Graph, method: Method, population: int | None, as_read: Graph
    ) -> None:
        """``as_read`` is the graph before a table of nodes could add to it."""
        self.graph, self.method, self._population = graph, method, population
        self.attributes, self.given, self.origin = graph.attributes, graph.given, graph.origin
        self.queried: NodeArray = np.arange(graph.node_count, dtype=np.int32)
        """The nodes whose lists it holds."""
        if method.kind == "crawl":
            self.queried = graph.find(as_read.ids[_first_column(as_read)])
        elif method.kind == "edges":
            _refuse_repeats(as_read)
        self._check_size()

    @property
    def node_count(self) -> int | None:
        return self._population

    @property
    def name(self) -> str:
        """For a sentence."""
        return self.origin.name if self.origin.location else "the sample"

    @property
    def rows(self) -> Rows:
        return self.graph.rows

    def fetch(self, nodes: NodeArray) -> None:
        pass

    def node(self, node_id: Hashable) -> int:
        return self.graph.node(node_id)

    def ids_of(self, nodes: NodeArray) -> IdArray:
        return self.graph.ids_of(nodes)

    def directed_degrees_of(self, nodes: NodeArray) -> IntArray:
        return self.graph.directed_degrees_of(nodes)

    def _check_size(self) -> None:
        shown, population = self.graph.node_count, self._population
        if not self.graph.edge_count:
            raise InputError("The sample has no edges, so it tells nothing. Take a larger one.")
        if population is None:
            return
        due = population * self.method.chance
        if shown > population:
            raise InputError(
                f"--population is {population:,}, but the sample alone has {shown:,} nodes. Give "
                "the number in the whole network."
            )
        most = due * (population - 1) / (1 if self.directed else 2)
        if self.method.kind == "edges" and self.graph.edge_count > most + UNLIKELY * np.sqrt(most):
            raise InputError(
                f"{population:,} nodes have too few pairs for the sample to be {self.method}. "
                "Correct --sampled or --population."
            )
        if self.method.kind == "nodes" and shown > due + UNLIKELY * np.sqrt(due):
            raise InputError(
                f"The sample has {shown:,} nodes, but {self.method} would be about {due:,.0f}. "
                "Correct --sampled or --population, and leave out --keep-isolated."
            )


def _first_column(graph: Graph) -> BoolArray:
    if graph.directed:
        return np.asarray(graph.directed_degrees[:, 1] > 0)
    listing = graph.listing
    if listing is None or listing.both_ways < graph.subgraph(listing.first_column).edge_count / 2:
        raise InputError(
            "This source does not show which nodes were queried, as they do not list each other. "
            "Give the crawl's own rows, with each queried node first and its whole list. If the "
            "lists are of out-links, add --directed."
        )
    return listing.first_column


def _refuse_repeats(graph: Graph) -> None:
    if (listing := graph.listing) is None:
        note(
            "This source no longer shows whether rows repeated a pair. If they were events, such "
            "as calls, the estimates are too high."
        )
        return
    if listing.repeats:
        raise InputError(
            f"{listing.repeats:,} rows repeat a pair. If rows are events, such as calls, a "
            "frequent pair was kept more often than a rare one, by an unknown amount. Sample the "
            "distinct pairs, or the nodes. If that was done, drop the repeats."
        )
    if listing.both_ways and listing.one_way and not graph.directed:
        raise InputError(
            f"{listing.both_ways:,} pairs are given in both directions, so they had two chances to "
            "be kept. If each row was kept by itself, add --directed. If not, list each pair once."
        )


def note_if_crawled(graph: Graph) -> None:
    """In a crawl, few nodes come first in a row, and those list each other both ways."""
    if (listing := graph.listing) is None or listing.both_ways < 10:
        return
    if (first := listing.first_column).mean() > 0.8:
        return
    if listing.both_ways >= 0.95 * graph.subgraph(first).edge_count:
        note(
            f"This looks like a crawl: only {first.sum():,} of its {len(first):,} nodes have lists "
            "of their own. If it is, the answer describes the file and not the network. Add "
            "--sampled crawl."
        )
