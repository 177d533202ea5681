"""A sentence claims no more than its interval allows."""

import networkx as nx
import numpy as np
import pytest

import netsample as ns

SHARES = ns.create("estimator", "attribute-shares:column=kind")


def shares(value, margin, reason=""):
    value = np.array(value)
    names = list("abc")[: len(value)]
    return ns.Estimate(value, value - margin, value + margin, categories=names, reason=reason)


@pytest.mark.parametrize(
    ("estimate", "words"),
    [
        (shares([0.2, 0.7, 0.1], 0.05), "The most common kind is b, at 70.0%"),
        (shares([0.4, 0.35, 0.25], 0.05), "The sample cannot tell"),
        (shares([0.54, 0.46], 0.05), "The sample cannot tell"),  # 50% is within each interval
        (shares([0.2, 0.7, 0.1], 0.05, "Not settled."), "The sample cannot tell"),
        (shares([0.4, 0.4, 0.2], 0), "No one kind is the most common"),
    ],
)
def test_a_leader_is_named_only_if_its_lead_is_clear(estimate, words):
    assert SHARES.verdict(estimate, None).startswith(words)


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [
        (0.1, 0.3, "other hubs"),
        (-0.3, -0.1, "low degree"),
        (-0.05, 0.3, "cannot tell"),
        (0.01, 0.03, "says little"),
    ],
)
def test_assortativity_has_a_sign_only_if_its_interval_does(low, high, words):
    estimate = ns.Estimate((low + high) / 2, low, high)
    assert words in ns.create("estimator", "assortativity").verdict(estimate, None)


def test_the_median_degree_has_an_interval_that_holds_it():
    graph = nx.gnm_random_graph(3000, 30_000, seed=0)
    oracle = ns.Oracle(lambda node: list(graph[node]), start=0)
    found = ns.estimate(oracle, budget=300).estimates["degree-distribution"]
    sentence = ns.create("estimator", "degree-distribution").verdict(found, None)
    low, high = map(int, sentence.partition("interval: ")[2].rstrip(").").split(" to "))
    assert low <= np.median([degree for _, degree in graph.degree]) <= high < low + 6
