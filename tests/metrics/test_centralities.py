"""`rank` and its centralities, against networkx."""

import json

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netsample as ns
from helpers import cli, graphs, oracle_of
from netsample_plugins.metrics.centralities import betweenness, closeness
from netsample_plugins.metrics.centralities.loads import Space, load_pairs
from netsample_plugins.metrics.centralities.strata import by_branch

REFERENCES = {
    "degree": nx.degree_centrality,
    "pagerank": lambda graph: nx.pagerank(graph, tol=1e-13, max_iter=1000),
    "betweenness": nx.betweenness_centrality,
    "closeness": nx.closeness_centrality,
}
HUBS = nx.disjoint_union_all(
    [nx.barabasi_albert_graph(700, 2, 0), nx.barabasi_albert_graph(200, 1, 0), nx.path_graph(4)]
)
ARCS = nx.DiGraph([(a, b) if (a + b) % 3 else (b, a) for a, b in HUBS.edges] + [*HUBS.edges][::2])
GRID = nx.convert_node_labels_to_integers(nx.grid_2d_graph(25, 25))


def values(name, graph, seed=0, **options):
    return ns.create("metric", name, **options).values(ns.load(graph), seed)


def from_pivots(name, graph, pivots, seed):
    return ns.create("metric", name).from_pivots(graph, pivots, np.random.default_rng(seed))


def reference(name, graph):
    found = REFERENCES[name](graph)
    return np.array([found[node] for node in sorted(graph)])


@st.composite
def any_graphs(draw):
    graph = draw(graphs(max_nodes=20))
    if not draw(st.booleans()):
        return graph
    directed = graph.to_directed()
    directed.remove_edges_from((a, b) for a, b in graph.edges if draw(st.booleans()))
    return directed


@pytest.fixture
def _nothing_is_cheap(monkeypatch):
    monkeypatch.setattr(betweenness, "CHEAP", 1000)
    monkeypatch.setattr(closeness, "CHEAP", 1000)
    monkeypatch.setattr(betweenness.Loads, "exact_work", 1e18)


@pytest.mark.parametrize("name", REFERENCES)
@given(any_graphs())
def test_small_graphs_are_exact(name, graph):
    found = values(name, graph)
    assert found.low is None and found.value == pytest.approx(reference(name, graph), abs=1e-9)


def test_followers_are_in_degrees_and_need_directions():
    found = ns.rank(ARCS, centrality="followers").to_frame()
    assert dict(found["node", "value"].rows()) == pytest.approx(nx.in_degree_centrality(ARCS))
    assert found["followers"][0] == max(degree for _, degree in ARCS.in_degree)
    with pytest.raises(ns.InputError, match="--directed"):
        ns.rank(HUBS, centrality="followers")


@given(any_graphs())
def test_the_loads_of_all_pairs_add_up_to_betweenness(graph):
    count, space = len(graph), Space.of(len(graph))
    sources, targets = np.indices((count, count), np.int32).reshape(2, -1)
    load_pairs(ns.load(graph).arcs, sources, targets, space)
    expected = reference("betweenness", graph) * (count - 1) * (count - 2)
    assert space.earned == pytest.approx(expected)


def test_the_branches_of_a_tree_are_each_in_one_piece():
    tree = nx.barabasi_albert_graph(300, 1, 0)
    order = by_branch(ns.load(tree)).tolist()
    down = nx.bfs_tree(tree, order[0])
    for place, node in enumerate(order):
        below = nx.descendants(down, node)
        assert set(order[place + 1 : place + 1 + len(below)]) == below


@pytest.mark.usefixtures("_nothing_is_cheap")
@pytest.mark.parametrize("graph", [HUBS, ARCS, GRID], ids=["hubs", "arcs", "grid"])
def test_sampled_betweenness_meets_its_target_and_its_intervals_cover(graph):
    true, covered = reference("betweenness", graph), []
    for seed in range(6):
        found = values("betweenness", graph, seed, top=10, target_error="15%")
        top = np.argsort(-found.value)[:10]
        assert 0 < ((found.high - found.value)[top] / found.value[top]).max() <= 0.15
        covered += [*((found.low <= true) & (true <= found.high))[top]]
    assert np.mean(covered) >= 0.9


