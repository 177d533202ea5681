"""The queries that read an edge table."""

import json
import sqlite3
import weakref
from collections.abc import Hashable, Iterator, Sequence
from functools import cache, partial
from typing import Any

import sqlalchemy as sa
from numpy.random import Generator

import netsample as ns
from netsample_plugins.sources.databases.columns import SqlEdges
from netsample_plugins.sources.databases.draws import uniform_draws
from netsample_plugins.sources.databases.edge_table import Arc, EdgeTable, RankedTable

BATCH = 5000
"""Ids in one query. Each is bound twice, and SQLite allows 32,766 values."""
SMALL_ROWS = 50_000
"""A table of up to this many rows takes no longer to scan than to sample."""


def open_table(edges: SqlEdges, *, options: ns.EdgeSource, scan: bool | None) -> ns.Network:
    """By default, scan only a small table, or one that each look-up would scan anyway."""
    if scan or (scan is None and (not edges.indexed or _is_small(edges))):
        return ScannedTable(edges, options=options)
    return UnscannedTable(edges, options=options, never_scan=scan is False)


def _is_small(edges: SqlEdges) -> bool:
    with edges.database.connected() as connection:
        beyond = sa.select(1).select_from(edges.table).offset(SMALL_ROWS).limit(1)
        return connection.scalar(beyond) is None


class SqlTable(EdgeTable):
    """A table that can be crawled, with one query for each batch of nodes."""

    def __init__(self, edges: SqlEdges, *, options: ns.EdgeSource) -> None:
        integers, weighted = edges.kind == "integers", edges.weight is not None
        super().__init__(
            integers=integers, weighted=weighted, options=options, guessed=edges.guessed
        )
        self._edges, self._by_index = edges, edges.indexed and not edges.is_view
        weight = sa.literal_column("1") if edges.weight is None else edges.weight
        self._halves: list[sa.Select[Any, Any, Any, Any]] = [
            sa.select(
                edges.id_in(node).label("node"),
                edges.id_in(other).label("other"),
                sa.literal_column(str(incoming)).label("incoming"),
                weight.label("weight"),
            )
            for incoming, (node, other) in enumerate([edges.ends, edges.ends[::-1]])
        ]
        wanted: sa.BindParameter[Any] = sa.bindparam("ids", expanding=True)
        halves = zip(self._halves, edges.ends, strict=True)
        self._touching = sa.union_all(*(half.where(end.in_(wanted)) for half, end in halves))
        arcs = self._touching.subquery()
        gather = sa.func.json_group_array if edges.database.is_sqlite else sa.func.json_agg
        lists = sa.select(arcs.c.node, gather(arcs.c.other, type_=sa.JSON))
        self._lists = lists.where(arcs.c.other.is_not(None)).group_by(arcs.c.node)

    def arcs_of(self, ids: Sequence[Hashable]) -> Iterator[Arc]:
        return self._rows_for(self._touching, ids)

    def neighbors_of(self, ids: Sequence[Hashable]) -> dict[Hashable, list[Hashable]]:
        """The database gathers each list, as a row for each entry costs more to send and read."""
        return dict(self._rows_for(self._lists, ids))

    def _rows_for(self, query: sa.Executable, ids: Sequence[Hashable]) -> Iterator[Any]:
        """A query's rows for these nodes. Each begins with its node's id."""
        with self._edges.database.connected(by_index=self._by_index) as connection:
            for first in range(0, len(ids), BATCH):
                batch = set(ids[first : first + BATCH])
                for row in connection.execute(query, {"ids": list(batch)}).all():
                    if row[0] in batch:
                        yield row
                    else:
                        ns.note(
                            "The database takes some ids for equal that are spelt differently. As "
                            "in a file, they are different nodes. To join them, name a view that "
                            "spells them alike, as with lower()."
                        )


