"""``compare --estimator``: error, coverage and width against the exact value."""

import json

import numpy as np
import pytest

import netsample as ns
from helpers import cli

GRAPH = ns.load("planted:nodes=3000")


class Overconfident(ns.Estimator):
    def estimate(self, sample):
        mean = float((sample.total(sample.degrees) / sample.total()).value)
        return ns.Estimate(mean, mean - 0.3, mean + 0.3)

    def exact(self, graph):
        return ns.Estimate(graph.degrees.mean())


def test_the_figures_are_those_of_the_single_runs():
    options = {"estimators": [Overconfident(), "mean-degree"], "access": "crawl"}
    found = ns.compare(GRAPH, samplers=["tours"], budgets=300, repeats=20, **options)
    runs = [ns.run(GRAPH, budget=300, seed=seed, **options) for seed in range(20)]
    errors = np.abs([run.estimates["overconfident"].value - GRAPH.degrees.mean() for run in runs])
    (narrow,), (usual,) = found.points.values()
    assert narrow.mean == pytest.approx(errors.mean()) and narrow.width == pytest.approx(0.6)
    assert narrow.coverage == np.mean(errors <= 0.3) < 0.5
    assert usual.coverage >= 0.9 and usual.width > 2


def test_a_distributions_error_is_its_ks_distance():
    found = ns.compare(
        GRAPH, estimators="degree-distribution", metrics="ks", budgets=300, repeats=2
    )
    own, ks = ([point.mean for point in points] for points in found.points.values())
    assert own == pytest.approx(ks)


def test_the_command_prints_a_table_and_its_json_repeats_it(tmp_path):
    command = "compare", "planted:nodes=2000", "--estimator", "transitivity", "--budget", "300"
    printed = cli(*command, "--repeats", "3", "--report", tmp_path / "report.html").stdout
    assert "Coverage" in printed and "mixed-edge" in printed
    assert "--estimator transitivity" in (tmp_path / "report.html").read_text()
    stored = json.loads(cli(*command, "--repeats", "3", "--json").stdout)
    assert ns.compare(**stored["recipe"]).to_dict()["runs"] == stored["runs"]


def test_an_estimator_without_an_exact_value_is_named():
    with pytest.raises(ns.NetsampleError, match="'tail-exponent' gives no exact value"):
        ns.compare(GRAPH, estimators="tail-exponent", samplers="mixed", budgets=300, repeats=1)


def test_a_metric_is_as_reliable_as_the_estimate_that_it_scores():
    options = {"budgets": [200], "repeats": 3, "jobs": 1}
    found = ns.compare("planted", samplers=["node"], metrics=["ks", "biased-ks"], **options)
    assert found.points["ks"][0].unreliable == 0 < found.points["biased-ks"][0].unreliable
