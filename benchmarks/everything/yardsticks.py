"""Work that is timed only to be set beside other work."""

from functools import partial
from pathlib import Path

import netsample as ns
from benchmarks.everything.cases import Work
from benchmarks.everything.shapes import in_memory

QUERIES = 2000


def one_pass(file: Path) -> Work:
    """A search that reads each node and edge once."""
    return in_memory(file).components


def fixed_budget(sampler: str, file: Path) -> Work:
    return partial(ns.run, in_memory(file), sampler=sampler, budget=QUERIES)
