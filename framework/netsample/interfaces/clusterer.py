from abc import abstractmethod

from numpy.random import Generator

from netsample.data.graph import Graph
from netsample.data.partition import Partition
from netsample.errors import InputError
from netsample.interfaces.component import Component


class Clusterer(Component):
    """Finds communities. A subclass writes ``cluster``, and may add ``improve`` and ``vote``."""

    kind = "clusterer"

    @abstractmethod
    def cluster(self, graph: Graph, rng: Generator) -> Partition:
        """Return a partition of ``graph.ids``."""

    def vote(self, graph: Graph, rng: Generator, start: Partition | None = None) -> Partition:
        """One of the runs of a consensus: by default ``cluster`` or, with a start, ``improve``.

        A consensus removes the faults that differ between runs. Correct here those that all share.
        Runs may be made side by side, on threads.
        """
        return self.cluster(graph, rng) if start is None else self.improve(graph, start, rng)

    def improve(self, graph: Graph, start: Partition, rng: Generator) -> Partition:
        """Refine the communities ``start``, which may cover only some nodes, on ``graph``.

        A clusterer need not offer this. ``--refine`` then uses the default clusterer's.
        """
        raise InputError("This clusterer cannot refine communities. Choose another.")
