"""The communities and hubs that a run hands back, and ``--refine``."""

import json

import networkx as nx
import numpy as np
import polars as pl
import pytest

import netsample as ns
from helpers import cli, oracle_of

GRAPH = ns.load("planted:nodes=3000,degree=8,size=200", largest_component=True)
IN_NETWORKX = GRAPH.to_networkx()


def groups(partition):
    return [set(partition.ids[partition.labels == c].tolist()) for c in range(partition.count)]


@pytest.mark.parametrize("clusterer", ["leiden", "networkx-louvain"])
def test_refining_labels_every_node_about_as_well_as_the_whole_graph_would(clusterer):
    result = ns.run(GRAPH, budget=30, clusterer=clusterer, refine=True, metrics="modularity")
    score, found = result.metrics["modularity"], groups(result.partition)
    assert score.value == pytest.approx(nx.community.modularity(IN_NETWORKX, found))
    assert score.value > 0.98 * score.reference and result.reconstruction.node_count < 1000
    largest = max(found, key=len)
    assert result.communities[0].share == len(largest) / GRAPH.node_count
    top = sorted(sorted(largest), key=IN_NETWORKX.degree, reverse=True)[:3]
    assert result.communities[0].hubs == top


def test_a_store_refines_as_the_graph_does(tmp_path):
    ns.convert(GRAPH, tmp_path / "graph.nsg")
    found = [ns.run(g, refine=True, hold_back="33%") for g in (GRAPH, tmp_path / "graph.nsg")]
    assert np.array_equal(found[0].partition.labels, found[1].partition.labels)


def test_a_crawl_cannot_be_refined():
    with pytest.raises(ns.InputError, match="reads every node's list"):
        ns.run(oracle_of(GRAPH, [7]), refine=True)


def test_the_default_budget_of_a_refined_run_shows_a_bounded_number_of_edges(monkeypatch):
    monkeypatch.setattr("netsample.pipeline.planning.limits.SAMPLED_EDGES", 8000)
    result = ns.run(GRAPH, refine=True, metrics=[])
    assert result.reconstruction.edge_count <= 8375 and 200 < result.sample.cost.queries < 1000


def test_a_hubs_degree_is_true_unless_it_is_marked_as_estimated():
    graph = nx.barabasi_albert_graph(2000, 3, 0)
    result = ns.run(oracle_of(ns.load(graph), [1500]), budget=6, hold_back=0)
    queried = set(result.sample.ids.tolist())
    assert {hub.estimated for hub in result.hubs} == {False, True}
    for hub in result.hubs:
        assert hub.estimated == (hub.node not in queried)
        assert hub.estimated or hub.degree == graph.degree[hub.node]
    assert {each.share for each in result.communities} == {None}  # nothing checked them


def test_out_holds_the_answer_and_the_graph_of_communities(tmp_path):
    ns.convert(GRAPH, tmp_path / "graph.csv")
    printed = cli(
        "run", tmp_path / "graph.csv", "--refine", "--out", out := tmp_path / "out"
    ).stdout
    record = json.loads((out / "result.json").read_text())
    labels = dict(pl.read_csv(out / "communities.csv").iter_rows())
    top = max(IN_NETWORKX, key=IN_NETWORKX.degree)
    expected = {"node": top, "degree": IN_NETWORKX.degree[top], "estimated": False}
    assert record["hubs"][0] == expected | {"community": labels[top]} and str(top) in printed
    assert pl.read_csv(out / "hubs.csv").to_dicts() == record["hubs"]
    shares = [each["share"] for each in record["communities"]]
    assert pl.read_csv(out / "largest-communities.csv")["share"].to_list() == shares

    drawn = nx.read_gexf(out / "community-graph.gexf", node_type=int)
    members = nx.utils.groups(labels)
    assert dict(drawn.nodes(data="nodes")) == {c: len(members[c]) for c in members}
    for first, second, weight in drawn.edges(data="weight"):
        assert weight == nx.cut_size(IN_NETWORKX, members[first], members[second])
    inside = sum(weight for _, weight in drawn.nodes(data="inside"))
    assert inside + drawn.size("weight") == GRAPH.edge_count


@pytest.mark.parametrize("name", ["=1+{}", "[bold]<b>&\x01\uffff{}", (0, "{}")])
def test_any_ids_can_be_shown_and_saved(name, tmp_path):
    graph = nx.ring_of_cliques(4, 4)
    graph = nx.relabel_nodes(graph, lambda v: (v, v) if type(name) is tuple else name.format(v))
    result = ns.run(graph, budget="100%")
    result.save(tmp_path)
    assert result.hubs[0].node in graph and "\x01" not in repr(result) + str(result)
    assert len(nx.read_gexf(tmp_path / "community-graph.gexf")) == 4
    assert not (tmp_path / "hubs.csv").read_text().splitlines()[1].startswith("=")


def test_the_scorecards_chart_shows_the_intervals():
    result = ns.run(GRAPH, access="crawl", budget=300, metrics=["modularity", "conductance"])
    drawn = [each for axes in result.plot().axes for each in axes.collections]
    (lines,) = [each for each in drawn if each.get_label() == "95% interval"]
    ends = [tuple(segment[:, 0]) for segment in lines.get_segments()]
    assert ends == [(score.low, score.high) for score in result.metrics.values()]


def test_hubs_whose_ids_hold_commas_stay_apart():
    graph = nx.relabel_nodes(nx.ring_of_cliques(4, 4), "Smith, {}".format)
    result = ns.run(graph, budget="100%")
    listed = result.to_frame("largest-communities").select("hub_1", "hub_2", "hub_3")
    assert list(map(list, listed.rows())) == [each.hubs for each in result.communities]
    assert f'"{result.communities[0].hubs[0]}", "' in str(result)


def test_an_estimated_degree_is_one_that_the_graph_has_room_for():
    result = ns.run(nx.complete_graph(30), access="crawl", metrics=[])
    assert {hub.degree for hub in result.hubs} == {29}


def test_a_refined_sparsifier_writes_the_full_graphs_communities(tmp_path):
    ns.sparsify(GRAPH, sampler="random-edges", keep="30%", refine=True).save(tmp_path)
    drawn = nx.read_gexf(tmp_path / "community-graph.gexf")
    inside = sum(weight for _, weight in drawn.nodes(data="inside"))
    assert inside + drawn.size("weight") == GRAPH.edge_count
