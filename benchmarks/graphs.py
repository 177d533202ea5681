"""The graphs that suites measure on, and their copies in the peers' types."""

import os
from functools import cache
from pathlib import Path

import igraph
import networkit
import numpy as np

import netsample as ns

DATA = Path(os.environ.get("NETSAMPLE_DATA", Path(__file__).parents[2] / "shared" / "data"))

LARGE = {
    "DBLP": "com-dblp.ungraph.txt.gz",
    "Epinions": "soc-Epinions1.txt.gz",
    "NotreDame": "web-NotreDame.txt.gz",
    "musae_facebook": "musae_facebook_edges.csv",
    "musae_git": "musae_git_edges.csv",
}
WIDE = LARGE | {
    "BioGrid": "more/BioGrid-Homo-Sapiens.txt.gz",
    "ClimateMarch": "more/NYClimateMarch2014.txt.gz",
    "routers": "more/as-22july06.txt.gz",
    "bahamas": "more/bahamas.txt.gz",
    "cit-HepTh": "more/cit-HepTh.csv.gz",
    "digg": "more/digg.txt.gz",
    "brightkite": "more/loc-brightkite_edges.txt.gz",
    "marvel": "more/marvel.txt.gz",
    "offshore": "more/offshore.txt.gz",
    "reactome": "more/reactome.txt.gz",
}
TUNED_ON, HELD_OUT = tuple(WIDE)[::2], tuple(WIDE)[1::2]
"""Constants are set on one half of the wide set, so that the other half is a fair test."""


def path(name: str) -> Path:
    """The file of a named graph, or another file in the data folder."""
    found = DATA / WIDE.get(name, name)
    if not found.exists():
        raise SystemExit(f"{found} is missing. Set NETSAMPLE_DATA: see docs/benchmarks.md.")
    return found


@cache
def graph(name: str) -> ns.Graph:
    return ns.load(name if name == "callers" else path(name)).whole()


@cache
def wide_graph(name: str) -> ns.Graph:
    """The largest component of a graph of the wide set."""
    return ns.load(path(name), largest_component=True).whole()


@cache
def lfr(nodes: int, sizes: tuple[int, int], mixing: float, seed: int) -> ns.Graph:
    """An LFR graph of mean degree 20. Its attribute ``planted`` has the communities."""
    networkit.setSeed(seed, False)
    threads = networkit.getMaxNumberOfThreads()
    networkit.setNumberOfThreads(1)  # so that a seed gives one graph
    generator = networkit.generators.LFRGenerator(nodes)
    generator.generatePowerlawDegreeSequence(20, 200, -2)
    generator.generatePowerlawCommunitySizeSequence(*sizes, -1)
    generator.setMu(mixing)
    edges = np.array(list(generator.generate().iterEdges()))
    networkit.setNumberOfThreads(threads)
    graph = ns.load(edges).whole()
    graph.attributes["planted"] = np.array(generator.getPartition().getVector())[graph.ids]
    return graph


def to_igraph(graph: ns.Graph) -> igraph.Graph:
    sources, targets, _ = graph.edges()
    return igraph.Graph(n=graph.node_count, edges=np.column_stack([sources, targets]))


def to_networkit(graph: ns.Graph) -> networkit.Graph:
    sources, targets, _ = graph.edges()
    copy = networkit.Graph(graph.node_count)
    copy.addEdges((sources.astype(np.uint64), targets.astype(np.uint64)))
    return copy
