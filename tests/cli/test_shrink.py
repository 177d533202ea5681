"""The front that writes a miniature."""

import html
import json
import re
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import networkx as nx
import polars as pl
import pytest

import netsample as ns
from helpers import cli

SOURCE = "planted:nodes=400,size=100,degree=6"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def follows():
    """Arcs with a weight and a year in ``in.csv``, and each user's team in ``teams.csv``."""
    arcs = nx.gnm_random_graph(200, 900, seed=1, directed=True).edges
    rows = [(f"u{u}", f"u{v}", 1.0 + u % 4, 2000 + v % 20) for u, v in arcs]
    pl.DataFrame(rows, ["source", "target", "weight", "year"], orient="row").write_csv("in.csv")
    teams = {"node": [f"u{v}" for v in range(200)], "team": ["xy"[v % 2] for v in range(200)]}
    pl.DataFrame(teams).write_csv("teams.csv")
    return rows


@pytest.mark.parametrize("source", ["in.csv", "in.nsg"])
@pytest.mark.parametrize("options", [[], ["--budget", 150], ["--sampler", "forest-fire"]])
def test_the_output_has_the_users_rows_and_attributes(follows, source, options):
    ns.convert("in.csv", "in.nsg", directed=True)
    given = ["--directed"] * (source == "in.csv") + ["--attributes", "teams.csv", *options]
    outcome = cli("shrink", source, "small.graphml", "--nodes", "25%", "--json", *given)
    assert "label-gap" in json.loads(outcome.stdout)["metrics"], outcome.stderr
    small = nx.read_graphml("small.graphml")
    assert small.is_directed() and len(small) == 50
    written = [(u, v, data["weight"], data["year"]) for u, v, data in small.edges(data=True)]
    assert sorted(written) == sorted(row for row in follows if {*row[:2]} <= set(small))
    assert all(team == "xy"[int(node[1:]) % 2] for node, team in small.nodes(data="team"))


@pytest.mark.parametrize("sampler", ["miniature", "forest-fire"])
@pytest.mark.parametrize("kind", ["database", "both lists", "no weights", "out-links"])
def test_a_crawl_keeps_directions_and_weights(follows, kind, sampler):
    whole, read = nx.DiGraph(), None
    whole.add_weighted_edges_from(row[:3] for row in follows)

    def lists(side):
        if kind == "no weights":
            return lambda v: list(side[v])
        return lambda v: ns.Listing([*side[v]], [each["weight"] for each in side[v].values()])

    if kind == "database":
        with closing(sqlite3.connect("in.db")) as database, database:
            database.execute("CREATE TABLE edges (source, target, weight)")
            database.executemany("INSERT INTO edges VALUES (?, ?, ?)", whole.edges(data="weight"))
        source, read = "sqlite:///in.db", {"directed": True}
    else:
        followers = None if kind == "out-links" else lists(whole.pred)
        source = ns.Oracle(lists(whole.succ), ["u0"], followers=followers, directed=True)
    ns.shrink(source, "small.graphml", nodes=60, budget=150, sampler=sampler, read=read, metrics=[])
    small = nx.read_graphml("small.graphml")
    data = False if kind == "no weights" else "weight"
    assert small.is_directed() and len(small) == 60
    assert set(small.edges(data=data)) == set(whole.subgraph(small).edges(data=data))


def test_weights_in_only_one_direction_are_refused():
    ring = ns.Oracle(
        lambda v: ns.Listing([(v + 1) % 9], [2]), [0], followers=lambda v: [(v - 1) % 9]
    )
    with pytest.raises(ns.InputError, match="Give them in both"):
        ns.shrink(ring, nodes=3)


@pytest.mark.parametrize("sampler", ["metropolis-hastings", "edge", "snowball", "discovery"])
def test_any_sampler_gives_the_exact_size(sampler):
    result = ns.shrink(SOURCE, nodes=90, sampler=sampler, metrics=[])
    small = result.reconstruction.to_networkx()
    whole = ns.load(SOURCE).to_networkx()
    assert len(small) == 90 and nx.utils.edges_equal(small.edges, whole.subgraph(small).edges)
    assert "aimed_at" not in result.to_dict()


def test_a_store_is_not_read_whole(monkeypatch):
    ns.convert("planted:nodes=3000,degree=6", "in.nsg")
    in_memory = ns.shrink("planted:nodes=3000,degree=6", nodes=50, budget=1500, metrics=[])
    monkeypatch.setattr(ns.Store, "whole", None)
    result = ns.shrink("in.nsg", "small.csv", nodes=50, budget=1500)
    assert result.reconstruction.ids.tolist() == in_memory.reconstruction.ids.tolist()
    assert "degree-ks" in result.metrics and "distance-ks" not in result.metrics


def test_the_recipe_and_the_reported_command_give_the_same_graph():
    options = "--nodes", 40, "--include", 7, "--include", 9, "--seed", 3
    outcome = cli("shrink", SOURCE, "a.csv", *options, "--out", "o", "--report", "r.html")
    assert re.search(r"degree-ks .* yes", outcome.stdout) and "Aimed at" in outcome.stdout
    ids = ns.load("a.csv").ids.tolist()
    assert ns.run(recipe="o/result.json").reconstruction.ids.tolist() == ids
    page = html.unescape(Path("r.html").read_text("utf-8"))
    assert all(title in page for title in ("The small graph", "Core number", "Distance"))
    command = re.search(r"netsample (shrink [^<]*)", page)[1].replace("\\\n", "")
    Path("a.csv").unlink()
    assert cli(*shlex.split(command)).exit_code == 0
    assert ns.load("a.csv").ids.tolist() == ids


@pytest.mark.usefixtures("follows")
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["in.csv"], "in.csv"),
        (["teams.csv", "--attributes", "teams.csv"], "teams.csv"),
        (["out.zip"], "cannot write"),
        (["out.csv", "--nodes", "0"], "whole number"),
        (["out.csv", "--nodes", "0.3"], "percentage"),
        (["out.csv", "--include", "nobody"], "'nobody' is not in the graph"),
        (["out.csv", "--nodes", 1, "--include", "u1", "--include", "u2"], "Raise --nodes"),
        (["out.csv", "--nodes", 50, "--budget", 20], "Raise --budget"),
        (["out.csv", "--sampler", "node", "--include", "u1"], "cannot include"),
        (["out.csv", "--sampler", "local-degree"], "keeps every node"),
        (["out.csv", "--sampler", "miniature:labels=team"], "--attributes"),
    ],
)
def test_bad_input_writes_nothing(arguments, cause, tmp_path):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    outcome = cli("shrink", "in.csv", *arguments)
    assert outcome.exit_code == 2 and cause in " ".join(outcome.stderr.split())
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
