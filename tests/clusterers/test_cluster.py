"""The job `cluster`, against planted communities."""

import json

import networkx as nx
import numpy as np
import polars as pl
import pytest

import netsample as ns
from helpers import cli, oracle_of
from netsample.inference.halves import on_halves
from netsample.pipeline import defaults

PLANTED = ns.load("planted:nodes=2000,size=200,degree=12,mixing=0.1")


def groups(ids, labels):
    return {frozenset(ids[labels == each].tolist()) for each in np.unique(labels)}


def best_f1(group, others):
    return max(2 * len(group & other) / (len(group) + len(other)) for other in others)


def test_a_graph_in_memory_is_read_whole_and_its_planted_communities_are_solid():
    result = ns.cluster(PLANTED.to_scipy(), seed=1)
    found = groups(result.partition.ids, result.partition.labels)
    true = groups(PLANTED.ids, PLANTED.attributes["community"])
    assert len(result.partition.ids) == 2000 and min(best_f1(each, found) for each in true) > 0.97
    assert all(each.solid for each in result.communities)
    assert "are all solid." in result.headline


def test_one_run_is_the_plain_clusterer():
    graph = nx.les_miserables_graph()
    plain = ns.run(graph, sampler="whole", clusterer="leiden", seed=3).partition
    result = ns.cluster(graph, runs=1, seed=3)
    assert result.partition.labels.tolist() == plain.labels.tolist()
    assert result.stability is None


@pytest.mark.parametrize("name", ["ring.csv", "ring.nsg"])
def test_a_consensus_escapes_the_resolution_limit(name, tmp_path, monkeypatch):
    monkeypatch.setattr(defaults, "SMALL_STORE_EDGES", 0)
    ns.convert(nx.ring_of_cliques(100, 5), ring := tmp_path / name)
    assert ns.cluster(ring, runs=1).partition.count < 60
    assert ns.cluster(ring).partition.sizes.tolist() == [5] * 100


