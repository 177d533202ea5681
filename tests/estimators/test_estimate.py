"""The front: its choice of design, its doubts and its stopping rule."""

import json

import networkx as nx
import numpy as np
import pytest

import netsample as ns
from helpers import cli, oracle_of
from netsample.testing import Rehearsal

GRAPH = ns.load("planted:nodes=20000,degree=10,mixing=0.3")


class TellsItsSize(Rehearsal):
    offers = frozenset()


def doubts(result):
    assert not result.reliable
    return " ".join(result.notes)


def mean_degree(result):
    return result.sample.total(result.sample.degrees) / result.sample.total()


@pytest.mark.parametrize(
    ("access", "design", "population"),
    [
        ("whole", "mixed", "all nodes"),
        ("nodes", "jumps", "all nodes"),
        ("edges", "node-by-edge", "nodes that have neighbours"),
        ("degrees", "tours", "the nodes within reach of the start"),
        ("crawl", "tours", "the nodes within reach of the start"),
    ],
)
def test_the_design_follows_the_access(access, design, population):
    printed = ns.estimate(GRAPH, access=access).to_dict()
    assert printed["recipe"]["sampler"]["name"] == design
    assert (printed["population"].split(",")[0], printed["reliable"]) == (population, True)


def test_an_oracle_is_asked_once_a_node_and_has_no_exact_value():
    oracle = oracle_of(GRAPH, start=[3])
    result = ns.estimate(oracle, budget=600)
    assert len(oracle.asked) == len(set(oracle.asked)) == 600
    assert result.estimates["mean-degree"].value == pytest.approx(GRAPH.degrees.mean(), rel=0.15)
    assert not result.exact


def test_too_short():
    assert "Too short" in doubts(ns.estimate(GRAPH, budget=20))


def test_trapped_in_a_small_component():
    graph = nx.disjoint_union(nx.complete_graph(4), nx.path_graph(100))
    assert "only 4 of the 104 nodes" in doubts(ns.estimate(graph, access="crawl", start=0))


@pytest.mark.parametrize("sampler", ["tours", "random-walk"])
def test_trapped_on_a_grid(sampler):
    grid = ns.load(nx.to_scipy_sparse_array(nx.hexagonal_lattice_graph(60, 60)))
    assert "Trapped" in doubts(ns.estimate(grid, sampler=sampler, access="crawl", budget=1000))


@pytest.mark.parametrize("seed", range(3))
def test_walkers_that_each_stay_in_their_own_cave_are_trapped(seed):
    caves = nx.connected_caveman_graph(200, 30)
    shuffled = nx.random_regular_graph(29, len(caves), seed=1)
    starts = list(range(0, len(caves), 600))
    options = {"sampler": "random-walk:walkers=10", "access": "crawl", "start": starts}
    assert "own old tracks" in doubts(ns.estimate(caves, budget=1000, seed=seed, **options))
    assert ns.estimate(shuffled, budget=1000, seed=seed, **options).reliable


def test_trapped_around_a_hub():
    pocket = nx.star_graph(3000)
    pocket.add_edges_from(nx.path_graph(range(3000, 9000)).edges)
    assert "one hub" in doubts(ns.estimate(pocket, access="crawl", start=0, budget=100))


@pytest.mark.parametrize("sampler", ["tours", "random-walk"])
def test_trapped_in_one_of_two_large_parts(sampler):
    parts = [nx.gnm_random_graph(3000, edges, seed=1) for edges in (9000, 30000)]
    graph = nx.disjoint_union(*parts)
    graph.add_edge(0, 3000)
    options = {"sampler": sampler, "access": "crawl", "start": 4000, "budget": 600}
    assert "of the 6,000 nodes" in doubts(ns.estimate(TellsItsSize(ns.load(graph)), **options))
    # A rehearsal on the file must not use a size that the crawl would not be told.
    rehearsed, real = (ns.estimate(each, **options) for each in (graph, oracle_of(ns.load(graph))))
    assert rehearsed.to_dict()["reliable"] == real.reliable
    assert "which misses it" in rehearsed.verdict


@pytest.mark.parametrize("access", ["crawl", "degrees"])
def test_a_crawl_that_meets_one_pocket_suspects_others(access):
    pocket = nx.gnp_random_graph(400, 0.02, seed=1)
    pocket.add_edges_from((0, node) for node in range(1, 400))
    graph = nx.disjoint_union(pocket, nx.barabasi_albert_graph(5000, 4, seed=1))
    graph.add_edge(0, 400)
    wary = ns.estimate(graph, access=access, start=[0, 400])
    assert "hang on few edges" in " ".join(wary.notes) and mean_degree(wary).widening > 2
    graph.add_edges_from((node, 400 + 12 * node + k) for node in range(400) for k in range(6))
    joined = ns.estimate(graph, access=access, start=0)
    assert joined.reliable and mean_degree(joined).widening < 1.5


