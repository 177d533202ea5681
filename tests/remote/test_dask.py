"""A real scheduler with two worker processes, on loopback."""

import json
import logging
import os
import signal
from pathlib import Path

import polars as pl
import pytest
from distributed import Client, LocalCluster

import netsample as ns
from databases import ROWS, Fatal, assert_same_graph, in_memory, write_parquet
from helpers import cli


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=tmp_path_factory.mktemp("dask"),
        silence_logs=logging.CRITICAL,
    ) as started:
        yield started


@pytest.mark.parametrize(
    ("kind", "options"), [(int, {}), (str, {"mutual": True, "weight": "none"})]
)
def test_lists_and_draws_are_those_of_the_graph_in_memory(kind, options):
    location = write_parquet(ROWS[kind])
    assert_same_graph(ns.load(location, **options), in_memory(ROWS[kind], **options))


def test_a_table_outlives_a_worker_that_held_part_of_it(cluster):
    network = ns.load(write_parquet(ROWS[str]), scheduler=cluster.scheduler_address)
    with Client(cluster, set_as_default=False) as client:
        holder = max(client.has_what().items(), key=lambda held: len(held[1]))[0]
        os.kill(client.run(os.getpid)[holder], signal.SIGKILL)
    assert_same_graph(network, in_memory(ROWS[str]))


def test_a_comparison_is_the_same_on_a_cluster_that_loses_a_worker(cluster):
    samplers = ["random-walk", Fatal(mark=str(Path("died").absolute()), client=os.getpid())]
    grid = {"samplers": samplers, "budgets": [50, 100], "repeats": 3, "metrics": ["edge-recall"]}
    here = ns.compare("planted:nodes=500", **grid)
    there = ns.compare("planted:nodes=500", **grid, scheduler=cluster.scheduler_address)
    assert Path("died").exists() and not there.failures
    assert _timeless(there.to_dict()) == _timeless(here.to_dict())


def test_the_command_line_takes_a_scheduler(cluster):
    command = "compare", "planted:nodes=500", "--sampler", "node", "--repeats", 2, "--json"
    there = cli(*command, "--scheduler", cluster.scheduler_address)
    assert _timeless(json.loads(there.stdout)) == _timeless(json.loads(cli(*command).stdout))


def test_tables_that_cannot_be_read_are_refused():
    pl.DataFrame({"a": [0.5], "b": [1.5]}).write_parquet("floats.parquet")
    for name, message in {"absent": "Cannot read absent", "floats.parquet": "float64"}.items():
        with pytest.raises(ns.InputError, match=message):
            ns.load(f"dask:{name}")


def test_an_integer_id_that_is_missing_is_refused():
    with pytest.raises(ns.InputError, match="nothing in place of a node's id, 1 time"):
        ns.load(write_parquet([(1, 2), (2, 3), (3, 4), (4, None)]))


def test_unsigned_ids_keep_their_value():
    rows = [(2**63 + 1, 1, 1.0), (2**64 - 1, 1, 1.0), (1, 2, 1.0)]
    types = {"source": pl.UInt64, "target": pl.Int32, "weight": pl.Float64}
    pl.DataFrame(rows, types, orient="row").write_parquet("edges.parquet")
    assert_same_graph(ns.load("dask:edges.parquet"), in_memory(rows))


def _timeless(value):
    if isinstance(value, dict):
        return {key: _timeless(item) for key, item in value.items() if "seconds" not in key}
    return list(map(_timeless, value)) if isinstance(value, list) else value


def test_two_kinds_of_node_never_merge_silently():
    pl.DataFrame({"userId": [1, 1, 3], "movieId": [1, 2, 2]}).write_parquet("shared.parquet")
    with pytest.raises(ns.InputError, match=r"prefix.*--one-mode"):
        ns.load("dask:shared.parquet")
    assert ns.load("dask:shared.parquet", two_mode=False).node_count == 3
    pl.DataFrame({"userId": [1, 1, 3], "movieId": [7, 8, 8]}).write_parquet("apart.parquet")
    assert ns.load("dask:apart.parquet").node_count == 4


def test_a_guessed_weight_removes_no_edge():
    table = pl.DataFrame({"source": range(201), "target": range(1, 202), "value": [5] * 200 + [0]})
    table.write_parquet("late.parquet")
    with pytest.raises(ns.InputError, match="--weight none"):
        ns.load("dask:late.parquet")
    assert ns.load("dask:late.parquet", weight="none").edge_count == 201