@pytest.mark.usefixtures("_nothing_is_cheap")
@pytest.mark.parametrize("graph", [HUBS, ARCS, GRID], ids=["hubs", "arcs", "grid"])
def test_closeness_settles_its_top_and_bounds_the_rest(graph):
    true, found = reference("closeness", graph), values("closeness", graph)
    top = np.argsort(-found.value)[:20]
    assert found.value[top] == pytest.approx(np.sort(true)[::-1][:20])
    assert (found.low == found.high)[top].all() and (found.low < found.high).mean() > 0.2
    assert np.mean((found.low - 1e-12 <= true) & (true <= found.high + 1e-12)) > 0.99


@pytest.mark.parametrize("name", ["betweenness", "closeness"])
def test_pivots_are_unbiased_and_small_components_stay_exact(name):
    graph = nx.disjoint_union(nx.path_graph(5), nx.barabasi_albert_graph(60, 2, 0))
    true, loaded = reference(name, graph), ns.load(graph)
    with ns.kit.using_jobs(1):
        tries = [from_pivots(name, loaded, 20, seed) for seed in range(800)]
    assert tries[0][:5] == pytest.approx(true[:5]) and (tries[0] != true).any()
    assert np.mean(tries, axis=0) == pytest.approx(
        true, rel=0.08 if name == "betweenness" else 0.02
    )


@pytest.mark.usefixtures("_nothing_is_cheap")
@pytest.mark.parametrize("name", ["betweenness", "closeness"])
def test_threads_change_nothing(name):
    one, two = (ns.rank(HUBS, centrality=name, jobs=jobs).to_frame() for jobs in (1, 2))
    assert one.equals(two)


def test_more_shortest_paths_than_a_float_can_count():
    layers, width = 350, 10  # 10^348 paths from end to end
    nodes = np.arange(layers * width).reshape(layers, width)
    ends = nodes[:-1].repeat(width).ravel(), np.tile(nodes[1:], width).ravel()
    found = from_pivots("betweenness", ns.graph_from_edges(*ends), 400, 0) * 3499 * 3498 / 2
    assert np.isfinite(found).all()
    assert found[nodes[175]].sum() == pytest.approx(175 * 174 * width**2, rel=0.1)


@pytest.mark.usefixtures("_nothing_is_cheap")
@pytest.mark.parametrize("name", ["betweenness", "closeness"])
def test_where_all_nodes_tie_it_ends_with_the_error_that_it_reached(name):
    result = ns.rank(nx.cycle_graph(3000), centrality=f"{name}:effort=1e-5", target_error="0.01%")
    assert "No node clearly has" in result.headline and "the work ran out" in result.headline
    assert not result.ranking.certain.any()


def test_ranks_follow_from_the_intervals():
    value, low, high = np.array([[5, 4, 3, 1, 1], [5, 3, 2.5, 1, 1], [5, 4.5, 4, 1, 1]])
    ranking = ns.Ranking(np.arange(5), value, 2, low, high)
    assert np.array(ranking.ranks(np.arange(5))).tolist() == [[1, 2, 2, 4, 4], [1, 3, 3, 5, 5]]
    assert ranking.certain.tolist() == [True, False] and ranking.error == 0.25


def test_exact_ties_are_said_to_be_ties():
    assert "12 tie" in ns.rank(nx.cycle_graph(12), top=3).headline


@pytest.mark.usefixtures("_nothing_is_cheap")
def test_zeros_in_the_top_do_not_keep_it_sampling():
    result = ns.rank(nx.windmill_graph(200, 5), centrality="betweenness")
    assert result.ranking.error <= 0.05 and result.ranking.value.max() > 0.99


def test_a_short_crawl_of_equals_claims_neither_a_leader_nor_stability():
    ring = ns.Oracle(lambda v: [(v - 1) % 1000, (v + 1) % 1000], start=[0])
    result = ns.rank(ring, centrality="degree", budget=100)
    assert " tie for the highest" in result.headline and result.ranking.stability is None


def test_attributes_may_have_the_names_of_its_columns():
    words = {name: lambda node: "high" for name in ("stability", "followers", "value")}
    result = ns.rank(nx.path_graph(3), attributes=words)
    assert "Stability" not in str(result) and "Followers" not in str(result)
    assert result.to_frame()["value_attribute"].to_list() == ["high"] * 3


