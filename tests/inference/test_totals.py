"""Formulas of totals against a jackknife written out in full."""

import numpy as np
import pytest

import netsample as ns

RNG = np.random.default_rng(0)
COUNT, GROUPS = 200, 8
X, Y, CHANCES = RNG.lognormal(size=(3, COUNT))
LABELS, CLASSES = np.arange(COUNT) % GROUPS, RNG.integers(3, size=COUNT)


def sample_of(design):
    trace = ns.Trace(np.arange(COUNT), CHANCES, design, degrees=np.ones(COUNT, int))
    return ns.Sample(ns.Recorded(np.arange(COUNT), trace, {"x": X}), trace)


def test_each_replicate_is_the_formula_without_one_group():
    sample = sample_of(ns.Independent(LABELS))
    made = 1 - np.log(sample.total("x") / sample.total(Y, by=CLASSES)) * [1, 2, 3]

    def formula(kept):
        top, bottom = (X / CHANCES)[kept].sum(), np.bincount(CLASSES[kept], (Y / CHANCES)[kept])
        return 1 - np.log(top / bottom) * [1, 2, 3]

    expected = [formula(left_out != LABELS) for left_out in range(-1, GROUPS)]
    assert made.figures == pytest.approx(np.transpose(expected))


def test_draws_that_are_added_in_pieces_are_each_counted_once(monkeypatch):
    monkeypatch.setattr("netsample.inference.replicates.PIECE", 1)
    total = sample_of(ns.Independent(LABELS % 2)).total(X, by=CLASSES)
    assert total.value == pytest.approx(np.bincount(CLASSES, X / CHANCES))


def test_counted_nodes_add_no_error():
    drawn = LABELS > 2
    total = sample_of(ns.Census(np.where(drawn, LABELS - 3, ns.Census.COUNTED))).total(X * ~drawn)
    counted = (X / CHANCES)[~drawn].sum()
    assert total.figures == pytest.approx(counted)
    # Nodes like the counted ones may be among those left to chance.
    assert (
        total.with_interval().low == pytest.approx(counted) and total.with_interval().high > counted
    )


def test_an_undefined_replicate_leaves_no_interval():
    sample = sample_of(ns.Independent(LABELS))
    estimate = (sample.total(X) / sample.total(LABELS == 0)).with_interval()
    assert estimate.value > 0 and estimate.low is None


def test_an_estimate_reads_as_a_phrase():
    assert f"{ns.Estimate(0.25, 0.2, 0.3):.0%}" == "25% (95% interval: 20% to 30%)"
    assert f"{ns.Estimate(1234.5678)}" == "1,235"
