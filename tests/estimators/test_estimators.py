"""Estimates against networkx, and intervals against their promise."""

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import netsample as ns

REFERENCE = nx.powerlaw_cluster_graph(2500, 3, 0.6, seed=2)
REFERENCE.add_nodes_from(range(2500, 2800))
GRAPH = ns.load(REFERENCE)
LINKED = GRAPH.subgraph(np.arange(2500, dtype=np.int32))
TRUTH = {
    "node-count": 2800,
    "edge-count": REFERENCE.number_of_edges(),
    "clustering": nx.average_clustering(REFERENCE),
    "transitivity": nx.transitivity(REFERENCE),
    "assortativity": nx.degree_assortativity_coefficient(REFERENCE),
}


def test_exact_values_and_estimates_agree_with_networkx():
    result = ns.estimate(GRAPH, estimators=list(TRUTH), draws=60_000)
    for name, truth in TRUTH.items():
        estimate = result.estimates[name]
        assert result.exact[name].value == pytest.approx(truth)
        assert abs(estimate.value - truth) < estimate.high - estimate.low < abs(truth) / 2


def test_the_interval_of_uniform_draws_is_students_with_room_for_undrawn_terms():
    result = ns.estimate(GRAPH, sampler="node", draws=12, seed=5)
    degrees, mean = result.sample.degrees, result.estimates["mean-degree"]
    squares = (degrees - degrees.mean()) ** 2
    freedom = min(3 * squares.sum() ** 2 / (squares**2).sum(), 11)
    assert mean.value == pytest.approx(degrees.mean())
    student = 1.04 * stats.t.ppf(0.975, freedom) * stats.sem(degrees)
    pulls = (degrees - degrees.mean()) / 13
    undrawn = 3.7 * pulls[pulls > 0].mean()
    assert mean.high - mean.value == pytest.approx(np.hypot(student, undrawn))


@pytest.mark.parametrize("access", ["crawl", "degrees", "nodes", "edges", "nodes,edges", "whole"])
def test_intervals_and_bands_cover_without_being_wide(access):
    errors, margins, inside = [], [], []
    for seed in range(120):  # fewer leave the 95% quantile too uncertain
        result = ns.estimate(LINKED, access=access, budget=400, metrics=["ks"], seed=seed)
        mean = result.estimates["mean-degree"]
        errors.append(abs(mean.value - LINKED.degrees.mean()))
        margins.append(mean.high - mean.value)
        inside.append(result.metrics["ks"].value <= result.estimates["degree-distribution"].band)
    assert np.mean(np.less(errors, margins)) >= 0.85
    assert np.mean(inside) >= 0.85
    assert np.median(margins) < 1.8 * np.quantile(errors, 0.95)


def test_reading_everything_leaves_no_error():
    result = ns.estimate(GRAPH, sampler="whole", estimators=["node-count"])
    mean, count = result.estimates["mean-degree"], result.estimates["node-count"]
    assert mean.low == mean.high == pytest.approx(GRAPH.degrees.mean())
    assert count.value == pytest.approx(2800)
    assert result.estimates["degree-distribution"].band == 0
    assert result.reliable


def test_a_count_without_meetings_is_not_trusted():
    ring = ns.graph_from_edges(np.arange(200_000), np.roll(np.arange(200_000), 1))
    result = ns.estimate(ring, estimators=["node-count"], budget=60)
    assert result.estimates["node-count"].low is None
    assert not result.reliable


def test_edge_estimators_refuse_a_design_without_edges():
    with pytest.raises(ns.InputError, match=r"both ends read.*These fit: .*jumps"):
        ns.estimate(GRAPH, sampler="node", estimators=["clustering"])


def test_an_undefined_value_is_an_error():
    with pytest.raises(ns.InputError, match="degrees are all equal"):
        ns.estimate(nx.cycle_graph(200), estimators=["assortativity"])


def test_a_count_is_close_where_most_nodes_are_leaves():
    rng = np.random.default_rng(1)
    hubs = (rng.random(60_000) ** 4 * 2000).astype(int)
    graph = ns.graph_from_edges(hubs, 2000 + np.arange(60_000))
    for seed in range(5):
        result = ns.run(graph, access="edges", estimators=["node-count"], budget=1000, seed=seed)
        assert result.estimates["node-count"].value == pytest.approx(graph.node_count, rel=0.2)
