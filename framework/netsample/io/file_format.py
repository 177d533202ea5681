from abc import abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from pydantic import field_validator

from netsample.data.graph import Graph
from netsample.data.merging import Keep
from netsample.errors import InputError
from netsample.interfaces.source import Source
from netsample.io.builder import GraphBuilder
from netsample.io.files import File, open_file


class EdgeSource(Source):
    """A source of edges that may have weights and directions."""

    weight: str = "auto"
    """The column or attribute that holds the weights, or none to ignore them."""
    mutual: bool = False
    """Keep only the edges that are given in both directions."""
    directed: bool | None = None
    """Whether edges have directions. Default: only if the format or the object says so."""
    edge_attributes: bool = False
    """Keep the edges' other columns or attributes. Commands that write edges ask for them."""

    holds: ClassVar[frozenset[str]] = frozenset()
    """What ``write`` keeps, out of ``weights``, ``isolated nodes``, ``attributes`` (of nodes),
    ``directions`` and ``edge attributes``. The last two are in ``graph.edge_list()``."""
    declares_directions: ClassVar[bool] = False
    """Whether a written file shows by itself that it is directed."""

    def write(self, graph: Graph, name: Path) -> Iterable[str | bytes]:
        """The contents of a file with this name, piece by piece. Ids are integers or text."""
        raise InputError(
            f"netsample only reads files like {name.name}. Write .csv, .graphml or .nsg."
        )

    @field_validator("weight", mode="before")
    @classmethod
    def _as_text(cls, value: Any) -> str:
        return "none" if value is None or str(value).lower() in ("none", "false") else str(value)


class MaybeTwoMode(EdgeSource):
    """A source whose two columns, or whose matrix's rows and columns, may be two kinds of node."""

    two_mode: bool | None = None
    """Whether the ends of an edge are two kinds of node, such as users and films."""


class FileFormat(EdgeSource):
    """The base of a text format. A subclass writes ``read``, and may add ``write``.

    The base decompresses and decodes the file, reads standard input, and streams into a store.
    """

    encoding: str | None = None
    """The text's encoding, such as cp1252. Default: UTF-8, or what a byte-order mark says."""

    drop_negative: bool = False
    """Drop the edges whose weights are negative."""

    @abstractmethod
    def read(self, file: File, graph: GraphBuilder) -> None:
        """Add the file's nodes and edges to ``graph``. An ``InputError`` need not name the file."""

    def builder(self, keep: Keep = np.asarray) -> GraphBuilder:
        """An empty ``GraphBuilder`` with this format's options for weights and directions."""
        if self.drop_negative and self.weight == "none":
            raise InputError("--drop-negative needs the weights. Leave out --weight none.")
        return GraphBuilder(
            weights=self.weight != "none",
            mutual=self.mutual,
            directed=self.directed,
            drop_negative=self.drop_negative,
            keep=keep,
        )

    def open(self, location: Any) -> Graph:
        builder = self.builder()
        with open_file(location, self.encoding) as file:
            self.read(file, builder)
            return builder.graph()
