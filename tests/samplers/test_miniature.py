"""The miniature's promises, and the books that its search keeps."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netsample as ns
from helpers import graphs, oracle_of, real_file
from netsample_plugins.samplers.miniature import search
from netsample_plugins.samplers.miniature.targets import CLUSTERING, DEGREE, LABELS, SUMS

KS = ("degree-ks", "clustering-ks", "core-ks", "distance-ks")


@pytest.fixture(scope="module")
def network():
    made = nx.dual_barabasi_albert_graph(4000, 1, 4, 0.5, seed=1)
    made.add_edges_from(nx.watts_strogatz_graph(1000, 4, 0.05, seed=1).edges)
    nx.set_node_attributes(made, {v: "aab"[v % 3] for v in made} | {3999: "rare"}, "kind")
    return made


@pytest.fixture(scope="module")
def graph(network):
    return ns.load(network)


def scores(result):
    return {name: score.value for name, score in result.metrics.items()}


@settings(max_examples=40)
@given(network=graphs(max_nodes=24), data=st.data())
def test_it_is_an_induced_subgraph_of_the_exact_size(network, data):
    size = data.draw(st.integers(1, len(network)))
    include = data.draw(st.lists(st.sampled_from(list(network)), max_size=size))
    options = data.draw(st.sampled_from([{}, {"access": "nodes"}, {"budget": size}]))
    result = ns.shrink(network, nodes=size, include=include, metrics=[], **options)
    small = result.reconstruction.to_networkx()
    assert len(small) == size and set(include) <= set(small)
    assert nx.utils.edges_equal(small.edges(data=True), network.subgraph(small).edges(data=True))


def test_it_is_far_closer_than_other_samplers(graph):
    def mean_ks(sampler):
        return np.mean([*scores(ns.shrink(graph, nodes=400, sampler=sampler, metrics=KS)).values()])

    assert 2 * mean_ks(None) < min(map(mean_ks, ["forest-fire", "random-walk", "node-by-edge"]))


def test_it_is_connected_and_keeps_shares_rare_classes_and_included_nodes(graph):
    result = ns.shrink(graph, nodes=200, include=[3500, "3600"])
    small = result.reconstruction
    assert nx.is_connected(small.to_networkx()) and {3500, 3600, 3999} <= set(small.ids.tolist())
    assert scores(result)["label-gap"] < 0.015 and scores(result)["homophily-gap"] < 0.03


def test_components_keep_their_shares_and_small_ones_stay_whole():
    large = [nx.barabasi_albert_graph(nodes, 2, seed=1) for nodes in (1000, 500)]
    network = nx.disjoint_union_all([*large, *[nx.cycle_graph(3)] * 100, nx.empty_graph(200)])
    small = ns.shrink(network, nodes=200, metrics=[]).reconstruction.to_networkx()
    first, second, *others = sorted(map(len, nx.connected_components(small)), reverse=True)
    assert (first, second) == (100, 50) and sum(others) == 50
    assert others.count(2) <= 1 and 5 <= others.count(3) <= 15  # the last may be cut short


def test_the_tally_stays_exact_from_swap_to_swap(graph, monkeypatch):
    measure, checked = search._measure, []

    def compared(members, targets, ledger, *rest):
        kept = ledger.tally.copy()
        remoteness = measure(members, targets, ledger, *rest)
        if kept.any():
            exact = [DEGREE, CLUSTERING, LABELS]
            assert kept[exact] == pytest.approx(ledger.tally[exact])
            assert kept[SUMS] == pytest.approx(ledger.tally[SUMS], rel=0.05)
            checked.append((members.nodes.copy(), members.triangles.copy()))
        return remoteness

    monkeypatch.setattr(search, "_measure", compared)
    ns.shrink(graph, nodes=150, metrics=[])
    nodes, triangles = checked[-1]
    expected = nx.triangles(graph.subgraph(nodes).to_networkx())
    assert triangles.tolist() == [expected[node] for node in nodes] and triangles.any()


def test_it_says_when_the_size_cannot_hold_the_degrees():
    result = ns.shrink(nx.complete_graph(30), nodes=10)
    assert result.reconstruction.edge_count == 45
    assert "size of 10 cannot hold the original's degrees: 100.0%" in result.notes[0]


def test_it_says_when_classes_do_not_fit():
    ring = nx.cycle_graph(100)
    nx.set_node_attributes(ring, {v: v // 10 for v in ring}, "arc")
    result = ns.shrink(ring, nodes=15)
    assert nx.is_connected(result.reconstruction.to_networkx())
    assert any("of the 10 classes of 'arc'" in note for note in result.notes)


def test_it_says_when_included_nodes_cannot_be_connected():
    result = ns.shrink(nx.path_graph(100), nodes=10, include=[0, 99])
    assert any("has 2 components" in note for note in result.notes)


def test_a_store_keeps_a_class_that_no_draw_would_find(tmp_path):
    graph = ns.load("planted:nodes=30000,degree=6,size=10000,mixing=0.05")
    graph.attributes["community"][12345] = 9
    ns.convert(graph, tmp_path / "graph.nsg")
    result = ns.shrink(tmp_path / "graph.nsg", nodes=300, budget=5000)
    assert 12345 in result.reconstruction.ids and scores(result)["component-gap"] == 0
    assert scores(result)["label-gap"] < 0.02


def test_a_label_that_few_nodes_have_is_kept_and_other_attributes_are_named():
    network = nx.barabasi_albert_graph(1000, 2, seed=1)
    nx.set_node_attributes(network, {998: "fraud", 999: "bot"}, "flag")
    nx.set_node_attributes(network, {v: v % 60 for v in network}, "code")
    result = ns.shrink(network, nodes=100, metrics=[])
    assert {998, 999} <= set(result.reconstruction.ids.tolist())
    assert (
        "Did not match 1 attribute(s), so their rare values may be lost: 'code'" in result.notes[0]
    )


def test_an_attribute_that_is_a_function_is_scored(graph):
    result = ns.shrink(
        graph, nodes=100, attributes={"odd": lambda v: v % 2}, metrics=["label-gap:column=odd"]
    )
    assert scores(result)["label-gap:column=odd"] < 0.02


def test_only_the_named_attributes_are_aimed_at(graph):
    result = ns.shrink(graph, nodes=20, sampler="miniature:labels=").to_dict()
    assert set(result["metrics"]) - set(result["aimed_at"]) == {"label-gap", "homophily-gap"}


def test_a_crawl_chooses_among_the_nodes_it_read(graph, network):
    crawl = oracle_of(graph, start=[0])
    result = ns.shrink(crawl, nodes=300, include=[77])
    small = result.reconstruction.to_networkx()
    assert len(small) == 300 and {77} <= set(small) <= set(crawl.asked) and len(crawl.asked) == 2000
    assert nx.is_connected(small) and nx.utils.edges_equal(
        small.edges, network.subgraph(small).edges
    )
    assert result.metrics.keys().isdisjoint(["core-ks", "component-gap"])
    assert "against an estimated" in result.verdict
    rehearsed = ns.shrink(graph, nodes=300, access="crawl", budget=3500)
    assert scores(rehearsed)["degree-ks"] < 0.1 and scores(rehearsed)["clustering-ks"] < 0.1
    assert "core-ks" in rehearsed.metrics.keys() - rehearsed.to_dict()["aimed_at"]


def test_a_crawl_that_reads_all_within_reach_estimates_nothing():
    network = nx.disjoint_union(nx.cycle_graph(30), nx.path_graph(30))
    result = ns.shrink(oracle_of(ns.load(network), start=[0]), nodes=40)
    assert result.reconstruction.node_count == 30 and scores(result)["core-ks"] == 0
    assert result.notes == [
        "The original is taken to be the 30 nodes within reach.",
        "The graph has 30 nodes, not 40: no more could be read.",
    ]


def test_a_trapped_crawl_is_not_reliable():
    assert not ns.shrink("planted:mixing=0.0005", nodes=100, access="crawl", metrics=[]).reliable


def test_hidden_nodes_are_never_chosen(graph):
    served = oracle_of(graph)

    def neighbors(node):
        return [] if node % 5 == 1 else next(iter(served.look_up([node]))).ids

    result = ns.shrink(ns.Oracle(neighbors, [0]), nodes=100, budget=1000)
    assert result.reconstruction.node_count == 100 and (result.reconstruction.ids % 5 != 1).all()
    with pytest.raises(ns.InputError, match="6"):
        ns.shrink(ns.Oracle(neighbors, [0]), nodes=100, budget=1000, include=[6])


def test_estimated_targets_are_near_the_true_ones(network):
    broken = nx.disjoint_union_all([network, *[nx.path_graph(4)] * 250])
    result = ns.shrink(broken, nodes=100, budget=4500, metrics=["degree-ks"])
    estimated = result.sample.design.estimated
    assert estimated.degree.mean == pytest.approx(2 * broken.size() / len(broken), rel=0.15)
    assert estimated.clustering.mean == pytest.approx(nx.average_clustering(broken), abs=0.02)
    assert estimated.largest_share == pytest.approx(0.8, abs=0.06)


def stored(parts, folder):
    ns.convert(nx.disjoint_union_all(parts), folder / "graph.nsg")
    return folder / "graph.nsg"


def piece_sizes(result):
    pieces = nx.connected_components(result.reconstruction.to_networkx())
    return sorted(map(len, pieces), reverse=True)


GROUPS = [nx.barabasi_albert_graph(60, 2, seed=seed) for seed in range(5)]


def test_a_store_of_separate_groups_is_shrunk_as_its_file_is(tmp_path):
    store = stored(GROUPS * 60, tmp_path)
    result, best = (
        ns.shrink(store, nodes=500, budget=8000),
        ns.shrink(store, nodes=500, budget="100%"),
    )
    assert piece_sizes(result)[0] < 2 * piece_sizes(best)[0] and piece_sizes(result)[-1] > 1
    assert result.sample.design.estimated.largest_share == 1 / 300


def test_groups_beside_a_giant_component_keep_their_share(tmp_path):
    store = stored(
        [nx.barabasi_albert_graph(9000, 3, seed=1), *[nx.wheel_graph(25)] * 240], tmp_path
    )
    result = ns.shrink(store, nodes=300, budget=9000)
    assert piece_sizes(result)[0] == pytest.approx(180, abs=25)
    assert result.sample.design.estimated.largest_share == pytest.approx(0.6, abs=0.08)


def test_a_largest_component_that_the_queries_do_not_show_is_not_scored(tmp_path):
    store = stored([nx.barabasi_albert_graph(5000, 3, seed=1)] * 2, tmp_path)
    result = ns.shrink(store, nodes=100, budget=2000)
    assert "component-gap" not in result.metrics and "largest component" not in result.verdict
    assert any("do not show how large" in note for note in result.notes)


def test_included_nodes_that_take_the_whole_budget_are_not_scored_against_themselves(graph):
    assert not ns.shrink(oracle_of(graph), nodes=3, budget=3, include=[0, 1, 2]).metrics


def test_pages_keep_their_types():
    result = ns.shrink(
        real_file("musae_facebook_edges.csv"), attributes=real_file("musae_facebook_labels.csv")
    )
    found = scores(result)
    assert max(found["degree-ks"], found["clustering-ks"]) < 0.03 and found["label-gap"] < 0.02
