"""From a sample's communities to a community for every node."""

from numpy.random import Generator

from netsample.data.graph import Graph
from netsample.data.partition import Partition
from netsample.interfaces.clusterer import Clusterer
from netsample.pipeline import defaults
from netsample.pipeline.outputs import checked_partition
from netsample.registry.specs import create, name_of
from netsample.runtime.journal import note


def refined(clusterer: Clusterer, graph: Graph, start: Partition, rng: Generator) -> Partition:
    """The communities ``start``, extended to all of ``graph``."""
    if type(clusterer).improve is Clusterer.improve:
        note(f"{name_of(clusterer)} cannot refine, so {defaults.CLUSTERER} does that for it.")
        clusterer = create("clusterer", defaults.CLUSTERER)
    return checked_partition(clusterer.improve(graph, start, rng), graph)
