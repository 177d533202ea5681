import json

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from numpy.random import default_rng
from rich.console import Console

import netsample as ns
from helpers import cli, graphs, oracle_of, seeds
from netsample_plugins.metrics.shuffling import scale_model, shuffled

CLIQUES = nx.ring_of_cliques(30, 8)
WITH_CONTROL = ["modularity", "shuffled-modularity"]


@given(graphs(), graphs())
def test_coverage_counts_only_what_the_original_has(original, other):
    class Inventing(ns.Reconstructor):
        def reconstruct(self, sample, rng):
            return ns.load(other)

    metrics = ["node-coverage", "edge-recall"]
    nodes, edges = ns.run(original, reconstructor=Inventing(), metrics=metrics).metrics.values()
    common = nx.intersection(original, other)
    assert nodes.value == len(common) / len(original)
    assert edges.value == common.size() / original.size()


@given(graphs(max_nodes=30), seeds)
def test_a_shuffle_keeps_every_degree_and_weight(graph, seed):
    before = ns.load(graph)
    after = shuffled(before, default_rng(seed))
    assert after.degrees.tolist() == before.degrees.tolist()
    assert sorted(after.rows.weights) == sorted(before.rows.weights)


def test_a_shuffle_keeps_edges_only_by_chance():
    after = shuffled(ns.load(CLIQUES), default_rng(0)).to_networkx()
    kept = nx.intersection(CLIQUES, after).size() / CLIQUES.size()
    assert kept == pytest.approx(nx.density(CLIQUES), abs=0.02)


def test_a_scale_model_has_the_degrees_and_the_modularity_of_a_shuffle(monkeypatch):
    monkeypatch.setattr("netsample_plugins.metrics.shuffling.MODEL_EDGES", 20_000)
    graph = ns.load(nx.gnm_random_graph(20_000, 60_000, 0))
    model = scale_model(graph, default_rng(0))
    assert model.edge_count == pytest.approx(20_000, rel=0.01)
    assert np.bincount(model.degrees)[:12] * 3 == pytest.approx(
        np.bincount(graph.degrees)[:12], abs=30
    )
    options = {"sampler": "columns", "metrics": ["shuffled-modularity"]}
    scaled = ns.run(graph, **options).metrics["shuffled-modularity"]
    monkeypatch.undo()
    full = ns.run(graph, **options).metrics["shuffled-modularity"]
    assert scaled.reference != full.reference == pytest.approx(scaled.reference, abs=0.015)


@pytest.mark.parametrize("scaled", [True, False])
def test_a_stored_recipe_with_a_retired_option_opens(scaled, tmp_path, caplog):
    caplog.set_level("INFO", "netsample")
    recipe = {"metrics": [{"name": "shuffled-modularity", "scaled": scaled}]}
    (path := tmp_path / "result.json").write_text(json.dumps({"format": 1, "recipe": recipe}))
    assert list(ns.run(CLIQUES, recipe=path).metrics) == ["shuffled-modularity"]
    assert f"Ignored scaled={scaled}" in caplog.text


def test_a_graph_with_a_hub_gets_no_scale_model(monkeypatch):
    monkeypatch.setattr("netsample_plugins.metrics.shuffling.MODEL_EDGES", 100)
    assert scale_model(ns.load(nx.path_graph(1000)), default_rng(0)).edge_count < 110
    assert scale_model(ns.load(nx.wheel_graph(1000)), default_rng(0)) is None


def test_a_few_heavy_edges_are_not_taken_for_communities(monkeypatch):
    monkeypatch.setattr("netsample_plugins.metrics.shuffling.MODEL_EDGES", 2000)
    sources, targets = default_rng(0).integers(1000, size=(2, 20_000))
    graph = ns.graph_from_edges(sources, targets, np.where(np.arange(20_000) < 10, 10_000, 1))
    result = ns.run(graph, sampler="columns", metrics=WITH_CONTROL)
    assert "No clear communities were found even in the full graph" in result.verdict


