"""What to time for each entry of the registry: a call from Python, and a command."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

import netsample as ns
from benchmarks.everything.jobs import JOBS
from benchmarks.everything.shapes import bare, in_memory, written
from netsample.registry.catalog import catalog

Work = Callable[[], object]

FILES = {
    "table": ("txt", "csv.gz"),
    "parquet": ("parquet",),
    "adjacency-list": ("adjlist",),
    "metis": ("graph",),
    "matrix-market": ("mtx",),
    "dimacs": ("gr",),
    "pajek": ("net",),
    "gml": ("gml",),
    "graphml": ("graphml",),
    "gexf": ("gexf",),
    "npz": ("npz",),
    "store": ("nsg",),
}
OBJECTS = "networkx", "scipy", "igraph", "networkit", "frame", "edge-array"
REPORTS = "html", "png", "svg", "pdf"


@dataclass(frozen=True)
class Case:
    name: str
    prepare: Callable[[Path], Work]
    """Does the untimed work on a graph's store, and returns the timed work."""
    command: str = ""
    """The same through the CLI, where ``{}`` is the store's path without its suffix."""


def cases() -> Iterator[Case]:
    for entry in catalog().entries():
        kind, name = entry.kind, entry.name
        if kind == "source":
            yield from _sources(name)
        else:
            whole = " --sampler whole" * (kind == "clusterer")
            command = f"run {{}}.nsg --{kind} {name}{whole}"
            yield Case(f"{kind} {name}", partial(STAGES[kind], name), command)
    for suffix in REPORTS:
        command = f"run {{}}.nsg --report {{}}.report.{suffix}"
        yield Case(f"report {suffix}", partial(_report, suffix), command)
    yield Case("report folder", _save, "run {}.nsg --out {}.out")
    for front in "run", "estimate", "compare":
        yield Case(f"command {front}", partial(_front, front), f"{front} {{}}.nsg")
    yield Case("command shrink", partial(_front, "shrink"), "shrink {0}.nsg {0}.small.csv")
    yield Case("command sparsify", partial(_front, "sparsify"), "sparsify {0}.nsg {0}.kept.csv")
    for name, job in JOBS.items():
        yield Case(f"job {name}", job.prepare, job.command)


def sources_without_a_case() -> list[str]:
    return [e.name for e in catalog().entries("source") if not any(_sources(e.name))]


def _sources(name: str) -> Iterator[Case]:
    for suffix in FILES.get(name, ()):
        command = f"convert {{0}}.nsg {{0}}.copy.{suffix}"
        yield Case(f"write {suffix}", partial(_write, suffix), command)
        yield Case(f"read {suffix}", partial(_read, suffix), f"info {{}}.copy.{suffix}")
    if name in OBJECTS:
        yield Case(f"read {name}", partial(_adopt, name))
    if name in ("planted", "callers"):
        yield Case(f"source {name}", partial(_generate, name), f"info {name}:nodes=1000")
    if name == "tgf":
        yield Case("read tgf", _tgf, "info {}.tgf")
    if name == "workbook":
        yield Case("read xlsx", _workbook, "info {}.xlsx")
    if name == "sample":
        yield Case("source sample", _recorded, "estimate {}.drawn/sample.csv --format sample")


def _sample(name: str, file: Path) -> Work:
    return partial(ns.run, in_memory(file), sampler=name)


def _estimate(name: str, file: Path) -> Work:
    return partial(ns.run, in_memory(file), estimators=[name])


def _reconstruct(name: str, file: Path) -> Work:
    sample = ns.run(in_memory(file), sampler="columns").sample
    return partial(ns.create("reconstructor", name).reconstruct, sample, np.random.default_rng(0))


def _cluster(name: str, file: Path) -> Work:
    return partial(ns.create("clusterer", name).cluster, in_memory(file), np.random.default_rng(0))


def _measure(name: str, file: Path) -> Work:
    """The metric alone: the full graph is clustered already."""
    metric = ns.create("metric", name)
    if hasattr(metric, "pivots"):  # by default they fill a few seconds, whatever the graph's size
        metric = ns.create("metric", name, pivots=128)
    if metric.estimator:
        return partial(ns.run, in_memory(file), metrics=[metric])
    run = _finished(file)
    leiden, original = run.recipe.clusterer, ns.Original(0, in_memory(file))
    original.once(
        (type(leiden), repr(leiden), "clusterer"), lambda: run.original.communities(leiden)
    )
    outputs = run.sample, run.estimates, run.reconstruction, leiden, run.partition
    return partial(metric.measure, ns.Evaluation(0, original, *outputs))


STAGES = {
    "sampler": _sample,
    "estimator": _estimate,
    "reconstructor": _reconstruct,
    "clusterer": _cluster,
    "metric": _measure,
}


@lru_cache(2)
def _finished(file: Path) -> ns.Result:
    return ns.run(in_memory(file), metrics=["modularity"])


def _report(suffix: str, file: Path) -> Work:
    return partial(_finished(file).report, file.with_suffix(f".report.{suffix}"))


def _save(file: Path) -> Work:
    return partial(_finished(file).save, file.with_suffix(".out"))


def _front(name: str, file: Path) -> Work:
    return partial(getattr(ns, name), in_memory(file))


def _write(suffix: str, file: Path) -> Work:
    return partial(ns.convert, bare(file), file.with_suffix(f".copy.{suffix}"))


def _read(suffix: str, file: Path) -> Work:
    return partial(ns.load, written(suffix, file))


def _generate(name: str, file: Path) -> Work:
    return partial(ns.load, f"{name}:nodes={in_memory(file).node_count}")


def _edges(file: Path) -> np.ndarray:
    graph = in_memory(file)
    return graph.ids[np.column_stack(graph.edges()[:2])]


def _adopt(name: str, file: Path) -> Work:
    import polars

    from benchmarks.graphs import to_igraph, to_networkit

    makers = {
        "networkx": ns.Graph.to_networkx,
        "scipy": ns.Graph.to_scipy,
        "igraph": to_igraph,
        "networkit": to_networkit,
        "frame": lambda _: polars.read_parquet(written("parquet", file)),
        "edge-array": lambda _: _edges(file),
    }
    return partial(ns.load, makers[name](bare(file)))


def _tgf(file: Path) -> Work:
    if not (copy := file.with_suffix(".tgf")).exists():
        edges = (f"{source} {target}" for source, target in _edges(file).tolist())
        copy.write_text("\n".join([*map(str, in_memory(file).ids), "#", *edges]))
    return partial(ns.load, copy)


def _workbook(file: Path) -> Work:
    """A tenth of the edges, and no more than the million rows that a sheet has room for."""
    import openpyxl

    if not (copy := file.with_suffix(".xlsx")).exists():
        sheet = (book := openpyxl.Workbook(write_only=True)).create_sheet()
        for row in [["source", "target"], *_edges(file)[:10_000_000:10].tolist()]:
            sheet.append(row)
        book.save(copy)
    return partial(ns.load, copy)


def _recorded(file: Path) -> Work:
    ns.run(in_memory(file), sampler="random-walk").save(folder := file.with_suffix(".drawn"))
    return partial(ns.estimate, folder / "sample.csv")
