"""Every answer of a crawl, in a SQLite file that survives a crash."""

import json
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from netsample.data.building import graph_from_edges
from netsample.data.graph import Graph
from netsample.errors import InputError
from netsample.runtime.journal import journal, note
from netsample.web.answers import Account, Reply, shown_counts

APPLICATION, VERSION = int.from_bytes(b"nsmp"), 1
"""A cache may have cost days of requests, so every later release must read this version too."""

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS crawl (api TEXT, began TEXT);
CREATE TABLE IF NOT EXISTS waits (with_token INTEGER PRIMARY KEY, until REAL);
CREATE TABLE IF NOT EXISTS answers (
    path TEXT PRIMARY KEY, account TEXT, side INTEGER, outcome TEXT, accounts TEXT, next TEXT
);
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT;
PRAGMA journal_mode = WAL;
"""


class Cache:
    """One API's answers by path. Each is committed as it arrives."""

    def __init__(self, path: Path, api: str) -> None:
        self.path = path
        with _reported(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(
                path, timeout=30, isolation_level=None, check_same_thread=False
            )
            weakref.finalize(self, self._db.close)
            if self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
                _check(self._db, path)
            else:
                self._db.executescript(_SCHEMA)
            self._db.execute("PRAGMA synchronous = NORMAL")
            if not self._db.execute("SELECT 1 FROM crawl").fetchone():
                today = datetime.now(UTC).date().isoformat()
                self._db.execute("INSERT INTO crawl VALUES (?, ?)", (api, today))
            owner, began = self._db.execute("SELECT api, began FROM crawl").fetchone()
            if owner != api:
                raise InputError(f"{path} holds a crawl of {owner}, not {api}. Change --cache.")
        self.began = date.fromisoformat(began)

    def get(self, path: str) -> Reply | None:
        query = "SELECT outcome, accounts, next FROM answers WHERE path = ?"
        row = self._execute(query, path)
        return Reply(row[0], _unpacked(row[1]), row[2]) if row else None

    def put(self, path: str, account: str, side: int | None, answer: Reply) -> None:
        packed = [item if any(item[1:]) else item.id for item in answer.accounts]
        row = path, account, side, answer.outcome, json.dumps(packed), answer.next
        self._execute("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?)", *row)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit the answers of this block together."""
        with _reported(self.path), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def waiting_until(self, *, with_token: bool) -> float:
        """The end of the last wait that the service asked for, which outlasts a restart."""
        query = "SELECT coalesce(max(until), 0) FROM waits WHERE with_token = ?"
        return float(self._execute(query, with_token)[0])

    def wait_until(self, until: float, *, with_token: bool) -> None:
        self._execute("INSERT OR REPLACE INTO waits VALUES (?, ?)", with_token, until)

    def working_page(self, besides: str) -> tuple[str, int] | None:
        """The path and side of the latest good page of another account."""
        query = (
            "SELECT path, side FROM answers WHERE outcome = 'ok' AND side NOT NULL "
            "AND account != ? ORDER BY rowid DESC LIMIT 1"
        )
        return self._execute(query, besides) or None

    def _execute(self, statement: str, *values: object) -> Any:
        """Run a statement, and return its first row, if it has one."""
        with _reported(self.path):
            return self._db.execute(statement, values).fetchone()


def crawled_graph(path: Path, *, mutual: bool = False) -> Graph | None:
    """The graph of follows in a crawl's cache file, or ``None`` if ``path`` is another file.

    It makes no request. With ``mutual``, only follows that are returned count as edges.
    """
    with suppress(OSError), path.open("rb") as file:
        if int.from_bytes(file.read(72)[68:]) != APPLICATION:  # its place in SQLite's header
            return None
    if not path.is_file():
        return None
    with _reported(path), closing(sqlite3.connect(path)) as db:
        _check(db, path)
        api = db.execute("SELECT api FROM crawl").fetchone()[0]
        pages = db.execute("SELECT account, side, accounts FROM answers WHERE side NOT NULL")
        follows = {
            (other.id, account) if side else (account, other.id)
            for account, side, accounts in pages
            for other in _unpacked(accounts)
        }
    edges = [pair for pair in follows if not mutual or pair[::-1] in follows]
    if not edges:
        kind = "mutual follows" if mutual else "follows"
        raise InputError(f"The cache {path} holds no {kind}. Repeat its crawl to go further.")
    note(
        f"This is the part of {api} that a crawl saw, so its degrees are not the network's. "
        "To estimate those, repeat the crawl's command with --offline."
    )
    with journal(quiet=True):
        return graph_from_edges([pair[0] for pair in edges], [pair[1] for pair in edges])


def _unpacked(text: str) -> tuple[Account, ...]:
    return tuple(
        Account(item) if isinstance(item, str) else _account(*item) for item in json.loads(text)
    )


def _account(*fields: Any) -> Account:
    """An account from its stored fields. A cache may lack the last two, which have defaults."""
    stored = Account(*fields)
    others = tuple((name, value) for name, value in stored.others)
    return stored._replace(counts=shown_counts(stored.counts), others=others)


def _check(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
        raise InputError(f"{path} is a database, but no crawl's cache. Change --cache.")
    if (version := db.execute("PRAGMA user_version").fetchone()[0]) != VERSION:
        raise InputError(
            f"The cache {path} has format {version}, and this netsample reads {VERSION}. "
            "Upgrade netsample, or change --cache."
        )


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise InputError(f"Cannot use the cache {path}: {error}. Change --cache.") from error
