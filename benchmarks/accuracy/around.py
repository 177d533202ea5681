"""`cluster --around` from three members of DBLP's known communities, beside NetworKit."""

from collections.abc import Iterator
from statistics import mean

import networkit
import numpy as np

import netsample as ns
from benchmarks.graphs import graph, path, to_networkit
from benchmarks.harness import Row

SIZES, GIVEN = range(20, 301), 3


def rows() -> Iterator[Row]:
    dblp, rng = graph("DBLP"), np.random.default_rng(0)
    lines = path("com-dblp.top5000.cmty.txt").read_text().splitlines()
    known = [ids for line in lines if len(ids := [*map(int, line.split())]) in SIZES]
    peer = networkit.scd.PageRankNibble(copy := to_networkit(dblp), 0.1, 1e-4)
    ours, theirs = [], []
    for members in known:
        given = rng.choice(members, GIVEN, replace=False)
        found = ns.cluster(dblp, around=given.tolist(), access="crawl", budget=300)
        ours.append(_f1(found.to_frame()["node"], members))
        nodes = peer.expandOneCommunity(dblp.find(given).tolist())
        theirs.append(_f1(dblp.ids[list(nodes)].tolist(), members))
    del copy  # the peer holds no reference to it
    for case, part in ("tuned on", slice(0, None, 2)), ("held out", slice(1, None, 2)):
        yield Row(f"Mean F1, {case}", mean(ours[part]), "", "Nibble", mean(theirs[part]), 1, True)
    yield Row(f"Mean F1 of all {len(known)}", mean(ours), "", target=0.6, higher_is_better=True)


def _f1(found: list[int], true: list[int]) -> float:
    return 2 * len(set(found) & set(true)) / (len(found) + len(true))
