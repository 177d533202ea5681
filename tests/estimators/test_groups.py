"""Attributes, groups and their differences, against plain numpy."""

import json

import networkx as nx
import numpy as np
import pytest

import netsample as ns
from helpers import cli, oracle_of

GRAPH = ns.load("planted:nodes=6000,degree=10,mixing=0.3")
RNG = np.random.default_rng(1)
COIN = np.array(["heads", "tails"])[RNG.integers(2, size=6000)]
BUSY = np.where(RNG.random(6000) < np.where(GRAPH.degrees > 10, 0.7, 0.3), "yes", "no")
AGE = RNG.gamma(6, 5, 6000) + 10 * (BUSY == "yes")
MEAN, TOTAL, QUANTILES = (f"attribute-{name}:column=age" for name in ("mean", "total", "quantiles"))


def table(**columns):
    ids = GRAPH.ids.tolist()
    return {name: dict(zip(ids, values.tolist(), strict=True)) for name, values in columns.items()}


def near(estimate, truth):
    """Within an interval that is half as wide again, so that no seed decides."""
    return np.all(np.abs(estimate.value - truth) <= 0.75 * (estimate.high - estimate.low))


@pytest.mark.parametrize("access", ["crawl", "nodes", "whole"])
def test_numbers_get_a_mean_a_total_and_quantiles(access):
    result = ns.estimate(GRAPH, attributes=table(age=AGE), access=access, budget=1000)
    assert list(result.estimates)[:3] == [MEAN, TOTAL, QUANTILES]
    quantiles = np.quantile(AGE, [0.1, 0.25, 0.5, 0.75, 0.9], method="inverted_cdf")
    for name, truth in (MEAN, AGE.mean()), (TOTAL, AGE.sum()), (QUANTILES, quantiles):
        assert result.exact[name].value == pytest.approx(truth, rel=1e-3)
        assert near(result.estimates[name], truth)


@pytest.mark.parametrize("access", ["crawl", "nodes", "whole"])
def test_each_group_gets_each_estimate(access):
    result = ns.estimate(
        GRAPH,
        attributes=table(age=AGE, busy=BUSY),
        by="busy",
        estimators=["node-count"],
        access=access,
        budget=1500,
    )
    yes = BUSY == "yes"
    for name, values in ("mean-degree", GRAPH.degrees), (MEAN, AGE):
        estimate = result.estimates[name]
        assert near(estimate.groups["yes"], values[yes].mean())
        assert result.exact[name].groups["no"].value == pytest.approx(values[~yes].mean(), 1e-3)
        gap = estimate.differences["yes - no"]
        assert gap.low > 0 and near(gap, values[yes].mean() - values[~yes].mean())
    assert near(result.estimates["node-count"].groups["yes"], yes.sum())
    assert near(result.estimates[TOTAL].groups["yes"], AGE[yes].sum())
    assert "groups by busy clearly differ" in result.verdict
    rows = result.to_frame().filter(estimate="mean-degree")
    assert rows["group"].to_list() == [None, "no", "yes", "yes - no"]


def test_random_groups_seldom_differ():
    coins = (RNG.permutation(COIN) for _ in range(20))
    runs = [ns.estimate(GRAPH, attributes=table(coin=c), by="coin", access="crawl") for c in coins]
    assert sum("no clear difference" in run.verdict for run in runs) >= 18


@pytest.mark.parametrize("as_function", [False, True])
def test_edges_within_and_between_groups(as_function):
    attributes, asked = table(busy=BUSY), []
    if as_function:
        known = attributes["busy"]
        attributes = {"busy": lambda node: asked.append(node) or known[node]}
    oracle = oracle_of(GRAPH, start=[3])
    result = ns.estimate(oracle, attributes=attributes, by="busy", budget=800)
    shares, (sources, targets, _) = result.estimates["edge-shares:column=busy"], GRAPH.edges()
    assert shares.categories == ["within no", "within yes", "no with yes"]
    ends = (BUSY[sources] == "yes").astype(int) + (BUSY[targets] == "yes")
    assert near(shares, np.bincount(ends)[[0, 2, 1]] / len(ends))
    assert len(asked) == len(set(asked)) <= 2 * len(result.sample)


def test_a_hub_that_is_drawn_often_gives_only_a_sample_of_its_edges(monkeypatch):
    monkeypatch.setattr("netsample_plugins.estimators.mixing.MOST_ENTRIES", 20_000)
    leaves = np.arange(1, 200_001)
    star = ns.graph_from_edges(np.zeros_like(leaves), leaves)
    star.attributes["side"] = np.arange(200_001) % 4 == 0
    options = {"sampler": "random-walk", "estimators": ["edge-shares"], "draws": 20_000}
    shares = ns.run(star, **options).estimates["edge-shares"]
    assert shares.value == pytest.approx([0.25, 0.75], abs=0.02)


