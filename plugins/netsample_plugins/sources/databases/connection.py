"""A read-only connection, and the table that it leads to."""

import sqlite3
import warnings
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

import netsample as ns

_BY_INDEX = """
    SELECT set_config(name, 'off', true)
    FROM unnest(ARRAY['enable_seqscan', 'enable_hashjoin', 'enable_mergejoin', 'jit']) name
"""
"""Makes PostgreSQL look ids up in an index. Hash and merge joins are off too, as they would read
all of the index."""


class Database:
    """SQLite or PostgreSQL, whose errors come out as an ``InputError``."""

    def __init__(self, address: str) -> None:
        self._engine = _engine(address)
        self.is_sqlite = self._engine.dialect.name == "sqlite"
        weakref.finalize(self, self._engine.dispose)

    @contextmanager
    def connected(self, *, by_index: bool = False) -> Iterator[sa.Connection]:
        """A transaction. For large batches PostgreSQL may prefer a scan, unless ``by_index``."""
        try:
            with self._engine.connect() as connection:
                if by_index and not self.is_sqlite:
                    connection.exec_driver_sql(_BY_INDEX)
                yield connection
        except sa.exc.DBAPIError as error:
            cause = str(error.orig).strip().partition("\n")[0]
            raise ns.InputError(
                f"Cannot read the database: {cause}. Check its address and the table."
            ) from None


def _engine(address: str) -> sa.Engine:
    """An engine whose connections the database itself keeps from writing."""
    try:
        named = "://" in address
        url = sa.make_url(address) if named else sa.URL.create("sqlite")
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("invalid")
    if url.get_backend_name() == "sqlite":
        path = Path((url.database or "") if named else address.removeprefix("sqlite:")).expanduser()
        if not path.is_file():
            raise ns.InputError(f"There is no database file {path}. Check its name.")
        uri = f"{path.absolute().as_uri()}?mode=ro"
        return sa.create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect(uri, uri=True, check_same_thread=False),
            poolclass=sa.QueuePool,
        )
    # With an unescaped @, part of the password would pass for the host, and show in errors.
    if url.get_backend_name() not in ("postgresql", "postgres") or address.count("@") > 1:
        raise ns.InputError(
            "Give a SQLite file, or a URL such as postgresql://user:password@host/database. "
            "An @ in the password is written %40."
        )
    return sa.create_engine(
        url.set(drivername=url.drivername if "+" in url.drivername else "postgresql+psycopg"),
        connect_args={"connect_timeout": url.query.get("connect_timeout", 10)},
        execution_options={"postgresql_readonly": True},
    )


def find_table(connection: sa.Connection, name: str | None) -> sa.Table:
    """The table or view of that name, or else the only one, or else ``edges``."""
    inspector = sa.inspect(connection)
    names = sorted([*inspector.get_table_names(), *inspector.get_view_names()])
    wanted, schema = name or (names[0] if len(names) == 1 else "edges"), None
    if wanted not in names and wanted.partition(".")[0] in inspector.get_schema_names():
        schema, _, wanted = wanted.partition(".")
    try:
        # SQLAlchemy warns of each index or type that it cannot describe, and none is needed.
        with warnings.catch_warnings(action="ignore", category=sa.exc.SAWarning):
            table = sa.Table(
                wanted, sa.MetaData(), schema=schema, autoload_with=connection, resolve_fks=False
            )
    except sa.exc.NoSuchTableError:
        raise ns.InputError(
            f"There is no table {name or wanted!r}. Name the edges' with --table: "
            f"{', '.join(names) or 'the database has none'}."
        ) from None
    for column in table.columns:
        # Values then pass unconverted, and the database reads an id as the column's own type.
        column.info["type"], column.type = column.type, sa.types.NullType()
    return table
