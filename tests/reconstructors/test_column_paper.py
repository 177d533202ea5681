import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netsample as ns
from helpers import graphs, oracle_of, real_file, seeds
from netsample_plugins.reconstructors.regression import unseen_block

TOY = nx.Graph([(1, 2), (1, 5), (2, 3), (2, 5), (3, 4), (4, 5), (4, 6)])


class Chosen(ns.Sampler):
    ids: tuple[int, ...]
    rounds: tuple[int, ...] | None = None
    scores: tuple[float, ...] | None = None

    def sample(self, probe, rng):
        nodes = [probe.network.node(node_id) for node_id in self.ids]
        return ns.Trace(nodes, design=ns.Rounds(rounds=self.rounds or 0, scores=self.scores))


def rebuild(source, sampler, reconstructor, **options):
    return ns.run(source, sampler=sampler, reconstructor=reconstructor, metrics=[], **options)


def dense(reconstruction, graph):
    matrix, at = np.zeros((graph.node_count,) * 2), graph.find(reconstruction.ids)
    matrix[np.ix_(at, at)] = reconstruction.to_scipy().toarray()
    return matrix


def literal_regression(matrix, sampled):
    """Algorithm 1 as printed."""
    rest = np.setdiff1d(np.arange(len(matrix)), sampled)
    x, y = matrix[:, sampled], np.zeros((len(matrix), len(rest)))
    y[sampled] = x[rest].T
    estimate = matrix.copy()
    estimate[:, rest] = x @ (np.linalg.pinv(x, rtol=1e-12) @ y)
    return estimate


@pytest.mark.parametrize("count", [30, 50, 100])
def test_the_raw_unseen_block_is_the_literal_one_on_football(count):
    adjacency = ns.load(nx.read_gml(real_file("football.gml"))).to_scipy()
    sampled, rest = np.split(np.random.default_rng(count).permutation(115), [count])
    links, core = unseen_block(adjacency, [sampled], rest)
    expected = literal_regression(adjacency.toarray(), sampled)[np.ix_(rest, rest)]
    assert abs(expected).max() > 0.1
    assert abs((links @ core @ links.T).toarray() - expected).max() < 1e-9


def test_the_papers_toy_graph():
    adjacency, sampled = ns.load(TOY).to_scipy(), np.array([0, 1, 2, 5])
    printed = np.array([[0.5, 0, 0.5, 0, 0, 0], [0.5, 1, 0.5, 0, 0, 0]]).T
    assert np.allclose(literal_regression(adjacency.toarray(), sampled)[:, 3:5], printed)
    links, core = unseen_block(adjacency, [sampled], np.array([3, 4]))
    assert np.allclose((links @ core @ links.T).toarray(), printed[3:5])
    result = rebuild(TOY, Chosen(ids=(1, 2, 3, 6)), "regression", budget=4)
    kept = dict(result.reconstruction.to_networkx().edges)
    assert kept == {tuple(sorted(edge)): {"weight": 1} for edge in TOY.edges if set(edge) != {4, 5}}


@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize("cap", [0.1, 100])
def test_regression_adds_the_strongest_mean_predictions_to_what_was_observed(rounds, cap):
    rng = np.random.default_rng(0)
    edges = np.array(nx.gnm_random_graph(80, 500, 1).edges)
    graph = ns.graph_from_edges(*edges.T, rng.uniform(1, 5, 500))
    matrix = graph.to_scipy().toarray()
    result = rebuild(graph, f"columns:rounds={rounds}", f"regression:cap={cap}", budget=36)
    sample = result.sample
    raw = np.mean([literal_regression(matrix, part) for part in np.split(sample.ids, rounds)], 0)
    predicted = np.triu(raw + raw.T, 1) / 2
    predicted[sample.ids] = predicted[:, sample.ids] = 0
    most = min(int(cap * sample.observed.edge_count), np.count_nonzero(predicted > 1e-9))
    predicted[predicted < np.sort(predicted, axis=None)[-most]] = 0
    assert most > 20
    expected = dense(sample.observed, graph) + predicted + predicted.T
    assert np.allclose(dense(result.reconstruction, graph), expected)


def test_regression_says_when_it_cannot_predict():
    result = rebuild(nx.path_graph(9), Chosen(ids=(1, 4, 7)), "regression", budget=3)
    assert result.reconstruction.edge_count == 6
    assert any("predicted nothing" in note for note in result.notes)


