"""Each sampler follows its own rule, checked against networkx or an exact distribution."""

from collections import Counter

import networkx as nx
import numpy as np
import pytest
from scipy.stats import chisquare

import netsample as ns
from netsample_plugins.samplers.centrality import paths

KARATE = nx.Graph(nx.karate_club_graph().edges)
PAW = nx.Graph([(0, 1), (0, 2), (1, 2), (2, 3)])


def run(network, sampler, **options):
    return ns.run(network, sampler=sampler, reconstructor="induced", **options)


def draws(network, sampler, seeds, **options):
    """The draws of many runs, without the pipeline's overhead."""
    graph, made = ns.load(network), ns.create("sampler", sampler)
    for seed in range(seeds):
        probe = ns.Probe(graph, **options)
        yield ns.Sample(probe, made.sample(probe, np.random.default_rng(seed)))


def assert_follows(observed, law):
    counts, total = Counter(observed), sum(law.values())
    assert set(counts) <= set(law)
    expected = [counts.total() * chance / total for chance in law.values()]
    assert chisquare([counts[key] for key in law], expected).pvalue > 1e-3


def assert_near(nodes, law):
    """For walks, whose draws are too dependent for a chi-squared test."""
    shares = np.bincount(nodes) / len(nodes)
    expected = np.array([law[node] for node in range(len(law))]) / sum(law.values())
    assert np.abs(shares - expected).sum() < 0.03


def test_breadth_first_takes_nodes_by_distance():
    result = run(KARATE, "breadth-first:tree=true", budget=34, start=16)
    distance = nx.shortest_path_length(KARATE, 16)
    assert [distance[node] for node in result.sample.ids] == sorted(distance.values())
    assert nx.shortest_path_length(result.reconstruction.to_networkx(), 16) == distance


def test_a_depth_first_tree_has_no_cross_edges():
    tree = run(KARATE, "depth-first:tree=true", budget=34, start=0).reconstruction.to_networkx()
    assert nx.is_tree(tree)
    above = nx.shortest_path(tree, 0)
    assert all(u in above[v] or v in above[u] for u, v in KARATE.edges)


def test_a_snowball_limits_each_node_s_recruits():
    options = {"budget": 13, "start": 0}
    tree = run(nx.complete_graph(50), "snowball:neighbors=3,tree=true", **options).reconstruction
    assert sorted(tree.degrees) == [1] * 9 + [3] + [4] * 3


def test_a_fire_burns_a_geometric_number_of_neighbours():
    # The fire grows, so its first 300 nodes have had one turn each and it is never relit.
    graph = ns.graph_from_edges(*np.random.default_rng(0).integers(5000, size=(2, 300_000)))
    starts = list(range(300))
    tree = run(graph, "forest-fire:burn=0.7,tree=true", budget=2000, start=starts).reconstruction
    law = {count: 0.3 * 0.7**count for count in range(5)} | {5: 0.7**5}
    assert_follows(np.minimum(tree.degrees[:300], 5).tolist(), law)


def test_diffusion_weighs_a_member_by_its_share_of_new_neighbours():
    # From members 2 and 1: node 3 has 1/3 from 2, and node 0 has 1/3 from 2 and 1/2 from 1.
    samples = draws(PAW, "diffusion", 1500, budget=3, start_ids=[2, 1])
    assert_follows([sample.ids[2] for sample in samples], {3: 1 / 3, 0: 1 / 3 + 1 / 2})


@pytest.mark.parametrize(("options", "ratio"), [("source=0", 10), ("source=-1", 1)])
def test_a_spiky_ball_weighs_edges_by_their_source(options, ratio):
    network = nx.disjoint_union(nx.star_graph(2000), nx.star_graph(200))
    budget, starts = 222, [0, 2001]  # a tenth of the first layer's edges
    sample = run(network, f"spiky-ball:share=0.1,{options}", budget=budget, start=starts).sample
    larger = np.count_nonzero(sample.ids <= 2000)
    assert larger / (budget - larger) == pytest.approx(ratio, rel=0.35)


def test_a_coreball_prefers_nodes_with_many_edges_to_the_layer():
    network = nx.complete_bipartite_graph(5, 20)
    network.add_edges_from((0, leaf) for leaf in range(25, 125))
    ids = run(network, "spiky-ball:source=0,target=5", budget=15, start=[0, 1, 2, 3, 4]).sample.ids
    assert ids.max() < 25


def test_expansion_is_greedy():
    ids = run(KARATE, "community-expansion", draws=12, start=16).sample.ids.tolist()
    assert len(ids) == 12
    for size in range(1, 12):
        members = set(ids[:size])
        boundary = nx.node_boundary(KARATE, members)
        gains = {node: len(set(KARATE[node]) - boundary - members) for node in boundary}
        assert gains[ids[size]] == max(gains.values())


def test_node_neighbor_takes_whole_neighbourhoods():
    ids = run(KARATE, "node-neighbor", budget=17, start=0).sample.ids
    assert set(ids) == {0, *KARATE[0]}


