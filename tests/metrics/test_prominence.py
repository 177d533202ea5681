import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netsample as ns
from netsample.kit import top_overlap

TOPS = ["top-degree", "top-betweenness", "top-closeness"]


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=2, max_size=5), st.data())
def test_ties_favour_no_node(pairs, data):
    true, guessed = np.array(pairs, float).T
    count = data.draw(st.integers(1, len(pairs)))
    order = data.draw(st.permutations(range(len(pairs))))
    assert top_overlap(true, guessed, count) == pytest.approx(
        top_overlap(true[order], guessed[order], count)
    )
    assert top_overlap(true, true, count) == pytest.approx(1)


def test_tied_guesses_score_the_mean_over_every_way_to_break_them():
    true, guessed = np.arange(6.0), np.array([1.0, 1, 0, 1, 2, 1])
    hits = [len({4, *rest} & {3, 4, 5}) for rest in itertools.combinations([0, 1, 3, 5], 2)]
    assert top_overlap(true, guessed, 3) == pytest.approx(np.mean(hits) / 3)


def test_no_sampling_keeps_everything_and_chance_is_the_share():
    graph = nx.barabasi_albert_graph(200, 3, 0)
    scores = ns.run(graph, sampler="whole", metrics=[*TOPS, "top-closeness:top=4"]).metrics
    assert [score.value for score in scores.values()] == pytest.approx([1] * 4)
    assert scores["top-betweenness"].chance == pytest.approx(0.1)
    assert scores["top-closeness:top=4"].chance == pytest.approx(0.02)


def test_a_sample_is_ranked_as_networkx_ranks_it():
    graph = nx.relabel_nodes(nx.barabasi_albert_graph(200, 3, 0), str)
    result = ns.run(graph, sampler="columns", budget=40, metrics=TOPS[1:])
    rankings = nx.betweenness_centrality, nx.closeness_centrality
    for score, rank in zip(result.metrics.values(), rankings, strict=True):
        true, seen = rank(graph), rank(result.reconstruction.to_networkx())
        aligned = np.array([(true[node], seen.get(node, -1)) for node in graph]).T
        assert score.value == pytest.approx(top_overlap(*aligned, 20))


def test_when_all_nodes_tie_chance_is_certainty():
    result = ns.run(nx.cycle_graph(50), budget=5, metrics=TOPS)
    assert [score.chance for score in result.metrics.values()] == pytest.approx([1] * 3)
    assert result.verdict == ""


def test_scaling_lets_unqueried_hubs_outrank_queried_leaves():
    graph = nx.barabasi_albert_graph(3000, 10, 0)
    metrics = ["top-degree:top=1%", "top-degree:top=1%,scaled=false"]
    scaled, raw = ns.run(graph, sampler="columns", budget="10%", metrics=metrics).metrics.values()
    assert scaled.value > raw.value + 0.2


def test_a_bad_top_is_refused_before_any_work():
    with pytest.raises(ns.InputError, match="percentage"):
        ns.create("metric", "top-degree:top=0.1")


def test_the_leaves_of_queried_hubs_are_not_scaled_up_past_them():
    rng = np.random.default_rng(0)
    products = 5000 + rng.zipf(1.3, 20_000) % 500
    graph = ns.graph_from_edges(rng.integers(5000, size=20_000), products)
    metrics = ["top-degree:top=50", "top-degree:top=50,scaled=false"]
    result = ns.run(graph, sampler="hubs", access="nodes", budget=150, metrics=metrics)
    scaled, plain = (score.value for score in result.metrics.values())
    assert scaled >= plain > 0.5
