"""A mask of nodes is read as one or refused, and never taken for the positions 0 and 1."""

import networkx as nx
import pytest

import netsample as ns
from netsample.access.probe import Probe

CLUB = nx.karate_club_graph()
GRAPH = ns.load(CLUB)
MASK = GRAPH.attributes["club"] == "Officer"
MASKED = [node for node, club in CLUB.nodes(data="club") if club == "Officer"]


@pytest.mark.parametrize("mask", [MASK, MASK.tolist()], ids=["array", "list"])
def test_a_mask_selects_its_nodes(mask):
    part = GRAPH.subgraph(mask).to_networkx()
    assert list(part) == MASKED == GRAPH.ids_of(mask).tolist()
    assert nx.utils.edges_equal(part.edges, CLUB.subgraph(MASKED).edges)
    assert GRAPH.degrees_of(mask).tolist() == [CLUB.degree[node] for node in MASKED]


def test_a_store_takes_a_mask_as_a_graph_does(tmp_path):
    ns.convert(GRAPH, tmp_path / "club.nsg")
    assert ns.load(tmp_path / "club.nsg").ids_of(MASK).tolist() == MASKED


def test_no_nodes_give_an_empty_graph():
    assert GRAPH.subgraph([]).node_count == GRAPH.subgraph(MASK & False).node_count == 0


@pytest.mark.parametrize(
    ("nodes", "message"), [(MASK[:5], "5 values, for 34"), ([0.5], "0.5"), (["3"], "find")]
)
def test_what_names_no_positions_is_refused(nodes, message):
    with pytest.raises(ns.InputError, match=message):
        GRAPH.subgraph(nodes)


@pytest.mark.parametrize("position", [-1, 34, 2**32 + 1])
def test_a_position_outside_the_graph_is_refused(position):
    with pytest.raises(IndexError):
        GRAPH.subgraph([position])


def test_a_mask_is_refused_where_it_has_no_meaning():
    oracle = ns.Oracle(CLUB.neighbors)
    oracle.handles(CLUB)
    probe = Probe(GRAPH, budget=34)
    for call in (
        lambda: GRAPH.has_edges(MASK, ~MASK),
        lambda: ns.graph_from_positions(GRAPH.ids, MASK, ~MASK),
        lambda: oracle.ids_of(MASK),
        lambda: oracle.fetch(MASK),
        lambda: probe.query_many(MASK),
        lambda: probe.are_queried(MASK),
        lambda: probe.degrees(MASK),
    ):
        with pytest.raises(ns.InputError, match="not a mask"):
            call()
