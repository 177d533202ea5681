"""The whole command `estimate --sampled`, beside `info` on the same file."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import netsample as ns
from benchmarks.accuracy.sampled import TARGETS, thinned
from benchmarks.graphs import graph
from benchmarks.harness import Row, keep_bytecode, seconds


def rows() -> Iterator[Row]:
    keep_bytecode()
    with TemporaryDirectory() as folder:
        file = Path(folder, "part.csv")
        for name in "musae_git", "DBLP", "callers":
            for how in TARGETS:
                ns.convert(thinned(graph(name), how, np.random.default_rng(0)), file)
                options = "--sampled", how, "--population", graph(name).node_count
                ours = seconds(partial(_command, "estimate", file, *options), enough=20)
                theirs = seconds(partial(_command, "info", file), enough=20)
                yield Row(f"{name}, {how}", ours, "s", "`info`", theirs, target=0.5)


def _command(*words: object) -> None:
    subprocess.run(
        [sys.executable, "-m", "netsample", *map(str, words)], check=True, capture_output=True
    )
