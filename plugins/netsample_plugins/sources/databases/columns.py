"""Which columns of a SQL table hold the edges, and how their values become ids."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal
from uuid import UUID

import sqlalchemy as sa

import netsample as ns
from netsample_plugins.sources.databases.connection import Database, find_table
from netsample_plugins.sources.databases.edge_table import EdgeTableSource, zero_refusal
from netsample_plugins.sources.databases.indexes import has_index

Column = sa.ColumnElement[Any]
Kind = Literal["integers", "long integers", "text"]
"""As in a file, integers are read as text if any is too long for 64 bits."""

SAMPLE_ROWS, EARLY_ROWS = 100, 100_000


@dataclass(frozen=True)
class SqlEdges:
    """An edge table's columns."""

    database: Database
    table: sa.Table
    ends: tuple[sa.Column[Any], sa.Column[Any]]
    weight: Column | None
    guessed: str | None
    """The name of the weights' column, if that was only a guess."""
    kind: Kind
    first_id: Hashable
    is_view: bool
    indexed: bool
    """Whether both ends have an index. A view's cannot be known, and are taken on trust."""

    def id_in(self, column: Column) -> Column:
        """A column's ids, in a form that is equal only if spelt alike, whatever its collation."""
        if self.kind == "integers":
            return sa.cast(column, sa.BigInteger)
        exact = sa.cast(column, sa.Numeric(1000)) if self.kind == "long integers" else column
        return sa.cast(exact, sa.Text).collate("BINARY" if self.database.is_sqlite else "C")

    def same_id(self, indexed: Column, end: int, value: Column) -> Column:
        """Whether a column of the given end holds this value, in a form that can use its index."""
        types = [each.info["type"] for each in self.ends]
        if self.database.is_sqlite:  # a plus sign takes away the value's type affinity
            sought: Column = sa.UnaryExpression(value, operator=sa.sql.operators.custom_op("+"))
        elif str(types[0]) == str(types[1]) or all(isinstance(t, sa.Integer) for t in types):
            sought = value
        else:
            sought = sa.cast(value, types[end])
        return (indexed == sought) & (self.id_in(indexed) == self.id_in(value))


def find_edges(database: Database, name: str | None, options: EdgeTableSource) -> SqlEdges:
    """Find the table and its columns, and warn if looking a node up would scan it."""
    source, target, weight = options.source, options.target, options.weight
    with database.connected() as connection:
        table = find_table(connection, name)
        columns = list(table.columns)
        sample = connection.execute(sa.select(table).limit(SAMPLE_ROWS)).mappings().all()
        if not sample:
            raise ns.InputError(f"The table {table.name!r} is empty. Name one with --table.")
        if len(columns) > 2 and len(table.primary_key) == 1 and not (source or target):
            columns.sort(key=lambda column: column.primary_key)  # it only numbers the rows
        cells = [["" if row[c] is None else str(row[c]) for c in columns] for row in sample]
        chosen = ns.edge_columns([c.name for c in columns], cells, source, target, weight)
        ends = columns[chosen.source], columns[chosen.target]
        is_view = table.name in sa.inspect(connection).get_view_names(table.schema)
        unindexed = [end for end in ends if not (is_view or has_index(connection, end))]
    with database.connected(by_index=not (unindexed or is_view)) as connection:
        for end in ends:
            if database.is_sqlite or any(isinstance(row[end], str) for row in sample):
                _refuse_empty_ids(connection, end)
        ids = [row[end] for row in sample for end in ends if row[end] is not None]
        if ids and (database.is_sqlite or isinstance(ids[0], Decimal | float)):
            ids += extremes(connection, ends)  # they show text among numbers, and long integers
        kind = _kind(ends, ids)
        if chosen.two_kinds:
            options.check_kinds([end.name for end in ends], lambda: _share_ids(connection, ends))
        weights = None if chosen.weight is None else columns[chosen.weight]
        guessed = weights.name if weights is not None and chosen.guessed else None
        if guessed and _has_an_early_zero(connection, table.c[guessed]):
            raise zero_refusal(guessed)
    first = str(ids[0]).rstrip() if kind == "text" else int(ids[0])
    return SqlEdges(database, table, ends, weights, guessed, kind, first, is_view, not unindexed)


def extremes(connection: sa.Connection, columns: Sequence[Column]) -> list[Any]:
    """Each column's least and greatest value. Asked for one at a time, they come off an index."""
    asked = (sa.select(end(column)) for column in columns for end in (sa.func.min, sa.func.max))
    return [value for value in map(connection.scalar, asked) if value is not None]


def _kind(ends: Sequence[sa.Column[Any]], ids: list[Any]) -> Kind:
    kinds = set(map(type, ids))
    if kinds and kinds <= {str, UUID}:
        return "text"
    if kinds and kinds <= {int, float, Decimal} and all(float(v).is_integer() for v in ids):
        return "integers" if all(-(2**63) <= v < 2**63 for v in ids) else "long integers"
    raise ns.InputError(
        f"The columns {ends[0].name!r} and {ends[1].name!r} hold "
        f"{' and '.join(sorted(kind.__name__ for kind in kinds)) or 'no'} values, and ids "
        "must all be integers or all text. Choose others with --source and --target, or "
        "convert them in a view."
    )


def _share_ids(connection: sa.Connection, ends: Sequence[sa.Column[Any]]) -> bool:
    """Whether some of either column's first ids are in the other, which its index can tell."""
    for end, other in ends, ends[::-1]:
        first = connection.scalars(sa.select(end).limit(SAMPLE_ROWS)).all()
        if connection.scalar(sa.select(sa.exists().where(other.in_(first)))):
            return True
    return False


def _has_an_early_zero(connection: sa.Connection, weights: Column) -> bool:
    """Whether the first rows hold a 0. A later 0 is refused when a look-up meets it."""
    early = sa.select(sa.cast(weights, sa.Float).label("weight")).limit(EARLY_ROWS).subquery()
    return bool(connection.scalar(sa.select(sa.exists().where(early.c.weight == 0))))


def _refuse_empty_ids(connection: sa.Connection, end: sa.Column[Any]) -> None:
    """Importing a CSV file stores an empty cell as '', which would pass for one large hub."""
    if connection.scalar(sa.select(sa.exists().where(end == sa.literal_column("''")))):
        raise ns.InputError(
            f"The column {end.name!r} has rows with an empty text in place of a node's id. "
            "Complete or remove those rows, or leave them out in a view."
        )
