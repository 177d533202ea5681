"""``--by``: each estimate for each group of nodes, and the differences between the groups."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import numpy as np

from netsample.data.estimate import Estimate, as_stated
from netsample.data.graph import Graph
from netsample.errors import InputError
from netsample.inference.differences import difference, widened
from netsample.inference.groups import by_node, categories, split
from netsample.inference.intervals import CONFIDENCE
from netsample.inference.sample import Sample
from netsample.interfaces.estimator import Estimator
from netsample.pipeline.estimating import estimated
from netsample.runtime.journal import note

FEWEST_NODES = 20
"""A group with fewer distinct nodes in the sample cannot support an interval."""
MOST_GROUPS, MOST_FOR_ALL_PAIRS = 100, 4
Estimates = dict[str, Estimate]


def with_groups(
    estimates: Estimates, estimators: Mapping[str, Estimator], sample: Sample, column: str
) -> Estimates:
    """The estimates with their ``groups`` and ``differences``.

    All the intervals of differences hold at once (Bonferroni), and each also allows for chance in
    which nodes fell into which group. So one that leaves out 0 is a real difference.
    """
    parts = _large_parts(sample, column)
    dealt = {name: part for name, part in split(by_node(sample), column).items() if name in parts}
    suited = {label: each for label, each in estimators.items() if each.suits_groups(column)}
    pairs = _pairs(parts)
    sizes = (1 if estimates[k].degrees is not None else np.size(estimates[k].value) for k in suited)
    confidence = 1 - (1 - CONFIDENCE) / max(len(pairs) * sum(sizes), 1)
    grouped = dict(estimates)
    for label, estimator in suited.items():
        groups, by_chance = _each(estimator, parts), _each(estimator, dealt)
        if lacking := [name for name in parts if name not in groups]:
            note(f"The draws do not give {label} where {column} is {', '.join(lacking)}.")
        if estimates[label].reliable:
            _note_doubts(label, groups, column)
        groups = {name: as_stated(each) for name, each in groups.items()}
        differences = {
            f"{a} - {b}": widened(
                difference(groups[a], groups[b], confidence),
                difference(by_chance[a], by_chance[b], confidence),
            ).doubted(groups[a].reason, groups[b].reason)
            for a, b in pairs
            if {a, b} <= groups.keys() & by_chance.keys()
        }
        whole = replace(estimates[label], groups=groups, differences=differences)
        grouped[label] = whole.doubted(whole.reason)
    return grouped


def with_exact_groups(
    exact: Estimates, estimators: Mapping[str, Estimator], graph: Graph, column: str
) -> Estimates:
    """The true values with those of their groups, for estimators that can take a census."""
    if column not in graph.attributes:
        return exact
    parts, grouped = split(Sample.census(graph), column), dict(exact)
    for label in exact:
        if estimators[label].suits_groups(column) and not estimators[label].needs_edges:
            groups = {k: v.without_interval() for k, v in _each(estimators[label], parts).items()}
            grouped[label] = replace(exact[label], groups=groups)
    return grouped


def _large_parts(sample: Sample, column: str) -> dict[str, Sample]:
    if (count := len(categories(sample.values(column))[0])) > MOST_GROUPS:
        raise InputError(
            f"--by {column} makes {count:,} groups, and the limit is {MOST_GROUPS}. Add a column "
            "that puts its values into ranges or broader classes."
        )
    parts = split(sample, column)
    fewest = 1 if sample.is_census else FEWEST_NODES
    large = {name: part for name, part in parts.items() if len(np.unique(part.nodes)) >= fewest}
    if small := [name for name in parts if name not in large]:
        note(
            f"Left out the groups with under {FEWEST_NODES} members in the sample, where {column} "
            f"is {', '.join(small)}. Merge them, or draw more."
        )
    return large


def _note_doubts(label: str, groups: Estimates, column: str) -> None:
    for reason in dict.fromkeys(each.reason for each in groups.values() if each.reason):
        names = ", ".join(name for name, each in groups.items() if each.reason == reason)
        note(f"{label} is not reliable where {column} is {names}. {reason}")


def _pairs(parts: Mapping[str, Sample]) -> list[tuple[str, str]]:
    """Every two groups or, where there are many, each with the largest."""
    if len(parts) <= MOST_FOR_ALL_PAIRS:
        return [(later, earlier) for earlier, later in combinations(parts, 2)]
    largest = max(parts, key=lambda name: float(parts[name].total().value))
    return [(name, largest) for name in parts if name != largest]


def _each(estimator: Estimator, parts: Mapping[str, Sample]) -> Estimates:
    found = {}
    for name, part in parts.items():
        with suppress(InputError):
            found[name], _ = estimated(estimator, part)
    return found
