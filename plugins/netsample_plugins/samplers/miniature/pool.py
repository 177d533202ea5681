"""What a miniature is chosen from, and what it should look like."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

import netsample as ns
from netsample_plugins.common.labels import MISSING, Labels
from netsample_plugins.common.profile import Profile
from netsample_plugins.samplers.miniature.components import Components
from netsample_plugins.samplers.miniature.estimating import EstimatedProfile
from netsample_plugins.samplers.miniature.reading import (
    read_around,
    read_region,
    seen_graph,
    were_read,
    with_node_attributes,
)


class Pool(NamedTuple):
    """The nodes that were read, from which the miniature is chosen."""

    profile: Profile
    """The profile of the graph among them."""
    handles: ns.NodeArray
    shares: ns.FloatArray
    """The share of the original that each of that graph's components stands for."""
    original: Profile


def whole_pool(probe: ns.Probe, rng: Generator) -> Pool:
    """The pool of all nodes, for a graph that can be read whole."""
    graph = probe.whole()
    probe.query_many(handles := np.arange(graph.node_count, dtype=np.int32))
    profile = Profile(with_node_attributes(graph, probe, handles), rng)
    return Pool(profile, handles, profile.component_shares, profile)


def read_pool(probe: ns.Probe, size: int, required: ns.NodeArray, rng: Generator) -> Pool:
    """As many nodes as the budget allows, and the original as they show it."""
    budget = probe.spent + probe.remaining
    if probe.remaining == 0:  # the required nodes are all there is room for
        return _as_read(probe, rng)
    for_targets = min((budget - size) // 2, ns.Shrinker.TARGET_QUERIES)
    estimated = EstimatedProfile(probe, probe.spent + for_targets, rng)
    # Up to half of the remaining queries go to regions around each required node and around one
    # node of each class, by that class's share. The main region is read last, to connect them.
    seeds = _class_seeds(probe, estimated) | dict.fromkeys(required.tolist(), 0.0)
    claims = np.array([*seeds.values()]) + 0.2 / max(len(seeds), 1)
    for seed, quota in zip(seeds, probe.remaining / 2 * claims / max(claims.sum(), 1), strict=True):
        if quota >= 1 and probe.query(seed):
            start = probe.seen().local(np.array([seed]))[0]
            read_region(probe, start, probe.spent + int(quota), rng)
    components = Components(probe, estimated.egos, rng)
    components.follow_some()
    for start in (*probe.seen().local(required[:1]), *components.typical_egos()):
        read_region(probe, start, budget, rng)
    components.follow_all()  # queries are left only if all those components were small
    _read_further_components(probe, rng)

    pool = _as_read(probe, rng)
    closed = probe.spent == len(probe.seen().nodes)
    if probe.spent == probe.node_count or (closed and probe.remaining):
        # Nothing is left to read, so nothing needs estimating.
        if "nodes" not in probe.access and probe.spent != probe.node_count:
            ns.note(f"The original is taken to be the {probe.spent:,} nodes within reach.")
        return pool
    ns.check(estimated.sample)
    ns.note(
        f"The targets are estimated from {len(estimated.egos):,} nodes and their neighbours, so "
        f"their distributions may be off by about {len(estimated.egos) ** -0.5:.2f}. Core numbers "
        "and distances are not among them, as they depend on the whole graph."
    )
    estimated.largest_share = components.largest_share()
    if estimated.largest_share is None and "nodes" in probe.access:
        ns.note(
            "The nodes that were read do not show how large the largest component is, so the "
            "small graph may be more or less connected than the original. Raise --budget."
        )
    return pool._replace(shares=components.shares_in(pool.profile.graph), original=estimated)


def _read_further_components(probe: ns.Probe, rng: Generator) -> None:
    while "nodes" in probe.access and probe.remaining:
        if not len(starts := ns.distinct_nodes(probe, probe.remaining // 8 + 1, rng)):
            return
        budget = probe.spent + probe.remaining
        read_around(probe, probe.seen().local(starts), budget, np.zeros(0, bool))


def _class_seeds(probe: ns.Probe, estimated: Profile) -> dict[int, float]:
    """A node of each class that is known to exist, and that class's share."""
    seeds = {}
    for name in estimated.categorical:
        nodes = probe.log[np.argsort(-probe.degrees(probe.log), kind="stable")]
        asked = probe.attributes.name_for(name)
        if "whole" in probe.access and probe.attributes.is_free(asked):  # a store has every label
            nodes = np.append(nodes, np.arange(probe.node_count or 0, dtype=np.int32))
        classes, codes = Labels.of(probe.attributes.values(asked, nodes))
        shares = estimated.label_shares(name)
        for code, first in zip(*np.unique(codes, return_index=True), strict=True):
            if code != MISSING:
                seeds[int(nodes[first])] = shares.get(classes[code], 0)
    return seeds


def _as_read(probe: ns.Probe, rng: Generator) -> Pool:
    graph = seen_graph(probe).subgraph(np.flatnonzero(were_read(probe)).astype(np.int32))
    handles = probe.seen().nodes[graph.ids]
    profile = Profile(with_node_attributes(graph, probe, handles), rng)
    return Pool(profile, handles, profile.component_shares, profile)
