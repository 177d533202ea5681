"""Totals that a few large terms decide: the interval covers, or that estimate is not reliable."""

import copy

import networkx as nx
import numpy as np
import pytest

import netsample as ns
from helpers import oracle_of

GRAPH = ns.load(nx.barabasi_albert_graph(20_000, 4, seed=1))
RNG = np.random.default_rng(0)
GRAPH.attributes.update(
    plain=RNG.normal(40, 10, GRAPH.node_count),
    rare=(RNG.random(GRAPH.node_count) < 0.002).astype(int),
    pareto=1 + RNG.pareto(1.16, GRAPH.node_count),
    lognormal=RNG.lognormal(0, 2, GRAPH.node_count),
    few=RNG.random(GRAPH.node_count) < 0.05,
)
PARETO, PLAIN = "attribute-mean:column=pareto", "attribute-mean:column=plain"


def estimates(graph, label, seeds=range(30), **options):
    runs = (ns.estimate(graph, estimators=[label], seed=seed, **options) for seed in seeds)
    return [run.estimates[label] for run in runs]


def wrong(found, truth):
    return sum(each.reliable and not each.low <= truth <= each.high for each in found)


@pytest.mark.parametrize("access", ["whole", "crawl"])
def test_a_rare_class_is_covered(access):
    found = estimates(GRAPH, "attribute-shares:column=rare", access=access, budget=1000)
    common = [each.at("0") for each in found]
    assert all(each.reliable and each.low > 0.97 for each in common)
    assert wrong(common, 1 - GRAPH.attributes["rare"].mean()) <= 1


@pytest.mark.parametrize("access", ["whole", "crawl"])
@pytest.mark.parametrize("column", ["pareto", "lognormal"])
def test_a_heavy_tail_is_covered_or_not_reliable(column, access):
    found = estimates(GRAPH, f"attribute-total:column={column}", access=access, budget=1000)
    assert wrong(found, GRAPH.attributes[column].sum()) <= 2
    assert any("Heavy tail" in each.reason for each in found)


def test_so_is_one_in_a_small_group():
    runs = [ns.estimate(GRAPH, estimators=[PARETO], by="few", seed=seed) for seed in range(15)]
    groups = [run.estimates[PARETO].groups["True"] for run in runs]
    assert wrong(groups, GRAPH.attributes["pareto"][GRAPH.attributes["few"]].mean()) <= 1


def test_a_group_that_drew_none_of_a_rare_class_does_not_differ_for_that():
    label, graph = "attribute-shares:column=scarce", copy.copy(GRAPH)
    scarce = np.random.default_rng(1).random(GRAPH.node_count) < 0.01
    graph.attributes = {"few": GRAPH.attributes["few"], "scarce": scarce}
    few = graph.attributes["few"]
    true = scarce[few].mean() - scarce[~few].mean()
    found = estimates(graph, label, range(12), by="few", access="crawl", budget=2000)
    lacking = [each for each in found if each.groups["True"].axis == ["False"]]
    gaps = [each.differences["True - False"].at("True") for each in lacking]
    assert len(gaps) >= 3 and all(
        gap.low < min(true, 0) and gap.high > max(true, 0) for gap in gaps
    )


def test_groups_say_why_they_are_not_reliable_and_reliable_ones_are_compared():
    for seed in range(4):
        result = ns.estimate(GRAPH, by="few", access="crawl", budget=1000, seed=seed)
        for label, estimate in result.estimates.items():
            assert all(gap.low is not None for gap in estimate.differences.values() if gap.reliable)
            if (group := estimate.groups.get("True")) and not group.reliable:
                assert f"{label} is not reliable where few is True. {group.reason}" in result.notes
    assert not result.estimates["biased-degree-distribution"].groups["True"].reliable


def test_a_wild_attribute_spoils_no_other_estimate():
    result = ns.estimate(GRAPH, estimators=[PARETO, PLAIN], access="crawl", budget=1000)
    printed = result.to_dict()["estimates"]
    assert [name for name, each in printed.items() if not each["reliable"]] == [PARETO]
    assert "Heavy tail" in printed[PARETO]["reason"] and not result.reliable
    assert f"Not reliable. {result.estimates[PARETO].reason}" in " ".join(str(result).split())
    assert result.to_frame("estimates").filter(reliable=False)["estimate"].to_list() == [PARETO]


def test_a_figure_draws_no_interval_that_the_table_withholds():
    result = ns.estimate(GRAPH, estimators=[PARETO, PLAIN], access="crawl", budget=1000)
    widths = {axes.get_title("left"): np.ptp(axes.get_xlim()) for axes in result.plot().axes}
    wild, plain = result.estimates[PARETO], result.estimates[PLAIN]
    assert widths["Mean of pareto (not reliable)"] < wild.high - wild.low
    assert widths["Mean of plain"] > plain.high - plain.low


