"""A graph behind each kind of remote source. Servers are on loopback, in processes of their own."""

import multiprocessing
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import netsample as ns
from tests.services import GitHub, Service

START = "github:u0000001"
Opened = Iterator[tuple[str, dict[str, str]]]
"""A location, and the options that go with it."""


@contextmanager
def served(graph: ns.Graph, kind: type[Service] = GitHub, **settings: Any) -> Iterator[str]:
    """The address of one of the tests' services, holding the graph."""
    ours, theirs = multiprocessing.Pipe()
    server = multiprocessing.get_context("spawn").Process(
        target=_serve, args=(graph, kind, settings, theirs), daemon=True
    )
    server.start()
    theirs.close()
    try:
        yield ours.recv()
    finally:
        server.kill()
        server.join()


def _serve(
    graph: ns.Graph, kind: type[Service], settings: dict[str, Any], pipe: Connection
) -> None:
    with kind.of(graph, **settings) as service:
        pipe.send(service.url)
        pipe.recv()


@contextmanager
def web(graph: ns.Graph, kind: type[Service] = GitHub) -> Opened:
    with served(graph, kind) as url, scratch("cache.sqlite") as cache:
        yield kind([]).location(1), {"api_url": url, "cache": str(cache)}


@contextmanager
def sql(graph: ns.Graph) -> Opened:
    with scratch("edges.db") as path:
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("CREATE TABLE edges (source, target)")
            edges = np.column_stack(graph.edges()[:2]).tolist()
            db.executemany("INSERT INTO edges VALUES (?, ?)", edges)
            db.executescript("CREATE INDEX a ON edges (source); CREATE INDEX b ON edges (target)")
        yield str(path), {}


@contextmanager
def dask(graph: ns.Graph) -> Opened:
    import polars
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with scratch("edges") as folder, LocalCluster(n_workers=2, **loopback) as cluster:
        folder.mkdir()
        table = polars.DataFrame(list(graph.edges()[:2]), ["source", "target"])
        for index in range(8):
            table[index::8].write_parquet(folder / f"{index}.parquet")
        yield f"dask:{folder}", {"scheduler": cluster.scheduler_address}


@contextmanager
def scratch(name: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        yield Path(folder, name)


def answers_in(cache: Path) -> int:
    with closing(sqlite3.connect(cache)) as db:
        return int(db.execute("SELECT count(*) FROM answers").fetchone()[0])
