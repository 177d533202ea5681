from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netsample as ns
from helpers import graphs, oracle_of, real_file, seeds
from netsample.testing import Rehearsal
from netsample_plugins.samplers.crawlers.frontier import CrawlFrontier
from netsample_plugins.samplers.crawlers.ridge import MEMORY, Ridge

crawlers = pytest.mark.parametrize("sampler", ["discovery", "hubs"])
ACCESSES = ["crawl", "nodes", "degrees", "nodes,degrees"]


@pytest.fixture(scope="module")
def skewed():
    """Shuffled, because the generator gives the hubs the lowest ids."""
    graph = nx.powerlaw_cluster_graph(3000, 3, 0.3, seed=1)
    return ns.load(np.random.default_rng(0).permutation(3000)[np.array(graph.edges)])


def mean_score(graph, sampler, metric, **options):
    runs = (ns.run(graph, sampler=sampler, metrics=[metric], seed=s, **options) for s in range(3))
    return np.mean([score.value for run in runs for score in run.metrics.values()])


@crawlers
@settings(max_examples=30)
@given(graph=graphs(), budget=st.integers(1, 14), access=st.sampled_from(ACCESSES), seed=seeds)
def test_spends_all_of_the_budget_that_is_within_reach(sampler, graph, budget, access, seed):
    result = ns.run(graph, sampler=sampler, budget=budget, access=access, seed=seed)
    ids = result.sample.ids.tolist()
    reach = graph if "nodes" in access else nx.node_connected_component(graph, ids[0])
    assert len(set(ids)) == len(ids) == result.sample.cost.queries == min(budget, len(reach))
    assert any("short" in note for note in result.notes) == (len(ids) < min(budget, len(graph)))


@crawlers
def test_a_crawl_asks_only_for_nodes_it_was_shown_and_matches_memory(sampler, skewed):
    oracle = oracle_of(skewed, start=[5])
    remote = ns.run(oracle, sampler=sampler, budget=200).sample
    local = ns.run(skewed, sampler=sampler, budget=200, access="crawl", start=5).sample
    assert oracle.asked == remote.ids.tolist() == local.ids.tolist()
    shown = {5}
    for node in oracle.asked:
        assert node in shown
        shown.update(skewed.rows.neighbors(node).tolist())


@pytest.mark.parametrize("access", ACCESSES)
def test_a_remote_source_is_asked_in_batches(skewed, access):
    sizes = []

    class Counting(Rehearsal):
        def look_up(self, ids):
            sizes.append(len(ids))
            return super().look_up(ids)

    ns.run(Counting(skewed), sampler="discovery:rounds=10", budget=600, access=access, start=5)
    assert sum(sizes) == 600 and len(sizes) <= 2 * 10 + 2


@pytest.mark.parametrize("access", ["crawl", "nodes"])
def test_discovery_sees_more_than_the_column_paper_or_a_walk(skewed, access):
    def recall(sampler, access):
        return mean_score(skewed, sampler, "edge-recall", budget="5%", access=access)

    assert recall("discovery", access) > 1.3 * recall("random-walk", "crawl")
    assert recall("discovery", access) > 1.5 * recall("adaptive", "nodes")


def test_hubs_are_found_and_degrees_help(skewed):
    def found(sampler, access):
        return mean_score(skewed, sampler, "top-degree:top=2%", budget="3%", access=access)

    assert found("hubs", "crawl") > max(found("random-walk", "crawl"), found("adaptive", "nodes"))
    assert found("hubs", "degrees") > 0.95


def test_the_order_of_ids_breaks_no_ties():
    ids = ns.run(nx.star_graph(1000), sampler="discovery", budget=201, access="crawl", start=0)
    assert 400 < ids.sample.ids[1:].mean() < 600


def test_findings_and_features_match_their_definitions():
    graph = nx.powerlaw_cluster_graph(60, 3, 0.8, seed=2)
    order = np.random.default_rng(0).permutation(60)[:25].astype(np.int32)
    probe = ns.Probe(ns.load(graph))
    frontier, novelty, rewards = CrawlFrontier(probe), {}, {}
    for batch in np.split(order, [1, 10]):
        probe.query_many(batch)
        found = np.transpose(frontier.catch_up())
        for node, counts in zip(batch, found, strict=True):
            before, listed = set(novelty), set(graph[node])
            new = listed - before.union(*(graph[other] for other in before))
            assert counts.tolist() == [len(listed), len(listed - before), len(new)]
            novelty[node] = len(new) / len(listed)
        frontier.credit(probe.seen().local(batch[::2]), found[::2, 0].copy())
        rewards |= dict(graph.degree(batch[::2]))

    def stats(parent):
        left, degree = set(graph[parent]) - set(order), graph.degree[parent]
        exclusive = sum(len(set(graph[node]) & set(order)) == 1 for node in left)
        tried = [rewards[node] for node in graph[parent] if node in rewards]
        rest = len(left) * (1 - novelty[parent]) ** 2
        return 1, novelty[parent], exclusive / degree, rest, sum(tried) / (len(tried) + 1)

    local = frontier.candidates(60)
    nodes = probe.seen().nodes[local]
    assert sorted(nodes) == sorted(nx.node_boundary(graph, order))
    for node, row in zip(nodes, frontier.features(local), strict=True):
        parents = [other for other in order if other in graph[node]]
        linked = sum(graph.has_edge(*pair) for pair in pairwise(parents))
        sums = np.sum([stats(parent) for parent in parents], axis=0)
        assert row[[0, 1, 2, 7, 8]] ** 2 == pytest.approx(sums, rel=1e-4)
        assert row[-2:] == pytest.approx([1 - linked / len(parents), 1])


def test_ridge_starts_at_its_prior_and_ends_at_weighted_least_squares():
    rng = np.random.default_rng(0)
    model = Ridge(np.array([1.0, 2.0, 0.0]))
    assert model.coefficients().tolist() == [1, 2, 0]
    features = np.column_stack([rng.normal(size=(40_000, 2)), np.ones(40_000)])
    targets = np.concatenate([features[:20_000] @ [5, 0, 1], features[20_000:] @ [-5, 1, 1]])
    model.learn(features[:20_000], targets[:20_000])
    model.learn(features[20_000:], targets[20_000:])
    roots = np.sqrt(np.repeat([MEMORY, 1], 20_000))
    expected = np.linalg.lstsq(features * roots[:, None], targets * roots)[0]
    assert model.coefficients() == pytest.approx(expected, abs=0.01)


def test_accuracy_on_a_real_graph_without_degrees():
    graph = ns.load(real_file("musae_facebook_edges.csv"))
    options = {"budget": "3%", "access": "nodes"}
    assert mean_score(graph, "discovery", "edge-recall", **options) > 0.29
    assert mean_score(graph, "hubs", "top-degree:top=1%", **options) > 0.77


def test_on_a_lattice_it_falls_back_to_random_nodes():
    lattice = ns.load(nx.convert_node_labels_to_integers(nx.grid_2d_graph(150, 150)))
    recalls = [
        mean_score(lattice, sampler, "edge-recall", budget="5%", access="nodes")
        for sampler in ("discovery", "columns")
    ]
    assert recalls[0] > 0.93 * recalls[1]


def test_the_default_run_discovers_and_says_when_it_used_degrees():
    default, narrowed = ns.run("planted"), ns.run("planted", access="nodes")
    assert default.to_dict()["recipe"]["sampler"]["name"] == "discovery"
    for result in default, narrowed:
        assert result.metrics["modularity"].value > 0.9 * result.metrics["modularity"].reference
        assert ("shows the neighbours' degrees" in result.verdict) == (result is default)
