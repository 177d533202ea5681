import tracemalloc

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from numpy.random import default_rng

import netsample as ns
from helpers import graphs, seeds
from netsample_plugins.clusterers.leiden import level, summary
from netsample_plugins.clusterers.leiden.clusterer import Leiden
from netsample_plugins.clusterers.leiden.level import Level, renumbered


def improved(graph, nodes, labels, seed=0):
    return Leiden().improve(graph, ns.Partition(graph.ids[nodes], labels), default_rng(seed))


@pytest.fixture(params=["room for parts", "room for communities"])
def room(request, monkeypatch):
    if request.param == "room for communities":
        monkeypatch.setattr(summary, "MOST_EDGES", 100)


@pytest.mark.usefixtures("room")
class TestCliques:
    graph = ns.load(nx.ring_of_cliques(6, 10))
    cliques = (np.arange(60) // 10).tolist()

    def test_communities_are_founded_where_the_start_has_none(self):
        assert improved(self.graph, [0, 1], [0, 0]).labels.tolist() == self.cliques

    def test_communities_that_no_single_move_would_join_are_merged(self):
        halves = nx.disjoint_union_all([nx.complete_graph(5)] * 12)
        halves.add_edges_from((node, node + 5) for node in range(60) if node % 10 < 5)
        found = improved(ns.load(halves), range(60), np.arange(60) // 5)
        assert found.labels.tolist() == self.cliques


@pytest.mark.parametrize("most_edges", [10**6, 500])
def test_a_seed_gives_one_result_on_any_number_of_threads(monkeypatch, most_edges):
    monkeypatch.setattr(summary, "MOST_EDGES", most_edges)
    monkeypatch.setattr(level, "LEAST_SHARE", 16)
    monkeypatch.setattr(level, "WORK_PER_READ", 1000)
    graph, found = ns.load(nx.gnm_random_graph(1000, 4000, 1)), set()
    for jobs in 1, 2, 5:
        with ns.kit.using_jobs(jobs):
            found.add(improved(graph, range(100), np.arange(100) % 7).labels.tobytes())
    assert len(found) == 1


@given(graphs(max_nodes=30), seeds)
def test_a_summary_with_room_is_the_exact_graph_between_groups(graph, seed):
    ours, rng = ns.load(graph), default_rng(seed)
    groups, count = renumbered(rng.integers(2, size=ours.node_count, dtype=np.uint32))
    members = np.eye(count)[groups]
    expected = members.T @ ours.to_scipy().toarray() @ members
    made = summary.summary(Level.of(ours), groups, count, rng).graph
    assert made.strengths == pytest.approx(expected.sum(axis=1))
    assert made.weights == pytest.approx(expected[~np.eye(count, dtype=bool) & (expected > 0)])


def test_a_summary_without_room_is_unbiased_and_spares_small_groups(monkeypatch):
    monkeypatch.setattr(summary, "MOST_EDGES", 500)
    graph, rng = ns.load(nx.gnm_random_graph(400, 8000, 1)), default_rng(0)
    groups = np.append(np.arange(399) % 3, 3).astype(np.uint32)
    members, whole = np.eye(4)[groups], Level.of(graph)
    expected = (members.T @ graph.to_scipy() @ members)[~np.eye(4, dtype=bool)]
    drawn = np.array([summary.summary(whole, groups, 4, rng).graph.weights for _ in range(200)])
    assert drawn.mean(axis=0) == pytest.approx(expected, rel=0.05)
    assert (drawn[:, -3:] == expected[-3:]).all() and drawn[:, 0].std() > 0


@pytest.mark.parametrize("weighted", [False, True])
def test_memory_does_not_grow_with_the_edges(monkeypatch, weighted):
    monkeypatch.setattr(summary, "MOST_EDGES", 2000)
    monkeypatch.setattr(level, "WORK_PER_READ", 5000)

    def peak(edges):
        ends = default_rng(0).integers(5000, size=(2, edges))
        graph = ns.graph_from_positions(
            np.arange(5000), *ends, np.ones(edges) if weighted else None
        )
        tracemalloc.start()
        with ns.kit.using_jobs(1):
            improved(graph, range(100), np.arange(100) % 7)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(10_000)  # compiles
    assert peak(500_000) < 1.5 * peak(50_000)


def test_a_few_labelled_nodes_lead_to_the_modularity_of_the_whole_graph():
    graph = ns.load("planted")
    whole = ns.community_counts(graph, Leiden().cluster(graph, default_rng(0))).modularity
    found = improved(graph, range(50), graph.attributes["community"][:50])
    assert ns.community_counts(graph, found).modularity > 0.99 * whole
