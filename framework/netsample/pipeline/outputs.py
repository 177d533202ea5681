"""Each stage's output is checked before the next stage, or the user, relies on it."""

import math
from typing import Any, TypeVar

import numpy as np

from netsample.access.attributes import Attributes
from netsample.access.probe import Probe
from netsample.data.checking import graph_fault
from netsample.data.estimate import Estimate
from netsample.data.graph import Graph
from netsample.data.partition import Partition
from netsample.data.score import Score
from netsample.inference.designs import Design
from netsample.inference.sample import Sample
from netsample.inference.trace import Trace
from netsample.interfaces.metric import Metric
from netsample.interfaces.sampler import Sampler
from netsample.registry.blame import OutputError

Output = TypeVar("Output")
ROUNDING = 1e-9


def checked_sample(trace: Trace, sampler: Sampler, probe: Probe, attributes: Attributes) -> Sample:
    nodes = np.asarray(_typed(trace, Trace).nodes)
    if nodes.size == 0:
        raise OutputError("it drew no node. Draw at least one, or raise InputError to say why")
    if nodes.ndim != 1 or nodes.dtype.kind not in "iu":
        raise OutputError("its draws are no list of handles. Return the nodes that the probe gave")
    _check_edges(trace, probe)
    if sampler.known_probabilities != (trace.probabilities is not None):
        raise OutputError("its trace must have probabilities exactly if known_probabilities is set")
    if not isinstance(trace.design, Design):
        raise OutputError("its design is no Design. Give one such as ns.Walks(walkers)")
    if np.asarray(trace.design.groups).shape not in ((), nodes.shape):
        raise OutputError("its design's groups do not match its draws. Give one for each")
    if trace.degrees is None:
        probe.pay(nodes)  # a node that a sampler draws without reading it is a query too
    sample = Sample(probe, trace, attributes)
    if trace.probabilities is not None:
        chances = np.asarray(sample.trace.probabilities)
        if chances.shape not in ((), (1,), sample.nodes.shape):
            raise OutputError("its probabilities do not match its draws. Give one for each")
        if not (chances.min() > 0 and (chances.dtype.kind != "f" or chances.max() < np.inf)):
            raise OutputError("a draw's probability is not a positive number")
    return sample


def _check_edges(trace: Trace, probe: Probe) -> None:
    if isinstance(edges := trace.edges, np.ndarray):
        are_pairs = edges.shape[1:] == (2,) and edges.dtype.kind in "iu"
        if not (are_pairs and probe.are_queried(edges.ravel()).all()):
            raise OutputError("its edges are not pairs of queried nodes. Give a row for each edge")
    elif isinstance(edges, Graph):
        full = "whole" in probe.access and edges.node_count == probe.network.node_count
        if not (full and edges is probe.whole()):
            checked_graph(edges)
    elif edges not in (None, "induced"):
        raise OutputError("its edges are of no known form. Give an array, a Graph or 'induced'")


def checked_graph(graph: Graph) -> Graph:
    if fault := graph_fault(_typed(graph, Graph)):
        raise OutputError(
            f"its graph {fault}. Build it with graph_from_edges or graph_from_positions"
        )
    graph.trusted = True
    return graph


def checked_partition(partition: Partition, graph: Graph) -> Partition:
    ids = _typed(partition, Partition).ids
    if ids is not graph.ids and not np.array_equal(ids, graph.ids):
        raise OutputError("its partition is not of the graph's nodes. Give it graph.ids, in order")
    return partition


def checked_estimate(estimate: Estimate) -> Estimate:
    value = np.asarray(_typed(estimate, Estimate).value)
    if not np.isfinite(value).all():
        raise OutputError("its value is not finite. Raise InputError where a sample cannot tell")
    if estimate.kind == "shares" and (value.min() < 0 or abs(value.sum() - 1) > 1e3 * ROUNDING):
        raise OutputError(f"its shares must be 0 or more and sum to 1, not {value.sum():g}")
    if value.ndim and value.shape != (len(estimate.axis),):
        raise OutputError("its values are not named. Give as many degrees, categories or points")
    slack = ROUNDING * (1 + abs(value))
    for bound, side in ((estimate.low, 1), (estimate.high, -1)):
        if bound is not None and not (side * (value - bound) >= -slack).all():
            raise OutputError("its interval does not hold its value. Check low and high")
    return estimate


def checked_score(score: Score, metric: Metric) -> Score:
    low, high = metric.bounds
    for name, figure in _typed(score, Score).to_dict().items():
        if figure is not None and not (
            math.isfinite(figure) and low - ROUNDING <= figure <= high + ROUNDING
        ):
            raise OutputError(
                f"its {name} is {figure}, outside its bounds of {low} to {high}. "
                "Correct the figure or the bounds, or give None where there is no figure"
            )
    return score


def _typed(output: Any, expected: type[Output]) -> Output:
    if not isinstance(output, expected):
        raise OutputError(f"it is a {type(output).__name__}. Return a {expected.__name__}")
    return output
