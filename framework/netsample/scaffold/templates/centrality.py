from numpy.random import Generator

import netsample as ns


class Example(ns.Centrality):
    """The summed degree of a node's neighbours."""

    title = "reach"

    def values(self, graph: ns.Graph, rng: Generator) -> ns.Estimate:
        return ns.Estimate((graph.to_scipy() > 0) @ graph.degrees.astype(float))