def test_seeing_no_further_node_is_no_census():
    graph = nx.disjoint_union(nx.gnp_random_graph(600, 0.2, seed=1), nx.path_graph(2))
    result = ns.estimate(graph, access="degrees", start=0, budget=200)
    mean = result.estimates["mean-degree"]
    assert not result.sample.is_census and mean.low < 2 * (graph.size() - 1) / 600 < mean.high


def test_tours_find_the_shops_that_only_a_few_customers_list():
    rng = np.random.default_rng(1)
    shops = 50_000 + (rng.random(100_000) ** 3 * 500).astype(int)
    graph = ns.graph_from_edges(rng.integers(50_000, size=100_000), shops)
    runs = [ns.estimate(graph, access="crawl", budget=1000, seed=seed) for seed in range(10)]
    errors = [run.estimates["mean-degree"].value / graph.degrees.mean() - 1 for run in runs]
    assert np.median(np.abs(errors)) < 0.025


def test_an_interval_leans_towards_rare_large_values():
    ages = np.random.default_rng(1).lognormal(0, 2, GRAPH.node_count)
    attributes = {"age": dict(zip(GRAPH.ids.tolist(), ages.tolist(), strict=True))}
    mean, *_ = ns.estimate(GRAPH, sampler="node", attributes=attributes).estimates.values()
    assert mean.high - mean.value > 1.05 * (mean.value - mean.low)


def test_uniform_draws_cannot_vouch_for_a_mean_that_hubs_decide():
    hubs = ns.load(nx.barabasi_albert_graph(5000, 1, seed=1))
    runs = [ns.estimate(hubs, sampler="node", budget=300, seed=seed) for seed in range(100)]
    means = [run.estimates["mean-degree"] for run in runs]
    assert sum("Heavy tail" in mean.reason for mean in means) >= 75
    assert (
        sum(mean.reliable and not mean.low < hubs.degrees.mean() < mean.high for mean in means) <= 5
    )
    assert all(run.estimates["degree-distribution"].reliable for run in runs)
    assert ns.estimate(nx.gnm_random_graph(2000, 8000, seed=1), sampler="node").reliable


def test_a_graph_that_was_read_whole_is_counted():
    result = ns.estimate(nx.karate_club_graph(), budget="100%", estimators=["node-count"])
    mean, count = result.estimates["mean-degree"], result.estimates["node-count"]
    assert result.reliable and count.low == count.high == 34
    assert (mean.low, mean.high) == pytest.approx([156 / 34] * 2)


def test_walkers_in_different_worlds_disagree():
    parts = [nx.random_regular_graph(degree, 4000, seed=1) for degree in (4, 12)]
    result = ns.estimate(
        nx.disjoint_union(*parts), sampler="random-walk", start=[0, 4000], budget=600
    )
    mean = result.estimates["mean-degree"]
    assert not result.reliable and mean.low < 4 and mean.high > 12


@pytest.mark.parametrize("access", ["crawl", "nodes,edges"])
def test_the_target_error_is_kept(access):
    results = [
        ns.estimate(GRAPH, access=access, target_error=0.04, metrics=["ks"], seed=seed)
        for seed in range(30)
    ]
    assert all(result.estimates["degree-distribution"].band <= 0.04 for result in results)
    assert np.mean([result.metrics["ks"].value <= 0.04 for result in results]) >= 0.9
    assert np.median([result.sample.cost.queries for result in results]) < 3 * (1.36 / 0.04) ** 2


def test_the_budget_can_run_out_before_the_target():
    oracle = oracle_of(GRAPH, start=[3])
    result = ns.estimate(oracle, target_error=0.02, budget=500)
    assert "The budget ran out after 500 queries" in doubts(result)
    assert len(oracle.asked) == 500


@pytest.mark.parametrize("access", ["crawl", "whole"])
def test_a_small_graph_is_read_whole_to_reach_the_target(access):
    result = ns.estimate(nx.karate_club_graph(), access=access, target_error=0.001)
    assert result.estimates["mean-degree"].value == pytest.approx(156 / 34)
    assert result.reliable


@pytest.mark.parametrize("options", [{"target_error": 0}, {"target_error": 0.1, "draws": 50}])
def test_a_bad_target_is_refused(options):
    with pytest.raises(ns.InputError, match=r"target.error"):
        ns.estimate(GRAPH, **options)


def test_the_command_prints_what_python_returns_and_its_recipe_repeats_it():
    printed = json.loads(cli("estimate", "--target-error", 0.05, "--json").stdout)
    assert printed["estimates"] == ns.estimate(target_error=0.05).to_dict()["estimates"]
    assert printed["estimates"] == ns.run(recipe=printed["recipe"]).to_dict()["estimates"]
    distribution = printed["estimates"]["degree-distribution"]
    band = distribution["cumulative"]
    assert band["low"][0] < distribution["value"][0] < band["high"][0]
    assert "95% band" in cli("estimate").stdout