def test_a_high_resolution_finds_no_communities_in_a_random_graph(monkeypatch):
    monkeypatch.setattr("netsample_plugins.metrics.shuffling.MODEL_EDGES", 2000)
    graph = nx.gnm_random_graph(5000, 20_000, 0)
    result = ns.run(
        graph, sampler="columns", clusterer="leiden:resolution=50", metrics=WITH_CONTROL
    )
    assert "No clear communities were found even in the full graph" in result.verdict


def test_a_thin_sample_looks_modular_even_when_shuffled():
    result = ns.run("planted:nodes=20000", sampler="columns", budget=40, metrics=WITH_CONTROL)
    real, control = result.metrics["modularity"], result.metrics["shuffled-modularity"]
    assert min(real.on_reconstruction, control.on_reconstruction) > 0.7
    assert real.value < 0.05 and control.reference < real.reference - 0.2
    assert result.verdict.startswith("The communities did not survive")


@pytest.mark.parametrize(
    ("graph", "budget", "words"),
    [
        (CLIQUES, "100%", "The communities survived"),
        (CLIQUES, 30, "The communities partly survived"),
        (nx.gnm_random_graph(500, 2500, 0), "100%", "No clear communities were found"),
        (nx.star_graph(50), "100%", "No clear communities were found"),
        (nx.barabasi_albert_graph(500, 3, 0), "100%", "The top nodes by degree survived"),
        (nx.barabasi_albert_graph(500, 3, 0), 3, "not survive: the sample finds"),
    ],
)
def test_the_verdict(graph, budget, words):
    assert words in ns.run(graph, budget=budget, access="nodes", hold_back=0).verdict


@pytest.mark.parametrize(
    ("graph", "words"),
    [(CLIQUES, "found clear"), (nx.gnm_random_graph(240, 900, 0), "found no clear")],
)
def test_only_a_crawl_that_read_every_node_is_judged_against_a_shuffle(graph, words):
    oracle = oracle_of(ns.load(graph), [0])
    assert words in ns.run(oracle).verdict
    assert "the groups may be chance" in ns.run(oracle, budget=100, hold_back=0).sentences[0]


def test_the_verdict_gives_agreement_and_owns_up_to_free_degrees():
    graph = nx.barabasi_albert_graph(500, 3, 0)
    helped, alone = (ns.run(graph, budget=50, access=access) for access in (None, "nodes"))
    assert "neighbours' degrees" in helped.verdict and "degrees" not in alone.verdict
    assert f"communities is {alone.metrics['ami'].value:.2f}" in alone.verdict


def test_a_narrow_terminal_keeps_the_metrics_names_whole():
    console = Console(width=80, record=True)
    console.print(ns.run(CLIQUES).view(details=True))
    assert "shuffled-modularity" in console.export_text()


def test_a_metric_with_nothing_to_measure_says_so():
    result = ns.run(oracle_of(ns.load(CLIQUES), [0]), budget=9, metrics="edge-recall")
    assert any("edge-recall needs the full graph" in note for note in result.notes)


def test_a_large_graph_skips_the_costly_defaults_and_says_so(monkeypatch):
    monkeypatch.setattr("netsample.pipeline.defaults.LARGE_EDGES", 100)
    result = ns.run(CLIQUES, hold_back=0)
    assert "modularity" in result.metrics and "ami" not in result.metrics
    assert any("--metric" in note for note in result.notes)


def test_the_default_run_opens_with_its_answer():
    verdict = json.loads(cli("run", "planted:nodes=2000", "--json").stdout)["verdict"]
    opening = " ".join(cli("run", "planted:nodes=2000").stdout.split("\n\n")[0].split())
    assert opening.startswith("The communities survived") and verdict.startswith(opening)


@pytest.mark.parametrize("graph", [nx.empty_graph(1), nx.empty_graph(5), nx.path_graph(2)])
def test_trivial_graphs_have_finite_scores(graph):
    metrics = "ami ari nmi best-match-f1 edge-recall top-betweenness top-closeness top-degree"
    result = ns.run(graph, sampler="columns", metrics=[*metrics.split(), *WITH_CONTROL])
    assert np.isfinite([score.value for score in result.metrics.values()]).all()