def test_the_more_nodes_contend_the_wider_the_intervals():
    centrality, errors = ns.create("metric", "betweenness", top=5), np.full(1000, 0.01)
    apart = centrality.critical_value(np.arange(1000.0), errors, 10**6)
    tied = centrality.critical_value(np.ones(1000), errors, 10**6)
    assert (apart, tied) == pytest.approx((1.96, 3.66), abs=0.01)


def test_the_answer_says_what_became_of_weights_and_directions():
    graph = nx.DiGraph(nx.les_miserables_graph())
    assert "followed, and it uses the edges' weights" in ns.rank(graph).headline
    assert "paths count hops" in ns.rank(graph, centrality="closeness").headline


@pytest.mark.parametrize("name", [*REFERENCES, "followers"])
def test_a_store_gives_the_same(name, tmp_path):
    ns.convert(ARCS, store := tmp_path / "g.nsg")
    stored, held = (ns.rank(each, centrality=name) for each in (store, ARCS))
    assert stored.to_frame().equals(held.to_frame()) and "In g.nsg" in stored.headline


@pytest.mark.parametrize("name", ["degree", "pagerank", "betweenness"])
def test_a_crawl_ranks_what_it_saw_and_says_so(name):
    graph = nx.barabasi_albert_graph(3000, 3, 0)
    oracle = oracle_of(ns.load(graph), [2999])
    result = ns.rank(oracle, centrality=name, top=5, budget=200)
    top = result.to_dict()["ranking"]
    assert len(set(oracle.asked)) <= 200 and "nodes that were seen" in result.headline
    assert top[0]["node"] == max(graph, key=graph.degree) and top[0]["stability"] == 1
    assert top[0]["low"] is None and top[0]["best_rank"] is None


def test_a_rehearsal_counts_the_true_top_that_it_found():
    result = ns.rank(HUBS, centrality="pagerank", access="crawl", budget=60, start=0)
    true = set(np.argsort(-reference("pagerank", HUBS))[:20])
    found = len(true & {row["node"] for row in result.to_dict()["ranking"]})
    assert 0 < found < 20 and f"it holds {found}." in result.headline


def test_a_third_party_adds_a_centrality():
    class Luck(ns.Centrality):
        title = "luck"

        def values(self, graph, rng):
            return ns.Estimate(graph.ids % 7, graph.ids % 7 - 0.1, graph.ids % 7 + 0.1)

    class Short(ns.Centrality):
        def values(self, graph, rng):
            return ns.Estimate(np.ones(3))

    first = ns.rank(nx.path_graph(8), centrality=Luck(), top=2).to_dict()["ranking"][0]
    assert (first["node"], first["high"], first["worst_rank"]) == (6, 6.1, 1)
    with pytest.raises(ns.PluginError, match="a finite number for each"):
        ns.rank(nx.path_graph(8), centrality=Short())


def test_the_command_lists_the_top_and_writes_every_node(tmp_path):
    ns.convert(HUBS, edges := tmp_path / "edges.csv")
    pl.DataFrame({"node": [*HUBS], "half": [v // 2 for v in HUBS]}).write_csv(
        tmp_path / "nodes.csv"
    )
    outputs = "--out", tmp_path / "out", "--report", tmp_path / "r.html", "--json"
    options = "--centrality", "betweenness", "--top", 3, "--attributes", tmp_path / "nodes.csv"
    ranking = json.loads(cli("rank", edges, *options, *outputs).stdout)["ranking"]
    assert [row["best_rank"] for row in ranking] == [1, 2, 3]
    assert all(row["half"] == row["node"] // 2 for row in ranking)
    assert len(pl.read_csv(tmp_path / "out" / "ranking.csv")) == len(HUBS)
    assert "The top nodes by betweenness" in (tmp_path / "r.html").read_text("utf-8")
    assert ns.run(recipe=tmp_path / "out" / "result.json").to_dict()["ranking"] == ranking


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            {"centrality": "katz"},
            "Choose from: betweenness, closeness, degree, followers, pagerank",
        ),
        ({"centrality": "modularity"}, "is no centrality"),
        ({"target_error": 5}, "such as 5%"),
        ({"top": 0}, "whole number"),
    ],
)
def test_mistakes_name_their_remedy(options, message):
    with pytest.raises(ns.InputError, match=message):
        ns.rank(GRID, **options)
