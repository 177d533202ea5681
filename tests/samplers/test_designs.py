"""Each design against its exact law."""

import networkx as nx
import numpy as np
import pytest

import netsample as ns
from helpers import oracle_of
from netsample.testing.inputs import lopsided_graph

GRAPH = lopsided_graph()
DEGREES = GRAPH.degrees
LAWS = {
    "non-backtracking": DEGREES,
    "delayed-acceptance": np.ones(len(DEGREES)),
    "jumps:weight=2.5": DEGREES + 2.5,
    "frontier:walkers=5": DEGREES,
    "respondent-driven:coupons=1,seeds=200": DEGREES,
    "edge": DEGREES,
    "mixed:edges=0.6": 0.6 * DEGREES + 0.4 * DEGREES.mean(),
}


def draw(sampler, draws=150_000, graph=GRAPH, **options):
    return ns.run(graph, sampler=sampler, draws=draws, **options).sample


@pytest.mark.parametrize(("sampler", "law"), LAWS.items(), ids=list(LAWS))
def test_draws_follow_the_stated_law(sampler, law):
    sample = draw(sampler)
    assert len(sample) == 150_000
    assert np.bincount(sample.nodes) / len(sample) == pytest.approx(law / law.sum(), rel=0.08)
    stated = sample.probabilities / law[sample.nodes]
    assert stated == pytest.approx(stated[0], rel=0.01)


@pytest.mark.parametrize(
    "sampler", ["random-walk", "non-backtracking", "jumps", "frontier", "edge"]
)
def test_steps_are_uniform_edges(sampler):
    sample = draw(sampler)
    stepped = sample.previous >= 0
    counts = np.zeros((GRAPH.node_count,) * 2)
    np.add.at(counts, (sample.previous[stepped], sample.nodes[stepped]), 1)
    edges = GRAPH.to_scipy().toarray()
    assert counts / counts.sum() == pytest.approx(edges / edges.sum(), rel=0.15)


def test_non_backtracking_turns_back_only_at_leaves():
    nodes = draw("non-backtracking:walkers=1", 5000).nodes
    assert np.array_equal(nodes[2:] == nodes[:-2], DEGREES[nodes[1:-1]] == 1)


def test_delayed_acceptance_turns_back_less_than_metropolis_hastings():
    def turns(sampler):
        nodes = draw(f"{sampler}:walkers=1", 20_000, ns.load(nx.petersen_graph())).nodes
        return (nodes[2:] == nodes[:-2]).mean()

    assert turns("delayed-acceptance") == 0
    assert turns("metropolis-hastings") == pytest.approx(1 / 3, abs=0.02)


def test_respondents_recruit_their_neighbours_in_waves():
    sample = draw("respondent-driven:seeds=3,coupons=3", 9 + 27 + 81)
    assert np.bincount(sample.design.waves).tolist() == [9, 27, 81]
    assert np.bincount(sample.design.groups).tolist() == [39, 39, 39]
    assert GRAPH.to_scipy()[sample.previous, sample.nodes].all()


@pytest.mark.parametrize("access", ["crawl", "degrees"])
def test_tours_count_each_kind_of_node_once_on_average(access):
    graph = ns.load(nx.powerlaw_cluster_graph(3000, 2, 0.5, seed=1))
    kinds = np.digitize(graph.degrees, [3, 4, 8])
    totals = []
    for seed in range(60):
        sample = ns.run(graph, sampler="tours", access=access, budget=400, seed=seed).sample
        assert sample.cost.queries == 400
        counted = sample.listed or sample
        totals.append(np.bincount(kinds[counted.nodes], 1 / counted.probabilities, 4))
    assert np.mean(totals, axis=0) == pytest.approx(np.bincount(kinds), rel=0.06)


@pytest.mark.parametrize("sampler", ["mixed", "jumps", "node-by-edge:neighbors=true"])
def test_listed_neighbours_weigh_every_node_alike(sampler, monkeypatch):
    monkeypatch.setattr("netsample_plugins.samplers.listed.ROOM", 0)  # so the hub's list is thinned
    listed = draw(sampler, 60_000).listed
    weights = np.bincount(listed.nodes, 1 / listed.probabilities)
    assert weights / weights.mean() == pytest.approx(1, rel=0.05)
    assert np.array_equal(listed.degrees, DEGREES[listed.nodes])


def test_listed_neighbours_need_their_degrees_offered():
    assert draw("jumps", 100, access="nodes").listed is None


@pytest.mark.parametrize("sampler", ["tours", "non-backtracking", "respondent-driven"])
def test_a_crawl_gives_the_sample_that_memory_does(sampler):
    graph = ns.load("planted:nodes=1500,degree=5")
    options = {"sampler": sampler, "access": "crawl", "budget": 300, "start": 7}
    here, there = (ns.run(source, **options).sample for source in (graph, oracle_of(graph)))
    assert here.ids.tolist() == there.ids.tolist()
    assert here.probabilities == pytest.approx(there.probabilities)


def test_the_seed_starts_outside_tiny_components():
    graph = nx.disjoint_union_all([nx.cycle_graph(300), *[nx.path_graph(2)] * 200])
    graph = ns.load(graph)
    assert all(draw("random-walk", 10, graph, seed=seed).nodes.max() < 300 for seed in range(10))


def test_tours_read_a_whole_graph_without_drawing_it_many_times_over():
    graph = ns.load(nx.lollipop_graph(50, 2000))
    sample = ns.run(graph, sampler="tours", access="crawl", budget="100%", start=0).sample
    assert sorted(sample.nodes) == list(range(2050))


def test_mixed_counts_each_node_once_when_all_were_drawn():
    listed = draw("mixed", 5000, access="nodes,edges").listed
    assert np.bincount(listed.nodes, 1 / listed.probabilities) == pytest.approx(1)


def test_a_walk_of_many_walkers_is_the_same_in_any_stretches_and_on_any_source(monkeypatch):
    options = {"sampler": "metropolis-hastings:walkers=70", "draws": 3000, "start": 0}
    crawled = ns.run(oracle_of(GRAPH), **options).sample.ids
    monkeypatch.setattr("netsample.access.lockstep.STRETCH", 200)
    for jobs in 1, 2, 3:
        assert ns.run(GRAPH, **options, jobs=jobs).sample.ids.tolist() == crawled.tolist()


def test_side_draws_from_part_of_a_long_list_keep_their_probabilities(monkeypatch):
    monkeypatch.setattr("netsample_plugins.samplers.walks.profiles.rounds.LONGEST_LIST", 5)
    graph = ns.load(nx.barabasi_albert_graph(3000, 2, seed=1))
    options = {"sampler": "profile-walk", "estimators": ["degree-distribution"], "budget": 400}
    runs = [ns.run(graph, **options, seed=seed) for seed in range(20)]
    lowest = np.mean([run.estimates["degree-distribution"].value[0] for run in runs])
    assert lowest == pytest.approx(np.mean(graph.degrees == 2), abs=0.02)
