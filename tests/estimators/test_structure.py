"""The tail, triangles and distances, against networkx, scipy and known laws."""

import networkx as nx
import numpy as np
import pytest
from scipy import optimize, stats
from scipy.sparse.csgraph import shortest_path

import netsample as ns
from helpers import oracle_of

CLUSTERED = nx.powerlaw_cluster_graph(6000, 3, 0.5, seed=1)
GRAPH = ns.load(CLUSTERED)


def with_degrees(degrees):
    stubs = np.random.default_rng(1).permutation(np.repeat(np.arange(len(degrees)), degrees))
    return ns.graph_from_edges(stubs[:-1:2], stubs[1::2])


ZIPF = stats.zipf(2.7).rvs(1_000_000, random_state=1)
POWER_LAW = with_degrees(ZIPF[ZIPF >= 3])


@pytest.mark.parametrize("access", ["crawl", "nodes", "whole"])
def test_the_band_holds_everywhere_and_is_tight_in_the_tail(access):
    held, ratios, top = 0, [], np.quantile(POWER_LAW.degrees, 0.99)
    every = np.arange(POWER_LAW.degrees.max() + 1)
    true = np.cumsum(np.bincount(POWER_LAW.degrees)[::-1])[::-1] / POWER_LAW.node_count
    for seed in range(12):
        result = ns.estimate(POWER_LAW, access=access, budget=2000, seed=seed)
        tail = result.estimates["degree-distribution"].tail
        rows = np.searchsorted(tail.points, every).clip(max=len(tail.points) - 1)
        held += np.all((tail.low[rows] <= true + 1e-9) & (true <= tail.high[rows] + 1e-9))
        ratios.append(tail.high[rows[int(top)]] / tail.low[rows[int(top)]])
    assert held >= 10 and np.median(ratios) < 6


def test_the_exponent_of_a_power_law_is_found():
    result = ns.estimate(POWER_LAW, estimators=["tail-exponent"], access="crawl", budget=3000)
    assert result.estimates["tail-exponent"].value == pytest.approx(2.7, abs=0.15)
    assert "no power law" not in result.verdict


def test_the_exponent_maximises_the_likelihood():
    tail = GRAPH.degrees[GRAPH.degrees >= 8]
    best = optimize.minimize_scalar(
        lambda a: -(stats.zipf.logpmf(tail, a) - stats.zipf.logsf(7, a)).sum(), bounds=(1.5, 5)
    )
    estimator = ns.create("estimator", "tail-exponent:minimum=8")
    assert estimator.exact(GRAPH).value == pytest.approx(best.x, abs=1e-3)


@pytest.mark.parametrize("law", [stats.poisson(12), stats.geom(0.1)])
def test_a_light_tail_is_no_power_law(law):
    graph = with_degrees(law.rvs(30_000, random_state=1))
    assert "no power law" in ns.estimate(graph, estimators=["tail-exponent"]).verdict


@pytest.mark.parametrize("access", ["crawl", "whole"])
def test_triangles(access):
    result = ns.estimate(GRAPH, estimators=["triangles"], access=access, budget=2500)
    true = sum(nx.triangles(CLUSTERED).values()) / 3
    assert result.exact["triangles"].value == true
    assert result.estimates["triangles"].value == pytest.approx(true, rel=0.2)


def test_a_third_partys_walk_serves_the_clustering_estimators():
    class Stroll(ns.Sampler):
        known_probabilities = follows_edges = True

        def sample(self, probe, rng):
            nodes = [probe.starts(rng)[0]]
            while probe.query(following := rng.choice(probe.neighbors(nodes[-1]))):
                nodes.append(following)
            return ns.Trace(nodes[1:], probe.degrees(nodes[1:]), previous=nodes[:-1])

    result = ns.estimate(GRAPH, sampler=Stroll, estimators=["clustering"], budget=2500)
    true = nx.average_clustering(CLUSTERED)
    assert result.estimates["clustering"].value == pytest.approx(true, rel=0.12)


def true_distances(graph, sources=None):
    table = shortest_path(graph.to_scipy(), unweighted=True, indices=sources)
    return table[np.isfinite(table) & (table > 0)].astype(int)


