"""Rules of the source that import-linter's contracts cannot state."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path
from typing import get_args

from netsample.registry.catalog import catalog
from netsample.registry.entry import Task

ROOT = Path(__file__).parents[2]
FILES = {
    ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for package in (ROOT / "framework/netsample", ROOT / "plugins/netsample_plugins")
    for path in package.rglob("*.py")
}


def imported_by(path):
    """The modules that a file imports anywhere: in a function, or only for its types, too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES else node.module for name in names)


def test_no_modules_import_each_other_in_a_circle():
    imports = {module: FILES.keys() & imported_by(path) for module, path in FILES.items()}
    assert "netsample.data.rows" in imports["netsample.data.graph"]
    assert len(list(TopologicalSorter(imports).static_order())) == len(FILES)  # or a CycleError


def test_no_plugin_reads_the_network_behind_its_probe():
    plugins = (ROOT / "plugins").rglob("*.py")
    assert [path for path in plugins if "probe.network" in path.read_text("utf-8")] == []


def test_the_framework_names_built_in_methods_only_as_defaults():
    # A name of one word, such as "node", has other meanings too.
    methods = (entry.name for entry in catalog().entries(None) if entry.kind != "source")
    names = {name for name in methods if "-" in name} - set(get_args(Task))
    naming = {
        module
        for module, path in FILES.items()
        if module.startswith("netsample.") and not module.startswith("netsample.testing")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and str(node.value).partition(":")[0] in names
    }
    assert naming == {"netsample.pipeline.defaults"}
