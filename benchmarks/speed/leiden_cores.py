"""How much of `leiden` is serial, and what that predicts for more cores than this machine has.

The work is cut as it is for 16 threads, but its pieces are run one by one and timed. The prediction
gives each piece to the thread that is free first. It leaves out the time to wake threads and their
contest for memory, so it is an upper bound.
"""

from collections.abc import Callable, Iterable, Iterator
from statistics import geometric_mean, mean
from time import perf_counter
from unittest.mock import patch

from numpy.random import default_rng

import netsample as ns
from benchmarks.graphs import WIDE, graph, wide_graph
from benchmarks.harness import Row, seconds

CORES, MOST_SERIAL = 16, 15


def rows() -> Iterator[Row]:
    _cluster(wide_graph("DBLP"))  # compiles
    wide = {name: _measured(wide_graph(name)) for name in WIDE}
    serial, predicted, measured = zip(*wide.values(), strict=True)
    cases = {
        "The wide set": (mean(serial), geometric_mean(predicted), geometric_mean(measured)),
        "DBLP": wide["DBLP"],
        "`callers`": _measured(graph("callers")),
    }
    for case, (serial, predicted, measured) in cases.items():
        yield Row(f"{case}: serial share", 100 * serial, "%", target=MOST_SERIAL)
        yield Row(f"{case}: speed-up predicted on {CORES} cores", predicted, "x")
        yield Row(f"{case}: speed-up measured on {ns.kit.jobs()}", measured, "x")


def _cluster(graph: ns.Graph) -> None:
    ns.create("clusterer", "leiden").cluster(graph, default_rng(0))


def _measured(graph: ns.Graph) -> tuple[float, float, float]:
    """The serial share, and the predicted and measured speed-ups."""
    shared, slowest = [], []

    def one_by_one(function: Callable, items: Iterable) -> list:
        outputs, threads = [], [0.0] * CORES
        for item in items:
            began = perf_counter()
            outputs.append(function(item))
            threads[threads.index(min(threads))] += perf_counter() - began
        if len(outputs) > 1:
            shared.append(sum(threads))
            slowest.append(max(threads))
        return outputs

    with patch.object(ns, "thread_map", one_by_one), ns.kit.using_jobs(CORES):
        in_all = seconds(lambda: _cluster(graph), repeats=1)
    with ns.kit.using_jobs(1):
        alone = seconds(lambda: _cluster(graph))
    serial = in_all - sum(shared)
    return (
        serial / in_all,
        alone / (serial + sum(slowest)),
        alone / seconds(lambda: _cluster(graph)),
    )