def test_a_loop_erased_walk_draws_spanning_trees_uniformly():
    diamond = nx.diamond_graph()
    samples = draws(diamond, "loop-erased-walk", 400, budget=4, start_ids=[0])
    trees = [sample.observed.to_scipy().toarray().tobytes() for sample in samples]
    assert len(set(trees)) == round(nx.number_of_spanning_trees(diamond))
    assert_follows(trees, dict.fromkeys(trees, 1))


def test_pagerank_draws_follow_pagerank():
    network = nx.disjoint_union(KARATE, nx.empty_graph(2))
    ids = run(network, "pagerank:damping=0.7", draws=30_000).sample.ids
    assert_follows(ids.tolist(), nx.pagerank(network, 0.7))


def test_a_restart_walk_follows_personalised_pagerank():
    ids = run(KARATE, "restart-walk:restart=0.3", draws=200_000, start=5).sample.ids
    assert_near(ids, nx.pagerank(KARATE, 0.7, {5: 1}))


@pytest.mark.parametrize("sampler", ["circulated-walk", "common-neighbor-walk", "edge"])
def test_these_draw_by_degree(sampler):
    sample = run(KARATE, sampler, draws=200_000).sample
    assert_near(sample.ids, dict(KARATE.degree))
    assert np.array_equal(sample.probabilities, sample.degrees)


def test_a_circulated_walk_uses_each_edge_once_a_lap():
    ids = run(KARATE, "circulated-walk:walkers=1,burn_in=0", draws=3000).sample.ids
    exits, degree = ids[1:][ids[:-1] == 0], KARATE.degree[0]
    laps = exits[: len(exits) // degree * degree].reshape(-1, degree)
    assert (np.sort(laps) == sorted(KARATE[0])).all()
    assert len({tuple(lap) for lap in laps}) == len(laps) > 5


def test_a_common_neighbor_walk_moves_by_its_formula():
    ids = run(KARATE, "common-neighbor-walk:walkers=1", draws=100_000).sample.ids
    shared = {v: len(nx.common_neighbors(KARATE, 0, v)) for v in KARATE[0]}
    law = {v: 1 - shared[v] / min(KARATE.degree[0], KARATE.degree[v]) for v in shared}
    assert_follows(ids[1:][ids[:-1] == 0].tolist(), law | {0: len(law) - sum(law.values())})


def test_shortest_paths_are_uniform_among_the_shortest():
    network = nx.convert_node_labels_to_integers(nx.grid_2d_graph(3, 3))
    graph, rng = ns.load(network), np.random.default_rng(0)
    balls = paths.Ball.of(9), paths.Ball.of(9)
    found, ends, routes = np.empty(18, np.int32), np.array([[0], [8]], np.int32), []
    for _ in range(1200):
        length = paths.join(graph.arcs, *ends, balls, found, rng)
        routes.append(frozenset(found[:length].tolist()))
    assert_follows(routes, {frozenset(path): 1 for path in nx.all_shortest_paths(network, 0, 8)})


@pytest.mark.parametrize(
    ("sampler", "by_node"), [("edge", 0), ("node-edge", 1), ("hybrid-edge", 0.8)]
)
def test_edges_are_drawn_by_their_law(sampler, by_node):
    pairs = run(PAW, sampler, draws=20_000).sample.ids.reshape(-1, 2)
    law = {
        (u, v): by_node / 4 / PAW.degree[u] + (1 - by_node) / 8 for u, v in PAW.to_directed().edges
    }
    assert_follows(map(tuple, pairs.tolist()), law)


def test_induction_adds_no_edges_or_all_of_them():
    plain, full = (run(KARATE, f"edge:induction={how}", draws=30) for how in ("none", "full"))
    drawn = nx.Graph(plain.sample.ids.reshape(-1, 2).tolist())
    assert nx.utils.edges_equal(plain.reconstruction.to_networkx().edges, drawn.edges)
    induced = KARATE.subgraph(drawn)
    assert nx.utils.edges_equal(full.reconstruction.to_networkx().edges, induced.edges)


def test_partial_induction_matches_a_stream_of_edges():
    network, rng = nx.gnm_random_graph(2000, 20_000, seed=1), np.random.default_rng(1)
    nodes, kept = set(), 0
    for edge in rng.permutation(list(network.edges)).tolist():
        if rng.random() < 0.05 or nodes.issuperset(edge):
            nodes.update(edge)
            kept += 1
    ours = run(network, "edge:induction=partial", draws=2000).reconstruction
    assert ours.edge_count == pytest.approx(kept, rel=0.1)


def test_triangles_are_estimated_from_all_that_was_seen_whatever_edges_are_kept():
    result = ns.run(nx.complete_graph(40), sampler="edge", draws=60, estimators=["transitivity"])
    assert result.sample.observed.edge_count <= 30
    assert result.estimates["transitivity"].value == pytest.approx(1)
