"""Questions about the draws' neighbours, within the budget."""

import copy

import networkx as nx
import numpy as np
import pytest

import netsample as ns
from helpers import oracle_of
from netsample.testing import Check, ContractError
from netsample.testing.estimators import calibrated

FRIENDS = nx.barabasi_albert_graph(5000, 3, seed=1)
GRAPH = ns.load(FRIENDS)
GRAPH.attributes["early"] = GRAPH.ids < 1000
AROUND = nx.average_neighbor_degree(FRIENDS)
FEWER = np.array([FRIENDS.degree[node] < AROUND[node] for node in GRAPH.ids.tolist()])


class Paradox(ns.Estimator):
    needs_neighbors = True

    def estimate(self, sample):
        around = ns.Neighborhoods(sample)
        fewer = around.centers.degrees < around.mean(around.degrees)
        return (around.centers.total(fewer) / around.centers.total()).with_interval(0, 1)

    def exact(self, graph):
        return self.estimate(ns.Sample.census(graph))


@pytest.mark.parametrize("access", ["crawl", "nodes", "whole"])
def test_the_friendship_paradox_is_unbiased_and_covered(access):
    runs = [
        ns.run(GRAPH, estimators=[Paradox()], access=access, budget=900, seed=seed)
        for seed in range(30)
    ]
    found = [run.estimates["paradox"] for run in runs]
    assert runs[0].exact["paradox"].value == pytest.approx(FEWER.mean())
    assert np.mean([each.value for each in found]) == pytest.approx(FEWER.mean(), abs=0.012)
    assert sum(each.reliable and each.low < FEWER.mean() < each.high for each in found) >= 27


def test_a_crawl_keeps_to_its_budget_and_is_as_rehearsed():
    oracle, options = oracle_of(GRAPH), {"estimators": [Paradox()], "start": 7, "budget": 600}
    real, rehearsed = ns.run(oracle, **options), ns.run(GRAPH, access="crawl", **options)
    assert len(oracle.asked) == real.sample.cost.queries == 600
    assert real.estimates["paradox"].value == pytest.approx(rehearsed.estimates["paradox"].value)


def test_groups_have_their_own_centers():
    result = ns.estimate(GRAPH, estimators=[Paradox()], by="early", access="crawl", budget=2000)
    for name, members in ("True", GRAPH.ids < 1000), ("False", GRAPH.ids >= 1000):
        found = result.estimates["paradox"].groups[name]
        assert found.low < FEWER[members].mean() < found.high


def test_neighbours_attributes_compare_with_their_centers():
    around = ns.Neighborhoods(ns.Sample.census(GRAPH))
    alike = around.mean(around.values("early") == around.spread(around.centers.values("early")))
    expected = [np.mean([(u < 1000) == (v < 1000) for v in FRIENDS[u]]) for u in GRAPH.ids.tolist()]
    assert alike == pytest.approx(expected)


def test_degrees_that_were_not_paid_for_are_refused():
    class Forgetful(Paradox):
        needs_neighbors = False

    with pytest.raises(ns.PluginError, match="needs_neighbors = True"):
        ns.run(GRAPH, estimators=[Forgetful()], access="crawl")
    with pytest.raises(ContractError, match="needs_neighbors = True"):
        Check(calibrated, (Forgetful(),))()


def test_a_group_without_centers_is_left_out():
    sample = ns.run(GRAPH, estimators=[Paradox()], access="crawl", budget=900).sample
    graph = copy.copy(GRAPH)
    graph.attributes = {"center": np.isin(GRAPH.ids, sample.centers.ids)}
    options = {"sampler": "tours", "access": "crawl", "budget": 900}
    result = ns.estimate(graph, estimators=[Paradox()], by="center", **options)
    assert list(result.estimates["paradox"].groups) == ["True"]
    assert "The draws do not give paradox where center is False." in result.notes


def test_a_target_error_is_refused_before_any_query():
    with pytest.raises(ns.InputError, match="Give --budget instead"):
        ns.estimate(oracle := oracle_of(GRAPH), estimators=[Paradox()], target_error="paradox=0.1")
    assert not oracle.asked
