"""What a third party's components get from the framework."""

import json

import networkx as nx
import numpy as np
import pytest

import netsample as ns
from netsample.registry.catalog import catalog

GRAPH = ns.load("planted:nodes=20000,degree=10,mixing=0.3")
GRID = ns.load(nx.to_scipy_sparse_array(nx.hexagonal_lattice_graph(60, 60)))


class PlainWalk(ns.Sampler):
    """As the manual of 0.1 has it: no design."""

    known_probabilities = True

    def sample(self, probe, rng):
        nodes = [probe.starts(rng)[0]]
        while probe.query(following := rng.choice(probe.neighbors(nodes[-1]))):
            nodes.append(following)
        return self.trace(np.array(nodes), probe.degrees(np.array(nodes)))

    def trace(self, nodes, degrees):
        return ns.Trace(nodes, degrees)


class BoastfulWalk(PlainWalk):
    def trace(self, nodes, degrees):
        return ns.Trace(nodes, degrees, ns.Independent())


class ByHand(ns.Estimator):
    def estimate(self, sample):
        return ns.Estimate(float(np.average(sample.degrees, weights=1 / sample.probabilities)))


class Tail(ns.Estimator):
    """The share of nodes with at least 5, 10 and 20 neighbours."""

    def estimate(self, sample):
        above = sample.total(by=3 - np.digitize(sample.degrees, [5, 10, 20])).cumsum()
        return (above / sample.total())[[2, 1, 0]].as_curve([5, 10, 20])

    def exact(self, graph):
        return self.estimate(ns.Sample.census(graph))

    def verdict(self, estimate, exact):
        return f"{estimate.value[-1]:.0%} are hubs."

    def charts(self, estimate, exact):
        yield ns.Chart("My tail", "Falls.", lambda axes: axes.plot(estimate.points, estimate.value))


@pytest.fixture
def scratch_catalog():
    catalog.cache_clear()
    yield
    catalog.cache_clear()


@pytest.mark.parametrize("sampler", [PlainWalk, BoastfulWalk])
def test_a_walk_is_checked_whatever_it_states(sampler):
    assert not ns.estimate(GRID, sampler=sampler, access="crawl", budget=1000).reliable


def test_a_plain_walk_passes_where_it_is_not_trapped():
    assert ns.estimate(GRAPH, sampler=PlainWalk, access="crawl", budget=1000).reliable


def test_an_estimator_gets_the_checks_by_doing_nothing():
    assert not ns.run(GRID, estimators=[ByHand], access="crawl", budget=1000).reliable
    assert ns.run(GRAPH, estimators=[ByHand], access="crawl", budget=1000).reliable


def test_a_curve_brings_its_sentence_and_figure(tmp_path):
    result = ns.run(GRAPH, estimators=[Tail], access="crawl", budget=2000)
    curve, truth = result.estimates["tail"], [(GRAPH.degrees >= k).mean() for k in (5, 10, 20)]
    assert result.exact["tail"].value == pytest.approx(truth)
    assert (abs(curve.value - truth) <= curve.high - curve.low).all()
    assert (curve.high - curve.low < 0.15).all()
    assert (
        result.verdict
        == f"Among the nodes within reach of the start, {curve.value[-1]:.0%} are hubs."
    )
    assert json.loads(result.to_json())["estimates"]["tail"]["points"] == [5, 10, 20]
    assert result.to_frame()["point"].to_list() == ["5", "10", "20"]
    assert "95% interval" in str(result)
    result.report(tmp_path / "report.html")
    assert "My tail" in (tmp_path / "report.html").read_text()


def test_a_sampler_can_become_the_default_for_an_access(scratch_catalog):
    @ns.register
    class Stroll(PlainWalk):
        preferred_for = "crawl"

    def chosen(**options):
        return ns.estimate(GRAPH, budget=300, **options).to_dict()["recipe"]["sampler"]["name"]

    assert chosen(access="crawl") == "stroll"
    assert chosen(access="nodes,edges") == "mixed"
    assert chosen(access="crawl", estimators=["clustering"]) == "non-backtracking"


def test_making_a_sample_spends_nothing():
    probe = ns.Probe(GRAPH, budget=10)
    sample = ns.Sample(probe, ns.Trace([1, 2, 3], 1))
    assert sample.total(sample.degrees).value == GRAPH.degrees[1:4].sum()
    assert probe.spent == 0
