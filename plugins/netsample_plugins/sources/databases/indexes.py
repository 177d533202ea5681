"""Whether the database can find an id in a column without reading the whole table."""

from typing import Any

import sqlalchemy as sa

import netsample as ns

PARTS = """
    WITH RECURSIVE parts (part) AS (
        SELECT CAST(CAST(:name AS regclass) AS oid)
        UNION SELECT inhrelid FROM pg_inherits JOIN parts ON inhparent = part
    )
"""
"""The opening of a PostgreSQL query over the table ``name`` and all its partitions."""

# An expression has the key 0, and so is no column. BRIN narrows a search only to ranges of pages.
_EVERY_PART_IS_INDEXED = sa.text(f"""
    {PARTS}
    SELECT bool_and(EXISTS (
        SELECT FROM pg_index
        JOIN pg_class ON pg_class.oid = indexrelid
        JOIN pg_am ON pg_am.oid = relam
        JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[0]
        WHERE indrelid = part AND attname = :column AND amname IN ('btree', 'hash')
            AND indisvalid AND indpred IS NULL AND indcollation[0] = attcollation
    ))
    FROM parts WHERE pg_relation_size(part) > 0
""")


def has_index(connection: sa.Connection, column: sa.Column[Any]) -> bool:
    """Whether an index serves look-ups in this column. If none does, a note says how to add one."""
    table, quote = column.table, connection.dialect.identifier_preparer
    if connection.dialect.name == "sqlite":
        # Only its planner tells: no pragma gives a column's collation.
        lookup = f"SELECT * FROM {quote.format_table(table)} WHERE {quote.quote(column.name)} = ?"
        plan = connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {lookup}", (0,))
        found = all(step.detail.startswith("SEARCH") for step in plan)
    else:
        names = {"name": regclass(connection, table), "column": column.name}
        found = bool(connection.scalar(_EVERY_PART_IS_INDEXED, names))
    if not found:
        index = quote.quote(f"{table.name}_by_{column.name}")
        ns.note(
            f"The column {column.name!r} has no index that can find an id, so every batch of "
            f"look-ups reads the whole table. CREATE INDEX {index} ON {quote.format_table(table)} "
            f"({quote.quote(column.name)}) would fix that."
        )
    return found


def regclass(connection: sa.Connection, table: sa.Table) -> str:
    """A table's name as PostgreSQL's catalogue takes it in a parameter."""
    return connection.dialect.identifier_preparer.format_table(table).replace("%%", "%")