def test_regression_survives_thousands_of_columns_that_share_a_hub():
    wheel = ns.graph_from_edges(
        [0] * 30_000 + [*range(1, 30_000)], [*range(1, 30_001), *range(2, 30_001)]
    )
    result = rebuild(wheel, Chosen(ids=range(1, 9000, 4)), "regression", budget=3000)
    assert result.reconstruction.edge_count == result.sample.observed.edge_count
    result = rebuild(wheel, "columns", "regression", budget=3000)
    assert 1 < result.reconstruction.edge_count / result.sample.observed.edge_count <= 2
    assert any("approximate" in note for note in result.notes)


def test_linear_algebraic_scales_each_round_and_blends_them_recursively():
    sampler = Chosen(ids=(1, 2, 3, 4), rounds=(0, 0, 1, 2), scores=(1 / 4, 1 / 16, 1 / 25, 1 / 100))
    network = TOY.copy()
    network.edges[4, 6]["weight"] = 3
    result = rebuild(network, sampler, "linear-algebraic", budget=4)
    first, second, third = 0.3 * 0.3, 0.3 * 0.7, 0.7
    assert nx.get_edge_attributes(result.reconstruction.to_networkx(), "weight") == pytest.approx({
        (1, 2): first * (2 + 4) / 2, (1, 5): first * 2, (2, 5): first * 4,
        (2, 3): first * 4 + second * 5, (3, 4): second * 5 + third * 10,
        (4, 5): third * 10, (4, 6): third * 10 * 3,
    })  # fmt: skip
    newest = rebuild(network, sampler, "linear-algebraic:alpha=0", budget=4).reconstruction
    assert sorted(newest.to_networkx().edges) == [(3, 4), (4, 5), (4, 6)]


def test_linear_algebraic_takes_other_samplers_as_uniform():
    result = rebuild(nx.cycle_graph(100), "random-walk", "linear-algebraic", budget=10)
    assert result.reconstruction.edge_count == result.sample.observed.edge_count
    assert np.allclose(result.reconstruction.weights, 10)


def test_the_waves_of_a_walk_are_one_round():
    graph = ns.load(nx.powerlaw_cluster_graph(200, 4, 0.5, seed=1))
    for reconstructor in "regression", "linear-algebraic":
        waves = rebuild(graph, "respondent-driven", reconstructor, budget=60)
        assert len(set(waves.sample.design.waves)) > 1
        once = rebuild(graph, Chosen(ids=waves.sample.probe.log.tolist()), reconstructor, budget=60)
        assert np.allclose(dense(waves.reconstruction, graph), dense(once.reconstruction, graph))


SAMPLERS = ["columns:rounds=2", "leverage", "dual-set", "adaptive:rounds=3", "node", "random-walk"]


@pytest.mark.parametrize("reconstructor", ["regression", "linear-algebraic"])
@pytest.mark.parametrize("sampler", SAMPLERS)
@given(network=graphs(), budget=st.integers(1, 14), seed=seeds)
def test_reconstructions_are_symmetric_positive_and_loop_free(
    sampler, reconstructor, network, budget, seed
):
    result = rebuild(network, sampler, reconstructor, budget=budget, seed=seed)
    matrix = result.reconstruction.to_scipy()
    assert result.sample.cost.queries <= budget
    assert (matrix != matrix.T).nnz == 0
    assert (np.isfinite(matrix.data) & (matrix.data > 0)).all()
    assert not matrix.diagonal().any()
    assert matrix.toarray()[result.sample.observed.to_scipy().nonzero()].all()


def test_regression_is_the_same_on_a_crawl():
    graph = ns.load(nx.powerlaw_cluster_graph(200, 4, 0.5, seed=1))
    here, there = (
        rebuild(source, "random-walk", "regression", budget=40, start=0, access="crawl")
        for source in (graph, oracle_of(graph))
    )
    assert here.reconstruction.edge_count > here.sample.observed.edge_count
    assert np.allclose(dense(here.reconstruction, graph), dense(there.reconstruction, graph))


def test_regression_refuses_a_sample_that_it_could_not_search(monkeypatch):
    monkeypatch.setattr("netsample_plugins.reconstructors.regression.MOST_EDGES", 100)
    with pytest.raises(ns.InputError, match=r"at most 100\. Lower --budget"):
        ns.run("planted", reconstructor="regression", budget=50)