def test_an_estimator_that_distrusts_spoils_only_its_own():
    class Doubtful(ns.Estimator):
        def estimate(self, sample):
            ns.distrust("It is a guess. Ask again.")
            return ns.Estimate(1.0, 0.0, 2.0)

    result = ns.estimate(GRAPH, estimators=[Doubtful()])
    assert result.estimates["doubtful"].reason == "It is a guess. Ask again." in result.notes
    assert result.estimates["mean-degree"].reliable


def test_an_interval_over_nearly_all_values_cannot_tell():
    sample = ns.run(GRAPH, sampler="node", draws=4, seed=1).sample
    share = (sample.total(np.arange(4) % 2) / sample.total()).with_interval(0, 1)
    assert share.reason.startswith("Cannot tell") and "cannot tell" in f"{share}"


def test_the_exact_value_comes_first_and_changes_nothing():
    options = {"access": "crawl", "start": 5, "budget": 500}
    rehearsed, real = ns.estimate(GRAPH, **options), ns.estimate(oracle_of(GRAPH), **options)
    for name, estimate in real.estimates.items():
        assert rehearsed.estimates[name].to_dict() == estimate.to_dict()
    assert "the mean degree is 7.998 (counted in full; the sample gives " in rehearsed.sentences[0]
    missed = ns.Estimate(2.0, 1.0, 3.0).beside(ns.Estimate(5.0))
    given = "the sample gives 2, 95% interval: 1 to 3, which misses it"
    assert f"{missed}" == f"5 (counted in full; {given})"


@pytest.mark.parametrize("column", ["pareto", "lognormal"])
def test_a_target_is_kept_or_not_promised(column):
    label, truth = f"attribute-mean:column={column}", GRAPH.attributes[column].mean()
    found = estimates(GRAPH, label, range(10), target_error=f"{label}=20%", budget=4000)
    assert sum(each.reliable and abs(each.value / truth - 1) > 0.2 for each in found) <= 1


def test_a_missed_target_is_held_against_its_own_estimate():
    result = ns.estimate(GRAPH, target_error=f"{PLAIN}=0.01%", budget=500)
    assert "The budget ran out" in result.estimates[PLAIN].reason and not result.reliable
    assert result.estimates["mean-degree"].reliable


@pytest.mark.parametrize("access", ["whole", "nodes", "crawl"])
def test_triangles_that_hang_on_one_edge_between_two_hubs(access):
    graph = nx.barabasi_albert_graph(10_000, 3, seed=1)
    graph.add_edges_from((hub, node) for hub in (0, 1) for node in range(2, 10_000, 5))
    graph.add_edge(0, 1)
    truth = sum(nx.triangles(graph).values()) / 3
    found = estimates(ns.load(graph), "triangles", range(15), access=access, budget=1000)
    assert np.median([each.value for each in found]) == pytest.approx(truth, rel=0.12)
    assert wrong(found, truth) <= 1


def test_distances_are_searched_from_where_the_pairs_are():
    part = nx.barabasi_albert_graph(300, 2, seed=1)
    graph = ns.load(nx.disjoint_union(part, nx.Graph((k, -k) for k in range(1, 20_001))))
    truth = (nx.average_shortest_path_length(part) * 300 * 299 + 40_000) / (300 * 299 + 40_000)
    found = estimates(graph, "mean-distance", range(10))
    assert wrong(found, truth) <= 1 and all(each.high - each.low < 0.5 for each in found)


def test_reciprocity_allows_for_busy_accounts_that_only_links_led_to():
    rng, count = np.random.default_rng(0), 15_000
    arcs = rng.integers(count, size=(3 * count, 2))
    busy = np.column_stack([np.repeat(np.arange(10), 3000), rng.integers(count, size=30_000)])
    follows = nx.DiGraph(np.vstack([arcs, arcs[::2, ::-1], busy, busy[::20, ::-1]]).tolist())
    follows.add_nodes_from(range(count))
    oracle = ns.Oracle(follows.succ.get, (), lambda rng: int(rng.integers(count)), directed=True)
    found = estimates(oracle, "reciprocity", range(12), budget=1500)
    assert wrong(found, nx.reciprocity(follows)) <= 1 and any(each.reliable for each in found)


@pytest.mark.parametrize(("read", "reliable"), [(1500, False), (17_000, True)])
def test_an_old_crawl_says_whose_mean_it_is(read, reliable):
    order = list(nx.bfs_tree(whole := GRAPH.to_networkx(), 0))[:read]
    lists = {node: list(whole[node]) for node in order}
    result = ns.estimate(ns.Oracle(lists.get, start=0), budget=1000)
    assert result.reliable == result.estimates["mean-degree"].reliable == reliable
    assert "whose lists could be read, the mean degree is" in result.sentences[0]
    assert "of those asked for could not" in result.headline


def test_a_percentage_of_an_estimate_of_zero_is_never_reached():
    class Zero(ns.Estimator):
        def estimate(self, sample):
            return ns.Estimate(0.0, 0.0, 0.1)

    result = ns.estimate(GRAPH, estimators=[Zero()], target_error="zero=20%", budget=250)
    assert "The budget ran out" in result.estimates["zero"].reason
