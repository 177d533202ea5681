"""A run's communities: found in the sample, perhaps refined, and replicated for their stability."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from netsample.data.arrays import IntArray
from netsample.data.graph import Graph
from netsample.data.partition import Partition
from netsample.data.stability import Stability
from netsample.inference.halves import on_halves
from netsample.inference.sample import Sample
from netsample.interfaces.clusterer import Clusterer
from netsample.pipeline import defaults
from netsample.pipeline.consensus import consensus, vote
from netsample.pipeline.outputs import checked_partition
from netsample.registry.specs import create, name_of
from netsample.results.clustering import Clustering
from netsample.runtime.journal import note


@dataclass(frozen=True)
class Replicated:
    """A clusterer's communities, and the replicas by which to judge them, if there are any."""

    clusterer: Clusterer
    partition: Partition
    replicas: list[IntArray]

    def judged(self, beats_chance: bool) -> Clustering:
        partition, replicas = self.partition, self.replicas
        stability = Stability.of(partition, replicas, beats_chance) if replicas else None
        return Clustering(getattr(self.clusterer, "resolution", None), partition, stability)


def replicated(
    clusterer: Clusterer, sample: Sample, graph: Graph, runs: int, rng: Generator
) -> Replicated:
    """The consensus of ``runs``, which are its replicas if every list was read.

    Otherwise the greater doubt is whether other queries would have shown the same communities, so
    each replica is made from half of the lists.
    """
    if runs > 1:
        partition, replicas = consensus(clusterer, graph, runs, rng)
    else:
        partition, replicas = checked_partition(clusterer.cluster(graph, rng), graph), []
    if not sample.is_complete:
        replicas = on_halves(sample, graph, lambda *half: vote(clusterer, *half).labels, rng)
    return Replicated(clusterer, partition, replicas)


def refined(found: Replicated, graph: Graph, runs: int, rng: Generator) -> Replicated:
    """The communities extended to all of ``graph`` and, with several ``runs``, as many replicas."""
    clusterer, ids = _refiner(found.clusterer), found.partition.ids
    if runs == 1:
        partition = checked_partition(clusterer.improve(graph, found.partition, rng), graph)
        return replace(found, partition=partition, replicas=[])
    starts = [Partition(ids[labels >= 0], labels[labels >= 0]) for labels in found.replicas[:runs]]
    replicas = [vote(clusterer, graph, rng, start).labels for start in starts]
    partition = vote(clusterer, graph, rng, _cores(graph, replicas)).by_size()
    return replace(found, partition=partition, replicas=replicas)


def _cores(graph: Graph, replicas: list[IntArray]) -> Partition:
    """The groups that all the replicas keep together. Unlike a consensus, it reads no edge."""
    cores = np.zeros(graph.node_count, np.int64)
    for labels in replicas:
        cores = Partition(graph.ids, cores * (labels.max() + 1) + labels).labels
    return Partition(graph.ids, cores)


def _refiner(clusterer: Clusterer) -> Clusterer:
    if type(clusterer).improve is not Clusterer.improve:
        return clusterer
    note(f"{name_of(clusterer)} cannot refine, so {defaults.CLUSTERER} does that for it.")
    return create("clusterer", defaults.CLUSTERER, resolution=getattr(clusterer, "resolution", 1))
