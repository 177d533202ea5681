"""The draws from a rim against their exact law, and the weights of waves against exact totals."""

import networkx as nx
import numpy as np
import pytest

import netsample as ns
from netsample_plugins.samplers.walks.tours.rim import BY_LINK, BY_STEP, Rim

REFERENCE = nx.powerlaw_cluster_graph(1000, 2, 0.5, seed=1)
GRAPH = ns.load(REFERENCE).whole()
ADJACENCY = nx.to_numpy_array(REFERENCE, GRAPH.ids.tolist())
CORE = np.arange(0, 1000, 10)
LINKS = ADJACENCY[CORE].sum(axis=0).astype(int)
ON_RIM = (LINKS > 0) & ~np.isin(np.arange(1000), CORE)


def rim_of_core(*, by_degree):
    probe = ns.Probe(GRAPH)
    probe.query_many(CORE)
    return Rim(probe, by_degree=by_degree)


def law(*, by_degree):
    if by_degree:
        sizes = ON_RIM * (ADJACENCY.sum(axis=0) - LINKS + 0.1)
    else:
        steps = ON_RIM * (ADJACENCY / ADJACENCY.sum(axis=1, keepdims=True))[CORE].sum(axis=0)
        parts = np.array([ON_RIM, steps, ON_RIM * LINKS])
        sizes = [1, BY_STEP, BY_LINK] @ (parts / parts.sum(axis=1, keepdims=True))
    return sizes / sizes.sum()


@pytest.mark.parametrize("by_degree", [False, True])
def test_draws_from_the_rim_follow_the_chances_that_they_state(by_degree):
    nodes, chances = rim_of_core(by_degree=by_degree).draw(50_000, np.random.default_rng(0))
    expected = law(by_degree=by_degree)
    assert chances == pytest.approx(expected[nodes])
    assert np.bincount(nodes, minlength=1000) == pytest.approx(50_000 * expected, abs=1)


def test_nodes_with_equally_many_links_get_their_share_of_every_wave():
    rim, expected = rim_of_core(by_degree=False), np.bincount(LINKS, 100 * law(by_degree=False))
    for seed in range(20):
        nodes, _ = rim.draw(100, np.random.default_rng(seed))
        assert np.bincount(LINKS[nodes], minlength=len(expected)) == pytest.approx(expected, abs=1)


def test_a_crawl_of_most_nodes_is_unbiased_and_leans_on_its_last_waves():
    kinds, sampler = np.digitize(GRAPH.degrees, [3, 4, 8]), ns.create("sampler", "tours")
    errors = []
    for seed in range(200):
        probe = ns.Probe(GRAPH, 900, access=frozenset(["crawl"]))
        trace = sampler.sample(probe, np.random.default_rng(seed))
        errors.append(np.bincount(kinds[trace.nodes], 1 / trace.probabilities) - np.bincount(kinds))
    spread = np.std(errors, axis=0)
    assert (abs(np.mean(errors, axis=0)) < 4 * spread / np.sqrt(len(errors))).all()
    shares = np.bincount(kinds) / 1000
    independent = 1000 * np.sqrt(shares * (1 - shares) / 900)
    assert (spread < independent / 2).all()
