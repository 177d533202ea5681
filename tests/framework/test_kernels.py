import os
import subprocess
import sys

import numba
import numpy as np
import pytest
from numba.core.caching import NullCache

import netsample as ns

REINSTALLED = """
import sys, netsample as ns, netsample.runtime.caching
netsample.runtime.caching.INSTALLED_AT = sys.argv[1]
@ns.kernel
def one():
    return 1
one()
print(one.stats.cache_hits.total())
"""
FIELD_NAMED_LIKE_A_METHOD = """
import collections, netsample as ns
ns.Rows
Node = collections.namedtuple("Node", "degree weight")
print(ns.kernel(lambda node: node.degree + node.weight)(Node(2, 0.5)))
"""


def test_the_methods_of_rows_hide_no_field_of_another_tuple():
    # In a new process, because it is the order of numba's first imports that matters.
    output = subprocess.run([sys.executable, "-c", FIELD_NAMED_LIKE_A_METHOD], capture_output=True)
    assert output.stdout.strip() == b"2.5"
    assert b"Compiling" in output.stderr


RUN_TWICE = """
import sys
import netsample as ns

@ns.kernel
def count(word):
    return len({word: 1, word + "s": 2})

print(count("node"), "numba.np.linalg" in sys.modules)
"""


def test_a_second_process_runs_a_kernel_without_starting_the_compiler(tmp_path):
    (script := tmp_path / "script.py").write_text(RUN_TWICE)
    outputs = [subprocess.check_output([sys.executable, script], text=True) for _ in range(2)]
    assert [output.split() for output in outputs] == [["2", "True"], ["2", "False"]]


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="cores cannot be limited here")
def test_threads_follow_the_cores_that_the_process_may_use():
    limit = "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])"
    script = f"{limit}; import netsample as ns; print(ns.jobs())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"


def test_a_kernel_that_returns_numbers_counts_no_references():
    def walk(graph, node):
        for _ in range(9):
            node = graph.neighbor(node, 0)
        return node

    def counts(compiled):
        compiled._cache = NullCache()  # the code of a cached kernel cannot be read
        ns.Probe(ns.load("planted")).call(compiled, 0)
        return "NRT_incref" in compiled.inspect_llvm(compiled.signatures[0]).split("\ndefine ")[1]

    assert counts(numba.njit(walk))
    assert not counts(ns.kernel(walk))


def test_a_kernel_can_return_part_of_an_argument():
    part = ns.kernel(lambda values: values[1:])(np.arange(100_000))
    np.full(100_000, -1)  # would take the memory, had it been freed
    assert part.base is not None
    assert part.tolist() == list(range(1, 100_000))


MOVED = """
import netsample as ns
from {} import Pair
print(ns.kernel(lambda pair: pair.first)(Pair(1, 2)))
"""


def test_a_cache_that_names_a_module_since_renamed_is_made_again(tmp_path):
    pair = "import collections; Pair = collections.namedtuple('Pair', 'first second')"
    for name in "before", "after":
        (module := tmp_path / f"{name}.py").write_text(pair)
        (script := tmp_path / "script.py").write_text(MOVED.format(name))
        assert subprocess.check_output([sys.executable, script], text=True) == "1\n"
        module.unlink()


def test_a_new_installation_compiles_again(tmp_path):
    (script := tmp_path / "script.py").write_text(REINSTALLED)
    loads = [subprocess.check_output([sys.executable, script, when], text=True) for when in "112"]
    assert loads == ["0\n", "1\n", "0\n"]
