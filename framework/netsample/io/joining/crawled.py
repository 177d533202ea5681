"""A table of nodes on a crawl, where it can only be joined to the nodes that were seen."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.data.graph import Network
from netsample.errors import InputError
from netsample.io.joining.columns import joined_columns
from netsample.io.joining.keys import Nodes
from netsample.io.joining.match import LABEL, Match, match
from netsample.io.joining.options import JoinOptions
from netsample.io.joining.table import NodeTable
from netsample.runtime.journal import note


class CrawledTable:
    """Joins the table again whenever more nodes are known. That costs no query."""

    def __init__(self, table: NodeTable, options: JoinOptions) -> None:
        self.table, self._options = table, options
        maybe_header = [] if table.headed else table.first_row_as_names
        self.names = [*table.names, *maybe_header, *([] if len(table.names) > 1 else [LABEL])]
        self._found: Match | None = None
        self._columns: dict[str, NDArray[Any]] = {}
        self._count = -1

    def columns(self, network: Network) -> dict[str, NDArray[Any]]:
        if self._count != len(network.rows.starts):
            self._found, self._count = None, len(network.rows.starts)
            self._columns = dict.fromkeys(self.names, np.full(self._count, None))
            with suppress(InputError):  # more nodes may yet settle it, and ``review`` will tell
                self._join(network)
        return self._columns

    def review(self, network: Network) -> None:
        self.columns(network)
        note((self._found or self._join(network)).summary(are_all=False))

    def _join(self, network: Network) -> Match:
        ids = network.ids_of(np.arange(self._count, dtype=np.int32))
        found = match(self.table, Nodes(ids, are_all=False), self._options)
        found.require_some()
        found.require_values()
        self._columns = joined_columns(found, found.nodes, self._count)
        self._found, self.names = found, found.others
        return found
