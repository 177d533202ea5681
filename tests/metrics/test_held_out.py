"""Communities checked from the sample, against networkx on the full graph."""

import json
from collections import Counter
from functools import partial

import networkx as nx
import numpy as np
import pytest

import netsample as ns
from helpers import cli, oracle_of
from netsample_plugins.clusterers.leiden.clusterer import Leiden

PLANTED = ns.load("planted:nodes=6000,degree=8,mixing=0.2", largest_component=True)
CHECKED = ["held-out-modularity", "modularity", "conductance"]


def labels_of(result):
    return dict(zip(result.partition.ids.tolist(), result.partition.labels.tolist(), strict=True))


def modularity(graph, labels):
    groups = nx.utils.groups({node: labels.get(node, ("alone", node)) for node in graph})
    return nx.community.modularity(graph, groups.values())


def held_out_modularity(graph, result):
    labels, queried = labels_of(result), PLANTED.ids[result.sample.probe.log].tolist()
    return modularity(graph.subgraph(labels.keys() - queried), labels)


def shares(graph, result):
    """Counted as the nodes with a clear majority, and as those plus every tie."""
    labels, queried = labels_of(result), set(PLANTED.ids[result.sample.probe.log].tolist())
    known = queried | {node for node in labels if len(queried & set(graph[node])) > 1}
    edges, to_own, to_any = Counter(), Counter(), Counter()
    for node in queried:
        edges[labels[node]] += len(graph[node])
        to_any[labels[node]] += len(known & set(graph[node]))
        to_own[labels[node]] += sum(labels[v] == labels[node] for v in known & set(graph[node]))

    def belongs(node, votes, label):
        least = len(graph[node]) / edges[label] / 2
        return votes[label] >= least * to_own[label] and votes.total() >= least * to_any[label]

    sure = Counter(labels[node] for node in queried)
    possible = sure.copy()
    for node in graph.nodes - queried:
        votes = Counter(labels[other] for other in graph[node] if other in labels)
        best = [label for label in votes if votes[label] == max(votes.values())]
        best = [labels[node]] if labels.get(node) in best else best
        places = {label if belongs(node, votes, label) else None for label in best} or {None}
        possible.update(places)
        sure.update(places if len(places) == 1 else [])
    return {label: (sure[label] / len(graph), possible[label] / len(graph)) for label in possible}


def test_the_exact_figures_beside_a_rehearsal_are_those_of_networkx():
    graph, result = PLANTED.to_networkx(), ns.run(PLANTED, access="crawl", budget=450)
    scores, true = result.metrics, shares(graph, result)
    assert scores["modularity"].exact == pytest.approx(modularity(graph, labels_of(result)))
    assert scores["held-out-modularity"].exact == pytest.approx(held_out_modularity(graph, result))
    assert true[None][0] - 1e-9 <= result.unassigned.exact <= true[None][1] + 1e-9
    for each in result.communities:
        assert true[each.community][0] - 1e-9 <= each.exact <= true[each.community][1] + 1e-9


@pytest.mark.parametrize("reconstructor", ["observed", "induced"])
def test_the_formulas_are_exact_once_the_check_has_read_every_node(reconstructor):
    graph = nx.les_miserables_graph()  # weighted
    options = {"budget": 77, "hold_back": 67, "access": "crawl", "reconstructor": reconstructor}
    result = ns.run(graph, metrics=["modularity", "conductance"], **options)
    assert result.evaluation.held_out.draws.cost.queries == 77
    for score in result.metrics.values():
        assert score.low == score.value == score.high == pytest.approx(score.exact)


@pytest.mark.parametrize("access", ["crawl", "whole"])
def test_the_intervals_cover_and_are_narrow(access, monkeypatch):
    monkeypatch.setattr(
        ns.Original, "communities", lambda *_: ns.Partition(PLANTED.ids, PLANTED.ids)
    )
    options = {"access": access, "budget": 900, "hold_back": "33%", "metrics": CHECKED}
    results = [ns.run(PLANTED, seed=seed, **options) for seed in range(30)]
    for name in CHECKED:
        scores = [result.metrics[name] for result in results]
        assert np.mean([each.low <= each.exact <= each.high for each in scores]) >= 0.8
        assert np.median([each.high - each.low for each in scores]) < 0.2
    listed = [each for result in results for each in result.communities]
    assert np.mean([each.low <= each.exact <= each.high for each in listed]) >= 0.88


@pytest.mark.parametrize(
    ("graph", "claims"),
    [
        (PLANTED, 10),
        (ns.load(nx.gnm_random_graph(6000, 30_000, 1)), 0),
        (ns.load(nx.barabasi_albert_graph(6000, 4, 1)), 0),
    ],
)
def test_only_real_communities_are_claimed(graph, claims):
    options = {"budget": 600, "metrics": CHECKED}
    results = [ns.run(oracle_of(graph, [7]), seed=seed, **options) for seed in range(10)]
    assert sum("has communities" in result.verdict for result in results) == claims
    assert min(result.metrics["modularity"].on_reconstruction for result in results) > 0.3


def test_a_live_crawl_keeps_to_its_budget_and_matches_its_rehearsal():
    graph, asked = PLANTED.to_networkx(), []
    oracle = ns.Oracle(lambda node: asked.append(node) or list(graph[node]), start=[7])
    live, rehearsed = (
        ns.run(oracle, budget=300),
        ns.run(PLANTED, budget=300, access="crawl", start=7),
    )
    assert len(asked) == live.sample.cost.queries == 300 and len(live.sample) == 201
    for name in CHECKED:
        assert live.metrics[name].low == pytest.approx(rehearsed.metrics[name].low)
        assert live.metrics[name].exact is None
    assert live.hubs == rehearsed.hubs


