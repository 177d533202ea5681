import importlib
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import numpy as np
import pytest

import netsample as ns
from helpers import cli
from netsample.registry.catalog import Catalog, catalog
from netsample.scaffold.package import BASES


@pytest.fixture(autouse=True)
def _own_catalog():
    yield
    catalog.cache_clear()


@pytest.mark.parametrize("kind", BASES)
def test_a_new_plugin_registers_and_passes_its_own_tests(kind, tmp_path, monkeypatch):
    folder = tmp_path / f"My {kind}"
    assert cli("plugins", "new", folder, "--kind", kind).exit_code == 0
    tests = subprocess.run([sys.executable, "-m", "pytest", folder], capture_output=True, text=True)
    assert tests.returncode == 0, tests.stdout

    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    (module,) = project["entry-points"]["netsample"].values()
    monkeypatch.syspath_prepend(folder)
    catalog().add_plugin(project["name"], lambda: importlib.import_module(module))
    assert ns.create(BASES[kind], f"my-{kind}").kind == BASES[kind]


def test_a_new_plugin_replaces_nothing(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "in use" in cli("plugins", "new", tmp_path).stderr
    assert "already" in cli("plugins", "new", tmp_path / "random-walk").stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_notebook_can_register_a_class_and_then_edit_it():
    for count in (1, 2):
        cell = (
            "@ns.register\nclass FirstFew(ns.Sampler):\n"
            f"    def sample(self, probe, rng): return ns.Trace(range({count}))"
        )
        exec(cell, {"ns": ns, "__name__": "__main__"})
        assert len(ns.run(sampler="first-few").sample) == count


def test_registering_cannot_take_an_installed_name():
    class Node(ns.Sampler):
        pass

    with pytest.raises(ns.InputError, match="Rename your class"):
        ns.register(Node)


def test_another_api_version_is_named():
    found = Catalog()
    found.add_plugin("future", lambda: SimpleNamespace(NETSAMPLE_API=2))
    assert "future is written for plugin API 2, and this netsample has 1" in found.problems[0]


def test_the_check_command_reports_each_rule():
    @ns.register
    class Hollow(ns.Clusterer):
        def cluster(self, graph, rng):
            return None

    good, bad = cli("plugins", "check", "node"), cli("plugins", "check", "hollow")
    assert (good.exit_code, bad.exit_code) == (0, 1)
    assert "ok      draws nodes as often as it says" in good.stdout
    assert "FAILED  gives valid output" in bad.stdout and "Return a Partition" in bad.stdout


def test_the_shell_completes_component_names(monkeypatch):
    monkeypatch.setenv("_NETSAMPLE_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "netsample run --sampler node-by")
    monkeypatch.setenv("COMP_CWORD", "3")
    offered = subprocess.check_output([sys.executable, "-m", "netsample"], text=True)
    assert "node-by-edge" in offered.split()


@pytest.mark.parametrize(
    ("base", "slip"),
    [
        (ns.Sampler, {"needs": "nodes"}),
        (ns.Metric, {"reads": "graph"}),
        (ns.Metric, {"better": "low"}),
    ],
)
def test_a_wrong_declaration_is_refused_with_the_choices(base, slip):
    with pytest.raises(TypeError, match=f"{next(iter(slip))} is .* of \\("):
        type("Slip", (base,), slip | {"__module__": __name__})


def test_a_misspelt_method_is_reported_under_the_components_name():
    class Slip(ns.Sampler):
        def smaple(self, probe, rng): ...

    with pytest.raises(ns.PluginError, match=r"sampler 'Slip'.*sample"):
        ns.run(sampler=Slip)


def test_outputs_may_be_lists_and_numpy_numbers():
    class Together(ns.Clusterer):
        def cluster(self, graph, rng):
            return ns.Partition(graph.ids.tolist(), [0] * graph.node_count)

    class Half(ns.Metric):
        def measure(self, run):
            return ns.Score(np.float32(0.5), reference=np.int64(1))

    result = ns.run("planted:nodes=100", sampler="node", clusterer=Together, metrics=Half)
    assert '"value": 0.5' in result.to_json() and result.partition.count == 1


def test_shares_must_be_named():
    class Nameless(ns.Estimator):
        def estimate(self, sample):
            return ns.Estimate(np.array([0.5, 0.5]))

    with pytest.raises(ns.PluginError, match="degrees, categories or points"):
        ns.run("planted:nodes=100", sampler="node", estimators=Nameless)