def test_a_small_graph_has_exact_distances():
    graph = ns.load(nx.disjoint_union(nx.karate_club_graph(), nx.path_graph(9)))
    found = ns.estimate(graph, estimators=["mean-distance"]).estimates["mean-distance"]
    distances = true_distances(graph)
    within = np.cumsum(np.bincount(distances)) / len(distances)
    assert found.low == found.high == pytest.approx(distances.mean())
    diameter = np.interp(0.9, within, range(len(within)))
    assert found.related["effective diameter"].value == pytest.approx(diameter)


def test_distances_are_estimated_where_held_and_bounded_on_a_crawl():
    true = true_distances(GRAPH, np.arange(0, 6000, 10)).mean()
    held = ns.estimate(GRAPH, estimators=["mean-distance"]).estimates["mean-distance"]
    assert held.value == pytest.approx(true, rel=0.015) and not held.upper_bound
    for source, access in (oracle_of(GRAPH, start=[3]), "crawl"), (GRAPH, "nodes"):
        result = ns.estimate(source, estimators=["mean-distance"], access=access, budget=1000)
        bound = result.estimates["mean-distance"]
        assert bound.low is None and true < bound.high < 1.2 * true
        assert "between two nodes is at most" in result.verdict


@pytest.mark.parametrize(
    ("target", "allowed"), [("clustering=0.04", 0.04), ("mean-degree=3%", 0.18)]
)
def test_a_target_can_name_an_estimate(target, allowed):
    result = ns.estimate(GRAPH, target_error=target, access="nodes")
    name, estimate = next(iter(result.estimates.items()))
    assert result.reliable and target.startswith(name)
    assert allowed / 3 < (estimate.high - estimate.low) / 2 <= allowed * 1.03


@pytest.mark.parametrize("target", ["5%", "mean-degree=", "mean-degree=0", "mean-degre=1", "x"])
def test_a_bad_target_costs_no_query(target):
    oracle = oracle_of(GRAPH, start=[3])
    with pytest.raises(ns.InputError, match=r"target.error|mean-degree"):
        ns.estimate(oracle, target_error=target)
    assert not oracle.asked


def test_every_estimate_has_a_figure_in_words():
    names = ["triangles", "tail-exponent", "mean-distance", "node-count", "assortativity"]
    attributes = {"age": float, "side": lambda node: "ab"[node % 2]}
    result = ns.estimate(GRAPH, estimators=names, attributes=attributes, by="side")
    panels = result.plot().axes
    assert list(result.estimates)[:5] == names and len(panels) >= len(result.estimates)
    for axes in panels:
        assert axes.get_title("left")[0].isupper() and axes.get_xlabel()


def test_a_target_names_the_estimators_that_were_given():
    class Leaves(ns.Estimator):
        def estimate(self, sample):
            return (sample.total(sample.degrees <= 5) / sample.total()).with_interval()

    result = ns.estimate(GRAPH, estimators=[Leaves()], target_error="leaves=0.05")
    assert result.reliable and result.verdict.startswith("The leaves is 0.")
    fixed = "tail-exponent:minimum=8"
    result = ns.estimate(GRAPH, estimators=[fixed], target_error="tail-exponent=0.5")
    assert [name for name in result.estimates if "tail" in name] == [fixed]


def test_the_mean_distance_allows_for_a_few_remote_nodes():
    graph = nx.barabasi_albert_graph(4500, 3, seed=1)
    nx.add_path(graph, [0, *range(4500, 4530)])
    graph = ns.load(graph)
    true = ns.run(graph, estimators=["mean-distance:searches=5000"]).estimates.popitem()[1].value
    runs = (ns.run(graph, estimators=["mean-distance"], seed=seed) for seed in range(10))
    found = [run.estimates["mean-distance"] for run in runs]
    assert sum(each.low <= true <= each.high for each in found) >= 8
    assert all(each.value == pytest.approx(true, rel=0.015) for each in found)


def test_the_triangles_interval_allows_for_rare_cliques():
    graph = nx.gnm_random_graph(6000, 18000, seed=1)
    for first in range(0, 60, 10):
        graph.add_edges_from(nx.complete_graph(range(first, first + 10)).edges)
    true, graph = sum(nx.triangles(graph).values()) / 3, ns.load(graph)
    options = {"estimators": ["triangles"], "access": "edges", "budget": 600}
    found = [ns.run(graph, seed=seed, **options).estimates["triangles"] for seed in range(30)]
    assert all(true <= each.high for each in found if each.high)
