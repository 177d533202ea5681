"""The true values that stand beside estimates, when the whole graph is at hand."""

import numpy as np

from netsample.data.arrays import BoolArray
from netsample.data.parts import ComponentSubgraph
from netsample.inference.designs import Unstated
from netsample.inference.sample import Sample
from netsample.interfaces.evaluation import Original
from netsample.runtime.journal import note


def reached_part(sample: Sample, original: Original) -> Original:
    """The part of the graph that a sample's estimates describe, with a note if that is not all."""
    graph, inside = original.graph, _reached(sample, original)
    if inside.all():
        return original
    count, total = np.count_nonzero(inside), graph.node_count
    note(
        f"The estimates and their exact values describe {count:,} of the {total:,} nodes "
        f"({count / total:.1%}). This sampler cannot reach the others."
    )
    key = "part", np.packbits(inside).tobytes()
    return original.once(key, lambda: Original(original.seed, ComponentSubgraph(graph, inside)))


def _reached(sample: Sample, original: Original) -> BoolArray:
    graph = original.graph
    if sample.design.reach == "all":
        return np.ones(1, bool)
    if sample.design.reach == "linked":
        return graph.degrees > 0
    components = graph.components()
    if not components.any():
        return np.ones(1, bool)
    may_jump = isinstance(sample.design, Unstated) and not sample.probe.start_ids
    if may_jump and np.ptp(components[sample.nodes]) > 0:  # no walk does, so its draws were uniform
        return np.ones(1, bool) if sample.degrees.min() == 0 else graph.degrees > 0
    entered = np.zeros(components.max() + 1, bool)
    entered[components[sample.probe.log]] = True
    return entered[components] & (graph.degrees > 0)
