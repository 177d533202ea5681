"""Exactly uniform nodes from a table that is never scanned, by rejection sampling.

Each method gives every node exactly one *place*, such as its id or its first row. It tries random
places, and keeps those that belong to a node.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any

import numpy as np
import sqlalchemy as sa
from numpy.random import Generator

from netsample_plugins.sources.databases.columns import Column, SqlEdges, extremes
from netsample_plugins.sources.databases.indexes import PARTS, regclass

Address = tuple[Any, ...]

BATCH = 5000
"""How many places one query tries."""
PILOT_HITS = 10
"""A method is used if it finds this many nodes within its ``patience``."""
PAGE_HEADER, SMALLEST_ROW = 24, 28
"""Bytes in PostgreSQL's pages, which bound the rows that one can hold."""

_PARTITIONS = sa.text(f"""
    {PARTS}
    SELECT part, pg_relation_size(part), CAST(current_setting('block_size') AS int)
    FROM parts ORDER BY part
""")


class RejectionDraws(ABC):
    """Uniform nodes, by rejection."""

    patience: int
    """The most places to try before the method is found too slow."""

    def __init__(self, edges: SqlEdges) -> None:
        self._edges, self._hit_rate = edges, 1.0

    @abstractmethod
    def hits(self, connection: sa.Connection, places: int, rng: Generator) -> list[Hashable]:
        """The nodes at this many random places, in the order that they were tried."""

    def works(self, connection: sa.Connection) -> bool:
        """Measure the share of places that are hits, and tell whether it is enough."""
        rng, tried, found = np.random.default_rng(0), 0, 0
        while found < PILOT_HITS and tried < self.patience:
            places = min(max(tried, 100), BATCH)
            tried, found = tried + places, found + len(self.hits(connection, places, rng))
        self._hit_rate = found / tried
        return found >= PILOT_HITS

    def nodes(self, connection: sa.Connection, count: int, rng: Generator) -> list[Hashable]:
        """This many uniform nodes, with replacement."""
        found: list[Hashable] = []
        while len(found) < count:
            places = min(int((count - len(found) + 1) / self._hit_rate), BATCH)
            found += self.hits(connection, places, rng)
        return found[:count]


class KeyRange(RejectionDraws):
    """For integer ids that fill a fair part of their range: a node's place is its id."""

    patience = 500

    def works(self, connection: sa.Connection) -> bool:
        if self._edges.kind != "integers":
            return False
        ids = extremes(connection, self._edges.ends)
        self._range = int(min(ids)), int(max(ids))
        return super().works(connection)

    def hits(self, connection: sa.Connection, places: int, rng: Generator) -> list[Hashable]:
        tried = rng.integers(*self._range, size=places, endpoint=True).tolist()
        wanted: sa.BindParameter[Any] = sa.bindparam("ids", expanding=True)
        query = sa.union(*(sa.select(end).where(end.in_(wanted)) for end in self._edges.ends))
        present = set(connection.scalars(query, {"ids": tried}))
        return [node for node in tried if node in present]


class FirstRows(RejectionDraws):
    """For any ids: a node's place is its first row as a source or, if it has none, as a target."""

    patience = 200_000
    address: tuple[str, ...]
    """The system columns that tell rows apart, and put them in order."""

    @abstractmethod
    def random_addresses(self, count: int, rng: Generator) -> list[Address]:
        """Addresses among which every row's is equally likely. Some may hold no row."""

    def is_at(self, addresses: list[Address]) -> Column:
        """Whether the row ``tried`` is at one of these addresses."""
        wanted = [address[-1] for address in addresses]
        untyped = sa.bindparam(None, wanted, sa.types.NullType(), expanding=True)
        return self._address("tried")[-1].in_(untyped)

    def hits(self, connection: sa.Connection, places: int, rng: Generator) -> list[Hashable]:
        addresses = self.random_addresses(places, rng)
        tried = list(zip(rng.integers(2, size=places).tolist(), addresses, strict=True))
        owners = {}
        for side in 0, 1:
            wanted = self.is_at([address for end, address in tried if end == side])
            for node, *address in connection.execute(self._first_rows(side).where(wanted)):
                owners[side, tuple(address)] = node
        return [owners[place] for place in tried if place in owners]

    def _first_rows(self, side: int) -> sa.Select[*tuple[Any, ...]]:
        """The id and the address of each row that is its node's place."""
        edges = self._edges
        row, other = edges.table.alias("tried"), edges.table.alias("other")
        node, address = row.c[edges.ends[side].key], self._address("tried")

        def same_node(end: int) -> Column:
            return edges.same_id(other.c[edges.ends[end].key], end, node)

        earlier = sa.tuple_(*self._address("other")) < sa.tuple_(*address)
        query = sa.select(edges.id_in(node), *address).where(
            node.is_not(None), ~sa.exists().where(same_node(side), earlier)
        )
        return query.where(~sa.exists().where(same_node(0))) if side else query

    def _address(self, alias: str) -> list[Column]:
        return [sa.literal_column(f"{alias}.{name}") for name in self.address]


class SqliteRows(FirstRows):
    """A row's address is its ``rowid``."""

    address = ("_rowid_",)

    def works(self, connection: sa.Connection) -> bool:
        table = self._edges.table
        if self._edges.is_view or not table.kwargs.get("sqlite_with_rowid", True):
            return False
        rows = sa.table(table.name, sa.column("_rowid_"), schema=table.schema)
        self._first, self._last = extremes(connection, list(rows.columns))
        return super().works(connection)

    def random_addresses(self, count: int, rng: Generator) -> list[Address]:
        return list(zip(rng.integers(self._first, self._last, count, endpoint=True).tolist()))


class PostgresRows(FirstRows):
    """A row's address is its partition and its ``ctid``, which is a page and a slot in it."""

    address = "tableoid", "ctid"

    def works(self, connection: sa.Connection) -> bool:
        if self._edges.is_view:
            return False
        parts = connection.execute(_PARTITIONS, {"name": regclass(connection, self._edges.table)})
        self._parts, sizes, (page, *_) = zip(*parts, strict=True)
        self._per_page = (page - PAGE_HEADER) // SMALLEST_ROW
        self._starts = np.cumsum([0, *sizes]) // page * self._per_page
        return any(sizes) and super().works(connection)

    def random_addresses(self, count: int, rng: Generator) -> list[Address]:
        slots = rng.integers(self._starts[-1], size=count)
        parts = np.searchsorted(self._starts, slots, "right") - 1
        pages, slots = np.divmod(slots - self._starts[parts], self._per_page)
        places = zip(parts.tolist(), pages.tolist(), slots.tolist(), strict=True)
        return [(self._parts[part], f"({page},{slot + 1})") for part, page, slot in places]

    def is_at(self, addresses: list[Address]) -> Column:
        at_ctid = super().is_at(addresses)
        if len(self._parts) == 1:
            return at_ctid
        # Every partition may have a row at that ctid. Dropping the others now spares their checks.
        joined = sa.func.concat(*self._address("tried"))
        return at_ctid & joined.in_([f"{part}{ctid}" for part, ctid in addresses])


def uniform_draws(edges: SqlEdges) -> RejectionDraws | None:
    """The quickest method that works on this table, if any does."""
    with edges.database.connected(by_index=not edges.is_view) as connection:
        by_address = SqliteRows if edges.database.is_sqlite else PostgresRows
        methods = KeyRange(edges), by_address(edges)
        return next((method for method in methods if method.works(connection)), None)