class UnscannedTable(SqlTable):
    """A table of which only the sampled rows are read, so that its size does not matter."""

    def __init__(self, edges: SqlEdges, *, options: ns.EdgeSource, never_scan: bool) -> None:
        super().__init__(edges, options=options)
        self._never_scan = never_scan
        self._scanned = cache(partial(ScannedTable, edges, options=options))
        self._draws = uniform_draws(edges) if edges.indexed else None
        if self._draws:
            self.offers = frozenset(["nodes"])
        else:
            self.start_ids = [edges.first_id]
            ns.note(
                "Uniform nodes would need a scan of this table, so it is crawled from --start, or "
                "else from its first row. To scan it, add --format sql:scan=true."
            )

    def widened(self) -> ns.Network:
        if self._never_scan:
            return self
        ns.note("Scanned the whole table, as this run's budget, access or sampler needs that.")
        return self._scanned()

    def random_nodes(self, count: int, rng: Generator) -> ns.NodeArray:
        assert self._draws is not None
        with self._edges.database.connected(by_index=self._by_index) as connection:
            return self.handles(self._draws.nodes(connection, count, rng))


class ScannedTable(SqlTable, RankedTable):
    """A table whose degrees were counted once, and are kept in a scratch file, not in memory.

    The file also puts the ids in order, so the database's collation does not matter.
    """

    offers = frozenset(["nodes", "edges", "degrees"])

    def __init__(self, edges: SqlEdges, *, options: ns.EdgeSource) -> None:
        super().__init__(edges, options=options)
        database = edges.database
        self._roster = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(edges, self._roster.close)
        with database.connected() as connection, ns.kit.progress("Counting the table's degrees"):
            streamed = connection.execution_options(yield_per=10_000).execute(self._degrees())
            self._roster.execute("CREATE TABLE counted (id, degree)")
            self._roster.executemany("INSERT INTO counted VALUES (?, ?)", streamed)
        self._roster.executescript("""
            CREATE TABLE nodes (rank INTEGER PRIMARY KEY, id UNIQUE, degree, stop);
            INSERT INTO nodes (id, degree, stop) SELECT id, degree,
                sum(degree) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING) FROM counted ORDER BY id;
            CREATE INDEX stops ON nodes (stop);
        """)
        last = self._roster.execute("SELECT rank, stop FROM nodes ORDER BY rank DESC").fetchone()
        self._size: tuple[int, int] = last or (0, 0)

    @property
    def node_count(self) -> int:
        return self._size[0]

    @property
    def edge_count(self) -> int:
        return self._size[1] // 2

    def look_up(self, ids: Sequence[Hashable]) -> Iterator[ns.Listing]:
        query = "SELECT coalesce((SELECT degree FROM nodes WHERE nodes.id = value), 1)"
        for listing in super().look_up(ids):
            yield listing._replace(degrees=[row[0] for row in self._each(query, listing.ids)])

    def nodes_at(self, ranks: ns.IntArray) -> list[Hashable]:
        query = "SELECT (SELECT nodes.id FROM nodes WHERE rank = value + 1)"
        return [row[0] for row in self._each(query, ranks.tolist())]

    def entries_at(self, places: ns.IntArray) -> list[tuple[Hashable, int]]:
        query = "SELECT id, :at - stop + degree FROM nodes WHERE stop > :at ORDER BY stop, rank"
        return [self._roster.execute(query, {"at": at}).fetchone() for at in places.tolist()]

    def _each(self, query: str, values: Sequence[Any]) -> sqlite3.Cursor:
        return self._roster.execute(f"{query} FROM json_each(?)", [json.dumps(values)])

    def _degrees(self) -> sa.Select[Any, int]:
        """Each id with its number of distinct neighbours."""
        arcs = sa.union_all(*self._halves).subquery()
        weight = sa.func.coalesce(sa.cast(arcs.c.weight, sa.Float), 1)
        real = (arcs.c.node != arcs.c.other) & (weight != 0)
        directions = sa.case((real, arcs.c.incoming))
        highest, lowest = sa.func.max(directions), sa.func.min(directions)
        joined = sa.case((highest > lowest, 1)) if self._mutual else highest
        pairs = (
            sa.select(arcs.c.node, joined.label("joined"))
            .where(arcs.c.node.is_not(None))
            .group_by(arcs.c.node, arcs.c.other)
            .subquery()
        )
        return sa.select(pairs.c.node, sa.func.count(pairs.c.joined)).group_by(pairs.c.node)