def test_other_peoples_estimators_serve_groups():
    class Leaves(ns.Estimator):
        def estimate(self, sample):
            return (sample.total(sample.degrees < 8) / sample.total()).with_interval()

    class ByHand(ns.Estimator):
        def estimate(self, sample):
            return ns.Estimate(np.average(sample.degrees, weights=1 / sample.probabilities))

    options = {"attributes": table(busy=BUSY), "by": "busy", "access": "crawl"}
    leaves, by_hand, *_ = ns.estimate(
        GRAPH, estimators=[Leaves, ByHand], **options
    ).estimates.values()
    assert near(leaves.groups["no"], (GRAPH.degrees[BUSY == "no"] < 8).mean())
    assert leaves.differences["yes - no"].high < 0
    assert by_hand.differences["yes - no"].value > 0
    assert by_hand.differences["yes - no"].low is None


def test_a_recorded_sample_has_groups(tmp_path):
    drawn = RNG.choice(6000, 600, p=GRAPH.degrees / GRAPH.degrees.sum())
    rows = [f"{node},{GRAPH.degrees[node]},{BUSY[node]},{AGE[node]}" for node in drawn]
    (path := tmp_path / "walk.csv").write_text("\n".join(["node,degree,busy,age", *rows]))
    printed = json.loads(cli("estimate", path, "--by", "busy", "--json").stdout)
    yes = drawn[BUSY[drawn] == "yes"]
    expected = np.average(AGE[yes], weights=1 / GRAPH.degrees[yes])
    assert printed["estimates"][MEAN]["groups"]["yes"]["value"] == pytest.approx(expected)
    assert printed["estimates"][MEAN]["differences"]["yes - no"]["low"] > 0
    assert "differs" in cli("estimate", path, "--by", "busy").stdout


def test_a_wrong_column_costs_no_query():
    oracle = oracle_of(GRAPH, start=[3])
    with pytest.raises(ns.InputError, match="busy"):
        ns.estimate(oracle, attributes=table(busy=BUSY), by="bsy")
    assert not oracle.asked


def test_a_small_group_is_named_and_left_out():
    labels = np.where(np.arange(6000) % 200 == 0, "rare", COIN)
    result = ns.estimate(GRAPH, attributes=table(side=labels), by="side", access="nodes")
    assert list(result.estimates["mean-degree"].groups) == ["heads", "tails"]
    assert "where side is rare" in " ".join(result.notes)


def test_a_graph_that_was_read_whole_has_exact_shares_of_edges():
    karate = nx.karate_club_graph()
    shares = ns.estimate(karate, by="club", budget="100%").estimates["edge-shares:column=club"]
    mixing = nx.attribute_mixing_matrix(karate, "club", mapping={"Mr. Hi": 0, "Officer": 1})
    assert shares.low == pytest.approx([mixing[0, 0], mixing[1, 1], 2 * mixing[0, 1]])


def test_the_case_of_by_does_not_matter():
    result = ns.estimate(GRAPH, attributes=table(Busy=BUSY), by="busy")
    assert result.recipe.by == "Busy" and "edge-shares:column=Busy" in result.exact
    assert "higher in group yes than in group no" in result.verdict


def test_the_share_of_each_age_comes_last_and_not_for_each_group():
    ages = np.arange(6000) % 40 + 18
    result = ns.estimate(GRAPH, attributes=table(age=ages, coin=COIN), by="coin")
    name, shares = list(result.estimates.items())[-1]
    assert name == "attribute-shares:column=age" and len(shares.groups["heads"].axis) == 40
    assert result.to_text(details=True).count("tails") < 30
    (panel,) = (axes for axes in result.plot().axes if axes.get_title("left") == "Shares of age")
    assert panel.get_xlabel() == "age" and len(panel.lines[0].get_xdata()) == 40


def test_a_value_that_was_never_drawn_may_still_exist():
    rare = GRAPH.ids[GRAPH.degrees.argmin()]
    attributes = {"bot": lambda node: int(node == rare)}
    result = ns.estimate(GRAPH, attributes=attributes, access="crawl", budget=300, seed=1)
    shares = result.estimates["attribute-shares:column=bot"]
    assert shares.axis == ["0"] and 0.95 < shares.at("0").low < 1 - 1 / 6000
    assert result.estimates["attribute-mean:column=bot"].high is None
    assert "only one value of 'bot'" in " ".join(result.notes)


def test_the_first_attribute_is_named_and_gets_no_other_ones_exact_value():
    graph = ns.graph_from_edges(*GRAPH.edges()[:2])
    graph.attributes["age"] = AGE[graph.ids]
    options = {"estimators": ["attribute-mean", "edge-shares"], "budget": 300}
    result = ns.estimate(graph, attributes={"odd": lambda node: node % 2}, **options)
    assert "The mean of odd is" in result.verdict
    assert {"attribute-mean", "edge-shares"} <= result.estimates.keys() - result.exact.keys()
    again = ns.estimate(graph, estimators=result.recipe.estimators[:1], budget=300)
    assert "The mean of age is" in again.verdict
    assert again.exact["attribute-mean"].value == pytest.approx(AGE[graph.ids].mean())
