"""`cluster --around`, against planted communities and networkx's conductance."""

import json

import networkx as nx
import numpy as np
import pytest

import netsample as ns
from helpers import cli, oracle_of

PLANTED = ns.load("planted:nodes=3000,size=60,degree=12,mixing=0.15")
LABELS = PLANTED.attributes["community"]


def test_it_finds_the_planted_community_from_any_source():
    given = np.flatnonzero(LABELS == 7)[:3].tolist()
    oracle = oracle_of(PLANTED)
    crawled, held = (ns.cluster(each, around=given, budget=300) for each in (oracle, PLANTED))
    found = crawled.to_dict()
    assert found["members"] == held.to_dict()["members"] and len(set(oracle.asked)) <= 300
    assert set(found["members"][:3]) == set(given) and not found["cut_short"]
    members = set(np.flatnonzero(LABELS == 7))
    assert len(set(found["members"]) ^ members) < 0.1 * len(members)
    true = nx.conductance(PLANTED.to_networkx(), found["members"])
    assert found["conductance"] == pytest.approx(true)


def test_weights_decide_where_the_edges_do_not():
    graph = nx.complete_graph(30)
    nx.set_edge_attributes(
        graph, {(a, b): 50 if a % 3 == b % 3 else 1 for a, b in graph.edges}, "weight"
    )
    assert sorted(ns.cluster(graph, around=4).to_dict()["members"]) == [*range(1, 30, 3)]


def test_a_community_larger_than_the_budget_is_said_to_be_cut_short():
    result = ns.cluster("planted:nodes=20000,size=2000,degree=20", around=5, budget=100)
    assert result.to_dict()["cut_short"] and result.headline.startswith("The budget ran out")


def test_a_piece_of_a_large_community_is_not_taken_for_one():
    graph = nx.planted_partition_graph(10, 500, 0.03, 0.0002, seed=1)
    assert ns.cluster(graph, around=0).to_dict()["cut_short"]


def test_a_node_with_a_hidden_list_is_a_member():
    ring = nx.ring_of_cliques(30, 10)
    result = ns.cluster(ns.Oracle(lambda v: None if v in (3, 4, 5) else list(ring[v])), around=2)
    assert sorted(result.to_dict()["members"]) == [*range(10)]
    assert "3 of their lists are hidden" in result.headline


def test_nodes_that_share_no_community_are_told_so():
    graph = nx.disjoint_union(nx.karate_club_graph(), nx.complete_graph(6))
    assert ns.cluster(graph, around=[0, 36]).headline.startswith("No one community holds")


def test_a_small_component_is_a_whole_community():
    graph = nx.Graph([("ann", "bob"), ("bob", "cy"), ("cy", "ann"), ("di", "ed")])
    found = ns.cluster(graph, around="ann").to_dict()
    assert sorted(found["members"]) == ["ann", "bob", "cy"]
    assert (found["conductance"], found["cut_short"]) == (0, False)


def test_the_command_takes_ids_as_typed(tmp_path):
    ns.convert(nx.ring_of_cliques(20, 8), edges := tmp_path / "edges.csv")
    outcome = cli("cluster", edges, "--around", 9, "--around", 10, "--json")
    assert sorted(json.loads(outcome.stdout)["members"]) == [*range(8, 16)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"around": 10**6}, "not in the graph"),
        ({"around": []}, "Name a node"),
        ({"around": 1, "runs": 3}, "without --runs"),
        ({"around": [1, 2, 3], "budget": 2}, "Raise --budget"),
    ],
)
def test_mistakes_name_their_remedy(options, message):
    with pytest.raises(ns.InputError, match=message):
        ns.cluster(PLANTED, **options)
