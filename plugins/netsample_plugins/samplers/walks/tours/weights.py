"""The last phase of ``tours``: one trace from all the waves.

A wave, with the core of its rim, estimates every total without bias whatever came before. So does
any average of the waves whose shares do not depend on what each found.
"""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

import netsample as ns
from netsample_plugins.samplers.listed import listed_neighbors
from netsample_plugins.samplers.walks.tours.touring import Wave


def averaged(probe: ns.Probe, waves: list[Wave], rng: Generator, *, by_degree: bool) -> ns.Trace:
    """The nodes that were counted, and then the draws."""
    sizes, reads = np.array([(wave.size, wave.rim.read) for wave in waves]).T
    which = np.repeat(np.arange(len(waves)), [len(wave.nodes) for wave in waves])
    nodes, origins, rates = (np.concatenate(part) for part in list(zip(*waves, strict=True))[3:])
    per_draw = _draw_weights(waves, len(probe.seen().nodes))
    expected = rates / per_draw[which]
    counted = _counted_shares(reads, sizes * per_draw)[: probe.draws]

    order = np.argsort(origins, kind="stable")
    if probe.draws:  # one tour after another, so that at most one is cut
        order = order[: probe.draws - len(counted)]
        expected *= np.repeat(per_draw, sizes)[: origins[order].max(initial=0) + 1].sum()
    nodes, origins, expected, which = nodes[order], origins[order], expected[order], which[order]
    if len(nodes) == 0:
        return core_alone(probe)
    trace = _trace(probe.log[: len(counted)], counted, nodes, expected, origins)
    if not by_degree:
        return trace

    # With degrees on offer the rim is counted too, and each list vouches for the nodes beyond it.
    seen, known = probe.seen(), np.array([wave.rim.known for wave in waves])
    draw, local, stands_for = listed_neighbors(probe, nodes, rng)
    beyond = local >= known[which[draw]]
    draw, local, stands_for = draw[beyond], local[beyond], stands_for[beyond]
    counted = _counted_shares(known, sizes * per_draw)
    shown = np.flatnonzero(probe.seen_degrees(np.arange(len(counted), dtype=np.int32)))
    expected = expected[draw] * probe.seen_degrees(local) / stands_for
    listed = _trace(seen.nodes[shown], counted[shown], seen.nodes[local], expected, origins[draw])
    degrees = probe.seen_degrees(np.concatenate([shown, local]))
    return replace(trace, listed=replace(listed, degrees=degrees))


def core_alone(probe: ns.Probe) -> ns.Trace:
    """The core as a sample, if the budget leaves no draws. It gets no interval."""
    return ns.Trace(probe.log[: probe.draws], 1, ns.Census(0, "connected", ns.Walks.blind_spot))


def _draw_weights(waves: list[Wave], seen: int) -> ns.FloatArray:
    """The weight of one draw of each wave, in inverse proportion to its expected variance."""
    sizes, reads, known, paces, visits, found = np.transpose(
        [
            (w.size, w.rim.read, w.rim.known, w.pace, len(w.nodes) - w.size, (1 / w.rates).sum())
            for w in waves
        ]
    )
    # A draw is worth itself, and the visits that its pace leads one to expect.
    worth = 1 + paces * visits.sum() / (sizes @ paces)
    nodes = max(worth @ (sizes * reads + found) / (worth @ sizes), seen)
    # Its error grows with the nodes left to chance, and twice as fast with those beyond the rim.
    weights = worth / (known - reads + 2 * (nodes - known)) ** 2
    return np.asarray(weights / (sizes @ weights))


def _counted_shares(ends: ns.IntArray, shares: ns.FloatArray) -> ns.FloatArray:
    """For each node in order of discovery, the share of the waves that had it before ``ends``."""
    return np.cumsum(np.bincount(ends - 1, shares)[::-1], dtype=float)[::-1]


def _trace(
    counted: ns.NodeArray,
    shares: ns.FloatArray,
    drawn: ns.NodeArray,
    expected: ns.FloatArray,
    origins: ns.NodeArray,
) -> ns.Trace:
    groups = np.concatenate([np.full(len(counted), ns.Census.COUNTED), origins])
    design = ns.Census(groups, "connected", ns.Walks.blind_spot)
    return ns.Trace(
        np.concatenate([counted, drawn]), np.concatenate([1 / shares, expected]), design
    )