def test_any_clusterer_has_a_consensus_that_varies_less():
    class Careless(ns.Clusterer):
        def cluster(self, graph, rng):
            labels = graph.ids // 20
            wrong = rng.random(len(labels)) < 0.1
            return ns.Partition(
                graph.ids, np.where(wrong, rng.integers(9, size=len(labels)), labels)
            )

    seen = []

    class Watched(Careless):
        def vote(self, graph, rng):
            seen.append(graph)
            return super().vote(graph, rng)

    ns.cluster(nx.ring_of_cliques(5, 20), clusterer=Watched(), metrics=[], runs=6)
    *runs, last = seen
    assert len(runs) == 6 and all(each.weights is None for each in runs)
    sources, targets, _ = last.edges()
    assert (sources // 20 == targets // 20).all() and last.degrees.min() > 0


def test_a_matrix_of_similarities_has_clear_communities():
    blocks = np.arange(60) // 20
    result = ns.cluster(nx.from_numpy_array(np.where(blocks[:, None] == blocks, 10.0, 1.0)))
    assert [(each.nodes, each.solid) for each in result.communities] == [(20, True)] * 3


def test_a_crawl_warns_of_communities_that_hang_on_few_edges():
    graph = nx.planted_partition_graph(10, 500, 0.04, 4e-6, seed=1)
    result = ns.cluster(graph, access="crawl", budget=450, seed=3)
    assert result.partition.count < 10 and "others may lie behind edges" in result.headline


@pytest.mark.parametrize("resolution", [1, 0.5])
def test_no_community_of_noise_is_solid(resolution):
    result = ns.cluster(nx.gnm_random_graph(300, 900, seed=0), resolution=resolution)
    assert result.headline.startswith("The network has no clear communities")
    assert not result.stability.solid.any()


def test_stability_and_confidence_by_hand():
    partition = ns.Partition(np.arange(6), np.array([0, 0, 0, 1, 1, 1]))
    replicas = [np.array([5, 5, 5, 2, 2, 2]), np.array([0, 0, 1, 1, 1, -1])]
    stability = ns.Stability.of(partition, replicas)
    assert stability.communities == pytest.approx([(1 + 4 / 5) / 2, (1 + 4 / 5) / 2])
    assert stability.confidence.tolist() == [1, 1, 0.5, 1, 1, 0.5]


def test_a_node_between_two_communities_has_less_confidence():
    graph = nx.disjoint_union_all([nx.complete_graph(12)] * 2)
    graph.add_edges_from((24, other) for other in (0, 1, 12, 13))
    confidence = ns.cluster(graph, runs=40).to_frame("nodes")["confidence"]
    assert confidence[:24].min() == 1 and confidence[24] < 0.9


def test_halves_come_in_pairs_that_hold_each_list_once():
    run = ns.run(PLANTED, sampler="breadth-first", budget=40, reconstructor="observed")
    graph = run.reconstruction
    halves = on_halves(run.sample, graph, lambda half, _: half.degrees, np.random.default_rng(0))
    unqueried = ~np.isin(graph.ids, run.sample.ids)
    for one, other in zip(halves[::2], halves[1::2], strict=True):
        assert (one.clip(0) + other.clip(0) == graph.degrees)[unqueried].all()


@pytest.mark.parametrize("job", [ns.run, ns.cluster])
def test_a_crawl_finds_every_planted_community_with_its_share(job):
    graph = ns.load("planted:nodes=30000,size=3000,degree=10,mixing=0.1")
    result, planted = job(graph, access="crawl", budget=3000), graph.attributes["community"]
    ids, labels = result.partition.ids, result.partition.labels
    largest = [
        np.bincount(planted[ids[labels == c.community]]).argmax() for c in result.communities
    ]
    assert len(set(largest[:7])) == 7
    for each, match in zip(result.communities[:3], largest, strict=False):
        assert each.share == pytest.approx((planted == match).mean(), rel=0.35)


def test_the_nodes_of_communities_that_were_not_entered_fit_none():
    graph = ns.load("planted:nodes=30000,size=3000,degree=20,mixing=0.1")
    result = ns.cluster(graph, access="crawl", budget=1500, sampler="discovery")
    ids, labels, planted = (
        result.partition.ids,
        result.partition.labels,
        graph.attributes["community"],
    )
    entered = np.bincount(planted[result.sample.ids], minlength=10) > 30
    missed = (~entered[planted]).mean()
    assert missed > 0.4 and result.unassigned.share == pytest.approx(missed, abs=0.15)
    assert "fit none of the groups" in result.verdict
    top = result.communities[0]
    match = np.bincount(planted[ids[labels == top.community]]).argmax()
    assert top.share < 1.3 * (planted == match).mean()


def test_a_crawl_keeps_to_its_budget_and_lists_its_nodes():
    oracle = oracle_of(PLANTED, start=[0])
    result = ns.cluster(oracle, budget=300, attributes={"even": lambda node: node % 2 == 0})
    nodes = result.to_frame("nodes")
    assert nodes.columns == ["node", "community", "confidence", "degree", "queried", "even"]
    assert len(set(oracle.asked)) <= 300
    queried = nodes.filter("queried")
    assert set(queried["node"]) <= set(oracle.asked) and len(queried) >= 200
    assert queried["degree"].to_list() == PLANTED.degrees[queried["node"]].tolist()
    assert queried["even"].to_list() == (queried["node"] % 2 == 0).to_list()
    assert nodes.filter(~pl.col("queried"))["degree"].is_null().all()


def test_a_store_gives_every_node_a_community(tmp_path, monkeypatch):
    ns.convert(PLANTED, store := tmp_path / "g.nsg")
    assert ns.cluster(store).sample.cost.queries == PLANTED.node_count
    monkeypatch.setattr(defaults, "SMALL_STORE_EDGES", 1000)
    result = ns.cluster(store)
    assert result.sample.cost.queries < PLANTED.node_count
    true = groups(PLANTED.ids, PLANTED.attributes["community"])
    found = groups(result.partition.ids, result.partition.labels)
    assert min(best_f1(each, found) for each in true) > 0.95


def test_a_very_large_graph_gets_fewer_runs_and_a_note(monkeypatch):
    monkeypatch.setattr(defaults, "LARGE_EDGES", 1000)
    result = ns.cluster(PLANTED)
    assert result.recipe.runs == 4 and any("--runs" in note for note in result.notes)


def test_each_resolution_has_a_row_and_a_column():
    result = ns.cluster(nx.les_miserables_graph(), resolution=[0.3, 1, 4])
    rows = result.to_frame("resolutions")
    assert rows["resolution"].to_list() == [0.3, 1, 4]
    assert result.clusterings[0].resolution == 1 and "has clear communities" in result.headline
    assert rows["communities"].diff().drop_nulls().min() > 0
    assert result.to_frame("nodes")["community_at_4"].n_unique() == rows["communities"][2]


def test_only_attributes_that_set_a_community_apart_describe_it(tmp_path):
    planted, rng = PLANTED.attributes["community"], np.random.default_rng(0)
    table = {
        "node": PLANTED.ids,
        "town": np.where(planted == 3, "Oslo", rng.choice(["Rome", "Lima"], len(planted))),
        "age": rng.normal(40, 5, len(planted)) + 20 * (planted == 5),
    }
    pl.DataFrame(table).write_csv(tmp_path / "nodes.csv")
    result = ns.cluster(PLANTED.to_scipy(), attributes=tmp_path / "nodes.csv")
    described = {
        int(planted[each.hubs[0]]): [trait.attribute for trait in each.traits]
        for each in result.communities
        if each.traits
    }
    assert described == {3: ["town"], 5: ["age"]}
    assert "Oslo, " in str(result)
    assert "Oslo, " in " ".join(each.get_text() for each in result.plot(chart=0).axes[0].texts)


@pytest.mark.parametrize(
    "graph",
    [nx.empty_graph(3), nx.path_graph(2), nx.star_graph(5), nx.DiGraph([("a", "b"), ("c", "d")])],
)
def test_tiny_graphs_give_each_node_a_community(graph):
    assert sorted(ns.cluster(graph).to_frame()["node"]) == sorted(graph)


def test_the_command_writes_what_repeats_it(tmp_path):
    ns.convert(PLANTED, edges := tmp_path / "edges.csv")
    options = "--access", "crawl", "--budget", 400, "--out", tmp_path / "found", "--json"
    first = json.loads(cli("cluster", edges, *options).stdout)
    assert {"stability", "solid"} <= first["communities"][0].keys()
    again = ns.run(recipe=tmp_path / "found" / "result.json")
    assert again.to_dict()["communities"] == first["communities"]
    assert len(pl.read_csv(tmp_path / "found" / "nodes.csv")) == len(again.partition.ids)
