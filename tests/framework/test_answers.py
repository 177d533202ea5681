"""The first sentences are true of the network, and name the remedy that would help."""

import json
import shlex
from pathlib import Path

import networkx as nx
import pytest

import netsample as ns
from helpers import cli

HUBS = nx.barabasi_albert_graph(2000, 3, seed=1)


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    nx.write_edgelist(HUBS, "edges.txt", data=False)


def test_no_communities_survive_in_a_graph_that_had_none():
    result = ns.sparsify(nx.gnm_random_graph(1000, 4000, seed=1), keep="50%")
    assert "no clear communities were found even in the full graph" in result.headline
    assert all(each["no_better_than_chance"] for each in result.to_dict()["communities"])


def test_a_crawl_says_how_much_its_groups_leave_out():
    caves = nx.relaxed_caveman_graph(2000, 8, 0.2, seed=1)
    result = ns.run(caves, access="crawl", budget=600)
    assert result.unassigned.exact > 0.5
    assert f"About {result.unassigned.share:.1%} of the nodes fit none" in result.headline


def test_a_difference_that_the_answer_names_is_in_its_table():
    early = {"early": lambda node: node < 500}
    result = ns.estimate(HUBS, attributes=early, by="early", budget=800)
    assert "clearly differ in: mean degree (" in result.headline
    assert "higher in group True than in group False), degree distribution" in result.headline
    rows = result.to_text().splitlines()
    assert any(row.startswith("Degree distribution") and "differs" in row for row in rows)


def test_groups_that_are_too_small_are_said_first():
    result = ns.estimate(HUBS, attributes={"team": lambda v: f"t{v % 50}"}, by="team", budget=200)
    assert "no two groups by team" in result.sentences[0]
    assert result.to_frame("groups").is_empty()


def test_numbers_without_a_heading_lead_as_labels():
    Path("labels.txt").write_text("".join(f"{v} {v % 20 * (v % 3 > 0)}\n" for v in HUBS))
    result = ns.estimate("edges.txt", attributes="labels.txt")
    assert "the most common value in column 2 is 0" in result.headline
    assert "mean" not in result.headline and "attribute-mean:column=2" in result.estimates


def test_the_command_repeats_a_run_on_a_graph_that_was_loaded_with_its_table():
    Path("nodes.csv").write_text("id,side,age\n" + "".join(f"{v},s{v % 2},{v}\n" for v in HUBS))
    result = ns.estimate(ns.load("edges.txt", attributes="nodes.csv"), by="side")
    again = cli(*shlex.split(result.command_line.replace("\\\n", ""))[1:], "--json")
    assert json.loads(again.stdout)["estimates"] == json.loads(result.to_json())["estimates"]


def test_an_unscored_copy_gives_its_size():
    result = ns.shrink(HUBS, nodes=100, metrics=[])
    edges = result.reconstruction.edge_count
    assert result.headline == f"The smaller graph has 100 nodes and {edges} edges."


def test_notes_follow_the_answer_and_a_doubt_is_said_once():
    outcome = cli("estimate", "edges.txt", "--access", "crawl", "--budget", 20)
    assert outcome.output.startswith("This result is not reliable. Too short")
    assert outcome.output.count("Too short") == 1 and "Read a table" in outcome.stderr


def test_estimates_have_short_reprs():
    assert repr(ns.Estimate(2.0, 1.0, 3.0)) == "<Estimate: 2 (95% interval: 1 to 3)>"
    assert len(repr(ns.estimate(HUBS).estimates)) < 300
