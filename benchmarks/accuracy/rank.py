"""`rank`: how often betweenness's intervals cover, and how much of the true top a crawl finds."""

from collections.abc import Iterator
from statistics import mean

import numpy as np

import netsample as ns
from benchmarks.graphs import WIDE, path, wide_graph
from benchmarks.harness import Row

TOP, BUDGET = 20, 2000
SMALL = "musae_facebook", "routers", "cit-HepTh", "digg", "marvel"
DIRECTED = "Epinions", "NotreDame", "cit-HepTh", "digg"


def rows() -> Iterator[Row]:
    for name in SMALL:
        yield from _coverage(name, wide_graph(name))
    yield from _coverage("cit-HepTh, directed", _directed("cit-HepTh"))
    for centrality in "degree", "pagerank", "betweenness", "closeness":
        yield from _crawls(centrality, {name: wide_graph(name) for name in WIDE})
    yield from _crawls("followers", {name: _directed(name) for name in DIRECTED})


def _directed(name: str) -> ns.Graph:
    return ns.load(path(name), directed=True, largest_component=True).whole()


def _coverage(name: str, graph: ns.Graph) -> Iterator[Row]:
    true = ns.create("metric", "betweenness").from_pivots(graph, graph.node_count, None)
    places, values, ranks = np.argsort(np.argsort(-true)) + 1, [], []
    for seed in range(20):
        ranking = ns.rank(graph, centrality="betweenness", seed=seed).ranking
        top, (best, worst) = ranking.leaders, ranking.ranks(ranking.leaders)
        values.append(((ranking.low <= true) & (true <= ranking.high))[top].mean())
        ranks.append(((best <= places[top]) & (places[top] <= worst)).mean())
    for what, shares in ("values", values), ("ranks", ranks):
        yield Row(f"{name}: {what} covered", mean(shares), "", target=0.9, higher_is_better=True)


def _crawls(centrality: str, graphs: dict[str, ns.Graph]) -> Iterator[Row]:
    found, stable, right = {}, [], []
    for name, graph in graphs.items():
        whole = ns.rank(graph, centrality=centrality).ranking
        true, counts = whole.ids[whole.leaders], []
        for seed in range(3):
            crawl = ns.Oracle(
                _lists(graph, 0), followers=_lists(graph, 1) if graph.directed else None
            )
            start = graph.random_edges(1, np.random.default_rng(seed))[0, 0]
            options = {"budget": BUDGET, "start": int(graph.ids[start]), "seed": seed}
            ranking = ns.rank(crawl, centrality=centrality, **options).ranking
            hits = np.isin(ranking.ids[ranking.leaders], true)
            counts.append(hits.sum())
            stable += [*ranking.certain]
            right += [*hits]
        found[name] = np.mean(counts)
        yield Row(f"`{centrality}`, {name}: of the true top {TOP}", found[name], "")
    stable, right = np.array(stable), np.array(right)
    yield Row(f"`{centrality}`: the mean", mean(found.values()), "")
    yield Row(f"`{centrality}`: stable nodes that are right", right[stable].mean(), "")
    if not stable.all():
        yield Row(f"`{centrality}`: others that are right", right[~stable].mean(), "")


def _lists(graph: ns.Graph, side: int) -> object:
    return lambda node: graph.ids[graph.arcs[side].neighbors(graph.node(node))].tolist()
