"""Each check can fail, and then says what to fix."""

import itertools
from typing import Any

import numpy as np
import pytest

import netsample as ns
from netsample.testing import ContractError, checks_for

counter = itertools.count()


class Uniform(ns.Sampler):
    needs = ("nodes",)

    def sample(self, probe, rng):
        return ns.Trace(ns.distinct_nodes(probe, probe.remaining, rng))


class OwnRandomness(Uniform):
    def sample(self, probe, rng):
        return super().sample(probe, np.random.default_rng(next(counter)))


class HoldsAFunction(Uniform):
    rule: Any = lambda: None


class Overspends(Uniform):
    def sample(self, probe, rng):
        return ns.Trace(probe.random_nodes(100, rng))


class Peeks(Uniform):
    def sample(self, probe, rng):
        probe.network.fetch(probe.random_nodes(100, rng))
        return super().sample(probe, rng)


class IgnoresDraws(Uniform):
    repeats = True

    def sample(self, probe, rng):
        return ns.Trace(np.repeat(probe.starts(rng), 100))


class InventsEdges(Uniform):
    def sample(self, probe, rng):
        return ns.Trace(probe.starts(rng), edges=ns.graph_from_edges(["no"], ["such"]))


class MisspellsInduced(Uniform):
    def sample(self, probe, rng):
        return ns.Trace(probe.starts(rng), edges="full")


class FloatEdges(Uniform):
    def sample(self, probe, rng):
        return ns.Trace(probe.starts(rng), edges=np.full((1, 2), probe.log[0], float))


class SortsHandles(Uniform):
    def sample(self, probe, rng):
        return ns.Trace(np.sort(super().sample(probe, rng).nodes))


class ForgetsDegreeBias(ns.Sampler):
    known_probabilities = repeats = True

    def sample(self, probe, rng):
        return ns.Trace(ns.create("sampler", "random-walk").sample(probe, rng).nodes, 1)


class HidesProbabilities(Uniform):
    known_probabilities = True


class RefusesAll(Uniform):
    def sample(self, probe, rng):
        raise ns.InputError("Too hard.")


class OneWay(ns.Reconstructor):
    def reconstruct(self, sample, rng):
        return ns.Graph(np.arange(2), np.array([0, 1, 1]), np.array([1]))


class Negative(ns.Reconstructor):
    def reconstruct(self, sample, rng):
        return ns.Graph(np.arange(2), np.arange(3), np.array([1, 0]), np.array([-1.0, -1.0]))


class Scribbles(ns.Reconstructor):
    def reconstruct(self, sample, rng):
        sample.degrees += 1
        return sample.observed


class BareLabels(ns.Clusterer):
    def cluster(self, graph, rng):
        return graph.components()


class DropsANode(ns.Clusterer):
    def cluster(self, graph, rng):
        return ns.Partition(graph.ids[1:], graph.components()[1:])


class Counts(ns.Estimator):
    def estimate(self, sample):
        degrees, counts = np.unique(sample.degrees, return_counts=True)
        return ns.Estimate(counts.astype(float), degrees=degrees)


class Percent(ns.Metric):
    reads = "sample"
    bounds = (0, 1)

    def measure(self, run):
        return ns.Score(100 * len(run.sample) / run.original.graph.node_count)


class AsksOnlyQueriedNeighbors(ns.Estimator):
    """The friendship paradox, from those neighbours that the sampler happened to read."""

    def estimate(self, sample):
        seen = sample.seen
        read = np.zeros(seen.node_count)
        read[seen.find(sample.ids)] = 1
        links = seen.to_scipy().sign()
        fewer = links @ (read * seen.degrees) > (links @ read) * seen.degrees
        return (sample.total(fewer[seen.find(sample.ids)]) / sample.total()).with_interval(0, 1)

    def exact(self, graph):
        links = graph.to_scipy().sign()
        return ns.Estimate(np.mean(links @ graph.degrees > graph.degrees**2))


class TrustsAHeavyTail(ns.Estimator):
    """Its interval is the textbook one, which holds for every other kind of attribute."""

    def estimate(self, sample):
        values = sample.values("group").astype(float)
        mean = sample.total(np.nan_to_num(values)) / sample.total(~np.isnan(values))
        found = mean.with_interval()
        return ns.Total(mean.figures).with_interval() if np.nanmax(values) > 3 else found

    def exact(self, graph):
        return ns.Estimate(np.nanmean(graph.attributes["group"]))


class GivesNoInterval(ns.Estimator):
    def estimate(self, sample):
        return ns.Estimate(float(sample.degrees.mean()))

    def exact(self, graph):
        return ns.Estimate(float(graph.degrees.mean()))


class NeverReliable(GivesNoInterval):
    def estimate(self, sample):
        return ns.Estimate(1.0, 0.0, 2.0, reason="Never sure.")


class Drifts(ns.Source):
    def open(self, location):
        return ns.graph_from_edges([-1], [next(counter)])


class Looped(ns.Source):
    def open(self, location):
        return ns.Graph(np.arange(1), np.arange(2), np.array([0]))


@pytest.mark.parametrize(
    ("plugin", "rule", "remedy"),
    [
        (OwnRandomness, "repeatable", "Take all randomness from rng"),
        (HoldsAFunction, "picklable", "give its fields plain values"),
        (Overspends, "within_budget", "past its budget"),
        (Peeks, "within_budget", "did not pay for"),
        (IgnoresDraws, "within_budget", "Stop at probe.draws"),
        (InventsEdges, "real_edges", "an edge that the graph lacks"),
        (MisspellsInduced, "valid_output", "an array, a Graph or 'induced'"),
        (FloatEdges, "valid_output", "not pairs of queried nodes"),
        (SortsHandles, "same_on_a_crawl", "Do not sort"),
        (ForgetsDegreeBias, "true_probabilities", "degree 11 was drawn 3.* times as often"),
        (HidesProbabilities, "valid_output", "known_probabilities"),
        (RefusesAll, "valid_output", "refused every case.*Too hard"),
        (OneWay, "valid_output", "'one-way'.*not symmetric.*graph_from_edges"),
        (Negative, "valid_output", "not a positive number"),
        (Scribbles, "input_unchanged", "Copy an array"),
        (BareLabels, "valid_output", "Return a Partition"),
        (DropsANode, "valid_output", "Give it graph.ids"),
        (Counts, "valid_output", "sum to 1"),
        (AsksOnlyQueriedNeighbors, "calibrated", "missed its exact value in 30 of 30"),
        (TrustsAHeavyTail, "calibrated", "heavy-tailed attributes"),
        (GivesNoInterval, "calibrated", "nothing was checked"),
        (NeverReliable, "calibrated", "nothing was checked"),
        (Percent, "valid_output", "outside its bounds of 0 to 1"),
        (Drifts, "same_each_time", "Make any seed a field"),
        (Looped, "valid_network", "self-loop"),
    ],
)
def test_a_fault_fails_its_check(plugin, rule, remedy):
    (check,) = (check for check in checks_for(plugin(), "here") if check.rule.__name__ == rule)
    with pytest.raises(ContractError, match=remedy):
        check()
