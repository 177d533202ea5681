"""Estimates, and the exact values beside them, describe the nodes that could be drawn."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import netsample as ns


def test_the_exact_value_is_that_of_the_nodes_described():
    reached = nx.barabasi_albert_graph(3000, 4, seed=1)
    graph = nx.disjoint_union(reached, nx.path_graph(600))
    result = ns.estimate(graph, access="crawl", start=0)
    assert result.exact["mean-degree"].value == pytest.approx(2 * reached.size() / 3000)
    assert "3,000 of the 3,600 nodes (83.3%)" in " ".join(result.notes)
    assert ns.estimate(graph).exact["mean-degree"].value == pytest.approx(2 * graph.size() / 3600)


@pytest.mark.parametrize(("needed", "isolated"), [("nodes", 200), ("edges", 0)])
def test_uniform_draws_that_state_no_design_describe_every_component(needed, isolated):
    class Uniform(ns.Sampler):
        needs, known_probabilities, repeats = (needed,), True, True

        def sample(self, probe, rng):
            if needed == "nodes":
                return ns.Trace(probe.random_nodes(100, rng), 1)
            ends = probe.random_edges(100, rng)[:, 0]
            return ns.Trace(ends, probe.degrees(ends))

    parts = [nx.complete_graph(20), *[nx.path_graph(2)] * 300, nx.empty_graph(200)]
    result = ns.estimate(nx.disjoint_union_all(parts), sampler=Uniform, budget=100)
    assert result.exact["mean-degree"].value == pytest.approx(980 / (620 + isolated))


@pytest.mark.parametrize("start", [[0], [0, 1, 2]])
@pytest.mark.parametrize("access", ["crawl", "degrees"])
def test_a_budget_that_ends_at_the_starts_is_too_short(access, start):
    result = ns.estimate("planted", sampler="tours", access=access, start=start, budget=len(start))
    assert not result.reliable
    assert "Too short" in " ".join(result.notes)


def test_edges_describe_the_nodes_that_have_them():
    graph = nx.disjoint_union(nx.cycle_graph(500), nx.empty_graph(100))
    assert ns.estimate(graph, access="edges").exact["mean-degree"].value == 2


@pytest.mark.parametrize("rule", ["quarter", "hubs"])
def test_tours_are_unbiased_when_lists_are_hidden(rule):
    graph = nx.barabasi_albert_graph(8000, 5, seed=1)
    shown = {v for v, degree in graph.degree if (v % 4 if rule == "quarter" else degree < 40)}
    reached = max(nx.connected_components(graph.subgraph(shown)), key=len)
    oracle = ns.Oracle(lambda v: list(graph[v]) if v in shown else None, max(reached))
    runs = [ns.run(oracle, estimators=["node-count"], budget=800, seed=seed) for seed in range(20)]
    counts = [run.estimates["node-count"].value for run in runs]
    assert np.mean(counts) == pytest.approx(len(reached), rel=0.06)


@pytest.mark.parametrize("target_error", [None, 0.1])
def test_a_crawl_whose_draws_were_all_hidden_is_no_census(target_error):
    oracle = ns.Oracle(lambda v: None if v else range(1, 500), start=[0])
    result = ns.estimate(oracle, budget=60, target_error=target_error)
    assert not result.reliable
    assert result.estimates["mean-degree"].low is None


@pytest.mark.parametrize("gap", [None, float("nan"), pd.NA, ""])
def test_a_missing_value_in_a_list_is_no_node(gap):
    with pytest.raises(ns.InputError, match=r"The list of 0 holds .* no node"):
        ns.estimate(ns.Oracle(lambda v: [(v + 1) % 9, (v - 1) % 9, gap], 0))


def test_the_estimate_and_the_graph_written_each_have_a_distance():
    result = ns.run("planted", sampler="node", reconstructor="induced", metrics=["ks"], budget=1000)
    score = result.metrics["ks"]
    assert score.value < 0.06 and score.on_reconstruction > 0.5
    assert f"against {score.on_reconstruction:.2g}" in result.verdict


def test_free_degrees_are_not_credited_to_the_sample():
    assert "survived" not in ns.run("planted", metrics=["top-degree"]).verdict
    assert "surviv" in ns.run("planted", metrics=["top-degree"], access="crawl").verdict


@pytest.mark.parametrize("text", ["", "# nothing yet\n"])
def test_an_empty_recipe_is_an_error(text, tmp_path):
    (tmp_path / "recipe.toml").write_text(text)
    with pytest.raises(ns.InputError, match="sets nothing"):
        ns.run(recipe=tmp_path / "recipe.toml")


def test_a_start_among_hidden_lists_is_no_census():
    result = ns.estimate(ns.Oracle(lambda v: None if v else range(1, 60), 0))
    assert not result.reliable and "Mostly hidden: 98% of the lists" in " ".join(result.notes)
