"""From a sample's communities to a community for every node."""

import numpy as np
from numpy.random import Generator

from netsample.access.budget import default_budget
from netsample.data.graph import Graph
from netsample.data.network import Network, NodeSet
from netsample.data.partition import Partition
from netsample.errors import InputError
from netsample.interfaces.clusterer import Clusterer
from netsample.pipeline import defaults
from netsample.pipeline.outputs import checked_partition
from netsample.registry.specs import create, name_of
from netsample.results.recipe import Recipe
from netsample.runtime.journal import note

SAMPLED_EDGES, NODES_PER_EXTRA_EDGE = 1_000_000, 8
"""The default budget is cut so that the sample has at most this many edges, plus one for each so
many nodes. A larger sample costs more than it saves."""
FEWEST_QUERIES = 200


def ready_to_refine(recipe: Recipe, network: NodeSet) -> Recipe:
    """Refuse a source that cannot be read whole, and keep a default budget's sample small."""
    if not recipe.refine:
        return recipe
    if not isinstance(network, Network) or "whole" not in network.offers:
        raise InputError(
            "--refine reads every node's list, which this source does not allow. Leave it out."
        )
    if recipe.budget or recipe.draws or (recipe.sampler and not recipe.sampler.budgeted):
        return recipe
    graph = network.whole()
    if graph.edge_count * 2 <= (room := SAMPLED_EDGES + graph.node_count // NODES_PER_EXTRA_EDGE):
        return recipe
    usual = default_budget(graph.node_count)
    longest = np.sort(np.partition(graph.degrees, -usual)[-usual:])[::-1]
    fitting = max(int(np.searchsorted(np.cumsum(longest), room)), FEWEST_QUERIES)
    return Recipe.of(recipe, budget=fitting) if fitting < usual else recipe


def refined(clusterer: Clusterer, graph: Graph, start: Partition, rng: Generator) -> Partition:
    """The communities ``start``, extended to all of ``graph``."""
    if type(clusterer).improve is Clusterer.improve:
        note(f"{name_of(clusterer)} cannot refine, so {defaults.CLUSTERER} does that for it.")
        clusterer = create("clusterer", defaults.CLUSTERER)
    return checked_partition(clusterer.improve(graph, start, rng), graph)