def test_the_exact_figures_describe_only_what_the_crawl_could_reach():
    graph = nx.disjoint_union(nx.ring_of_cliques(40, 6), nx.complete_graph(60))
    result = ns.run(graph, access="crawl", start=0, budget=90, metrics="modularity")
    reached = modularity(graph.subgraph(range(240)), labels_of(result))
    assert result.metrics["modularity"].exact == pytest.approx(reached)


def test_a_known_size_accounts_for_the_nodes_out_of_reach():
    graph = nx.disjoint_union(nx.ring_of_cliques(40, 6), nx.empty_graph(300))
    result = ns.run(graph, budget=150, hold_back="33%", metrics="conductance")
    score, rest = result.metrics["conductance"], result.unassigned
    assert score.value == pytest.approx(score.exact, abs=0.02)
    missed = sum(clique not in result.sample.ids // 6 for clique in range(40))
    assert 300 <= round(rest.exact * 540) <= 300 + 6 * missed
    assert rest.low <= rest.exact and result.population == "all nodes"


def test_a_trapped_check_is_not_reliable():
    assert not ns.run(
        nx.grid_2d_graph(80, 80), access="crawl", budget=1500, metrics=CHECKED
    ).reliable


@pytest.mark.parametrize("refine", [False, True])
@pytest.mark.parametrize("kind", ["store", "large graph"])
def test_a_store_or_large_graph_is_clustered_whole_only_on_request(
    kind, refine, tmp_path, monkeypatch
):
    source, sizes, cluster = PLANTED, [], Leiden.cluster
    if kind == "store":
        ns.convert(PLANTED, source := tmp_path / "graph.nsg")
    else:
        monkeypatch.setattr("netsample.pipeline.defaults.LARGE_EDGES", 100)
    monkeypatch.setattr(
        Leiden, "cluster", lambda self, g, rng: sizes.append(g.edge_count) or cluster(self, g, rng)
    )
    result = ns.run(source, refine=refine)
    result.report(tmp_path / "report.html")
    assert PLANTED.edge_count not in sizes and "has communities" in result.verdict
    score, true = result.metrics["modularity"], modularity(PLANTED.to_networkx(), labels_of(result))
    assert score.value == pytest.approx(true, abs=1e-9 if refine else 0.03)
    assert ns.run(source, hold_back=0, metrics="modularity").metrics["modularity"].reference


@pytest.mark.parametrize("hold_back", [None, 0, 100, "10%"])
def test_a_stored_result_repeats_its_run(hold_back, tmp_path):
    first = ns.run("planted:nodes=2000", access="crawl", budget=300, hold_back=hold_back)
    first.save(tmp_path)
    assert ns.run(recipe=tmp_path / "result.json").metrics == first.metrics
    assert len(first.sample) == {None: 201, 0: 300, 100: 200, "10%": 270}[hold_back]


def test_a_run_that_draws_limits_holds_back_in_proportion():
    result = ns.run(PLANTED, access="crawl", draws=201, metrics="modularity")
    assert (len(result.sample), result.sample.cost.queries) == (201, 300)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--hold-back", "100%"], "leaves nothing"),
        (["--hold-back", "0.3"], "percentage"),
        (["--hold-back", "10", "--sampler", "whole"], "keeps to a budget"),
    ],
)
def test_a_bad_hold_back_is_refused(options, cause):
    outcome = cli("run", "planted:nodes=200", *options)
    assert outcome.exit_code == 2 and cause in " ".join(outcome.stderr.split())


def test_json_has_intervals_only_for_estimates():
    def modularity_keys(*options):
        printed = json.loads(cli("run", "planted:nodes=3000", "--json", *options).stdout)
        return printed["metrics"]["modularity"].keys(), printed["communities"][0].keys()

    assert all({"low", "high", "exact"} <= keys for keys in modularity_keys("--access", "crawl"))
    assert not any({"low", "high", "exact"} & keys for keys in modularity_keys())


@pytest.mark.parametrize("weighted", [False, True])
def test_an_exact_count_of_few_edges_claims_no_communities_by_chance(weighted):
    def claims(graph, seed):
        weights = np.random.default_rng(seed).lognormal(0, 1.5 * weighted, len(graph.edges))
        nx.set_edge_attributes(graph, dict(zip(graph.edges, weights, strict=True)), "weight")
        return "has communities" in ns.run(graph, metrics="held-out-modularity", seed=seed).verdict

    assert sum(claims(nx.gnm_random_graph(100, 250, seed), seed) for seed in range(40)) <= 1
    assert claims(nx.planted_partition_graph(6, 50, 0.3, 0.005, 0), 0)


def test_a_figure_far_below_zero_is_not_called_chance():
    result = ns.run(PLANTED, access="crawl", budget=450, metrics="held-out-modularity")
    verdict = partial(ns.create("metric", "held-out-modularity").verdict, run=result.evaluation)
    assert "cannot tell" in verdict(ns.Score(-0.18, low=-0.42, high=0.05))
    assert "no better than chance" in verdict(ns.Score(-0.01, low=-0.05, high=0.03))


def test_a_very_wide_interval_gives_no_figure_in_the_verdict():
    result = ns.run(nx.path_graph(500), access="crawl", metrics="modularity")
    assert result.metrics["modularity"].high - result.metrics["modularity"].low > 1
    assert "the sample cannot tell what modularity" in result.sentences[0]


def test_a_crawl_that_read_everything_is_compared_with_its_shuffle():
    result = ns.run(oracle_of(ns.load(nx.karate_club_graph()), [0]))
    assert result.verdict.startswith("Among the nodes within reach of the start, the crawl read")
    assert "Held back" not in result.to_text(details=True)
