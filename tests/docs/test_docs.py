"""The manual's examples run, its links lead somewhere, and its references are current."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import netsample as ns
from helpers import cli
from netsample.registry.catalog import catalog

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^(<!-- not run -->\n)?```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def examples(page):
    found = BLOCK.findall(page.read_text("utf-8"))
    return [(language, code) for skipped, language, code in found if not skipped]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def _users_folder(tmp_path, monkeypatch):
    """An empty folder but for the two files that examples assume."""
    graph = ns.load("planted:nodes=2000,size=200")
    tables = {
        "edges.csv": ("source,target", graph.edges()[:2]),
        "groups.csv": ("node,group", (graph.ids, graph.attributes["community"])),
    }
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for name, (header, columns) in tables.items():
        np.savetxt(name, np.column_stack(columns), "%d", ",", header=header, comments="")
    yield
    catalog.cache_clear()  # an example may have registered a component


@pytest.mark.usefixtures("_users_folder")
@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples_run(page):
    namespace = {"__name__": "__main__"}
    for language, code in examples(page):
        if language == "python":
            exec(code, namespace)
        else:
            outcome = subprocess.run(["bash", "-ec", code], capture_output=True, text=True)
            assert outcome.returncode == 0, f"{code}\n{outcome.stderr}"


JOBS = re.findall(r"\| `netsample (?!plugins)(.*?)` \|", (ROOT / "README.md").read_text("utf-8"))


@pytest.mark.usefixtures("_users_folder")
@pytest.mark.parametrize("job", ["run", "info edges.csv", "convert edges.csv g.nsg", *JOBS])
def test_the_readmes_jobs_answer_first_and_briefly(job):
    """A directed file stands for the web service, and a chain of recruits for the survey."""
    rows = (f"{v},{(v - 8) // 2 if v >= 8 else ''},{3 + v % 7},{v % 3 == 0}" for v in range(300))
    Path("survey.csv").write_text("\n".join(["id,recruiter,degree,positive", *rows]))
    outcome = cli(*re.sub(r"bluesky:\S+", "edges.csv --directed --access crawl", job).split())
    opening = " ".join(outcome.stdout.split("\n\n")[0].split())
    assert outcome.exit_code == 0 and len(outcome.stdout.splitlines()) <= 25
    assert opening.endswith(".") and 1 <= len(re.findall(r"\.(?: |$)", opening)) <= 3


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


@pytest.fixture
def generator(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs")
    return runpy.run_path(str(ROOT / "docs" / "generate.py"))


def test_every_public_name_and_method_has_a_docstring(generator):
    modules = generator["public_modules"]()
    names = [name for module in modules for name in generator["public_names"](module)]
    docs = {name.name: name.doc for name in names}
    docs |= {f"{name.name}.{each.name}": each.doc for name in names for each in name.members}
    assert {"run", "NodeArray", "checks_for", "Graph.node_count", "Result.to_json"} <= docs.keys()
    assert [name for name, doc in docs.items() if not doc] == []


def test_the_references_are_current(generator):
    for page, text in generator["pages"]().items():
        assert page.read_text("utf-8") == text, "run python docs/generate.py"


def test_the_manual_shows_the_example_plugin_as_it_is():
    example = ROOT / "plugins" / "example" / "netsample_acquaintance" / "sampler.py"
    assert example.read_text("utf-8") in (ROOT / "docs" / "plugin-api.md").read_text("utf-8")
