"""The sources that need a server, which the survey starts for them."""

from collections.abc import Callable
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread
from uuid import uuid4

import netsample as ns
from benchmarks import serving
from benchmarks.everything.cases import Work
from benchmarks.everything.shapes import SMALL, TENFOLD
from tests.services import SERVICES

BUDGET = 300


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def _mirror(_: ns.Graph) -> serving.Opened:
    from benchmarks.graphs import DATA

    files = partial(_Quiet, directory=DATA)
    with HTTPServer(("127.0.0.1", 0), files) as server, serving.scratch("downloads") as cache:
        Thread(target=server.serve_forever, daemon=True).start()
        yield "dblp", {"mirror": f"http://127.0.0.1:{server.server_port}", "cache": str(cache)}
        server.shutdown()


CRAWLED = SMALL, TENFOLD
SERVERS: dict[str, tuple[tuple[str, ...], Callable[[ns.Graph], AbstractContextManager]]] = {
    **{kind.__name__.lower(): (CRAWLED, partial(serving.web, kind=kind)) for kind in SERVICES},
    "sql": (CRAWLED, serving.sql),
    "dask": (CRAWLED, serving.dask),
    "dataset": (("DBLP",), _mirror),
}
"""For each source, the graphs to time it on, and how to serve one."""


def estimate(location: str, options: dict[str, str], _: Path) -> Work:
    return lambda: ns.estimate(ns.load(location, **_uncached(options)), budget=BUDGET)


def command(name: str, location: str, options: dict[str, str]) -> list[str]:
    settings = ",".join(f"{key}={value}" for key, value in _uncached(options).items())
    return ["estimate", location, f"--budget={BUDGET}", f"--format={name}:{settings}".rstrip(":")]


def _uncached(options: dict[str, str]) -> dict[str, str]:
    return {
        key: f"{value}.{uuid4()}" if key == "cache" else value for key, value in options.items()
    }
