"""Reading GraphML and GEXF beside networkx: half of DBLP's nodes, with and without weights."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import networkx
import numpy as np

import netsample as ns
from benchmarks.graphs import graph
from benchmarks.harness import Row, seconds

READERS = {"graphml": networkx.read_graphml, "gexf": networkx.read_gexf}


def rows() -> Iterator[Row]:
    dblp = graph("DBLP")
    half = dblp.subgraph(np.arange(dblp.node_count // 2, dtype=np.int32))
    sources, targets, _ = half.edges()
    weights = np.random.default_rng(0).integers(1, 1000, len(sources)) / 8
    with tempfile.TemporaryDirectory() as folder:
        for values, kind in (None, ""), (weights, ", weighted"):
            for suffix, read in READERS.items():
                path = Path(folder, f"dblp.{suffix}")
                ns.convert(ns.graph_from_positions(half.ids, sources, targets, values), path)
                ours, theirs = seconds(partial(ns.load, path)), seconds(partial(read, path), 1)
                yield Row(f"read `.{suffix}`{kind}", ours, "s", "networkx", theirs)
