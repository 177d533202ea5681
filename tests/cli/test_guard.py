"""No output replaces an input, another output, or a file of the user's in an --out folder."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import netsample as ns
from helpers import cli
from netsample.runtime.guard import files_of

EDGES = "source,target\n" + "".join(f"{n},{(n + k) % 30}\n" for n in range(30) for k in (1, 2))
LABELS = "node,side\n" + "".join(f"{n},{n // 15}\n" for n in range(30))
RUN = "run g.csv --sampler node --budget 10 --reconstructor observed --metric ks"
SAMPLE = "run g.csv --sampler node --budget 10"
COMPARE = "compare g.csv --sampler node --budget 10 --repeats 2 --metric ks"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in "g.csv", "g.html", "g.svg":
        Path(name).write_text(EDGES)
    for name in "labels.csv", "labels.html":
        Path(name).write_text(LABELS)
    Path("recipe.html").write_text("seed = 1")
    Path("link.csv").symlink_to("g.csv")
    return tmp_path


def contents(folder="."):
    return {str(path): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def succeeds(command):
    outcome = cli(*command.split())
    assert outcome.exit_code == 0, outcome.stderr
    return outcome


def is_refused(command, cause):
    before, outcome = contents(), cli(*command.split())
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert cause in outcome.stderr
    assert contents() == before


@pytest.mark.parametrize(
    "command",
    [
        "sparsify ~/g.csv ~/g.csv",
        "sparsify g.csv link.csv",
        "convert link.csv new/../g.csv",
        "sparsify g.csv labels.csv --truth labels.csv",
        "sparsify g.csv labels.csv --truth labels.csv:side",
        "convert g.csv labels.csv --attributes labels.csv",
        "run g.html --report g.html",
        "run g.csv --recipe recipe.html --report recipe.html",
        "estimate g.csv --attributes labels.html --report labels.html",
        "compare g.csv --truth labels.html --report labels.html",
    ],
)
def test_no_command_replaces_its_input(command):
    is_refused(command, "is this run's input")


def test_the_inputs_that_a_recipe_names_are_kept_and_so_is_the_recipe():
    Path("r.toml").write_text('source = "g.html"')
    is_refused("run --recipe r.toml --report g.html", "is this run's input")
    Path("r.toml").write_text('source = "g.csv"\nread.attributes = "labels.html"')
    is_refused("run --recipe r.toml --report labels.html", "is this run's input")
    succeeds(f"{SAMPLE} --out d")
    is_refused("run --recipe d/result.json --seed 2 --out d", "is this run's input")


@pytest.mark.parametrize(
    "write",
    [
        lambda graph, path: ns.sparsify(graph, path),
        lambda graph, path: ns.convert(graph, path),
        lambda graph, path: ns.convert(graph.subgraph(graph.rows.neighbors(0)), path),
        lambda graph, path: ns.convert(ns.sparsify(graph, metrics=[]).reconstruction, path),
        lambda graph, path: ns.convert(ns.run(graph, sampler="node").sample, path),
        lambda graph, path: ns.run(graph, sampler="node").report(path),
        lambda graph, path: ns.estimate(graph).plot(path),
        lambda graph, path: ns.compare(graph, samplers="node", budgets=9, repeats=2).report(path),
    ],
)
def test_a_loaded_graph_remembers_its_file(write, home, monkeypatch):
    graph = ns.load("g.svg")
    monkeypatch.chdir(home.parent)
    with pytest.raises(ns.InputError, match="is this run's input"):
        write(graph, home / "g.svg")
    assert (home / "g.svg").read_text() == EDGES


@pytest.mark.parametrize(
    "call",
    [
        lambda: ns.sparsify("g.csv", "labels.csv", truth=Path("labels.csv")),
        lambda: ns.run("g.csv", sampler="node", recipe="recipe.html").report("recipe.html"),
        lambda: ns.estimate("g.csv", attributes="labels.html").report("labels.html"),
        lambda: ns.sparsify("g.csv", "labels.csv", read={"attributes": "labels.csv"}),
        lambda: ns.shrink("g.csv", "labels.csv", read={"attributes": "labels.csv"}),
        lambda: ns.estimate("g.csv", read={"attributes": "labels.html"}).report("labels.html"),
    ],
)
def test_python_keeps_the_other_inputs_too(call):
    with pytest.raises(ns.InputError, match="is this run's input"):
        call()


def test_a_file_is_found_behind_any_spelling_of_its_location(home):
    with closing(sqlite3.connect("g.db")) as database:
        database.execute("create table edges (source, target)")
    Path("parts").mkdir()
    Path("parts/0.parquet").touch()
    for location in "sqlite:g.db", "sqlite:///g.db?timeout=1", f"sqlite:///{home}/g.db":
        assert files_of(location) == {home / "g.db"}
    for location in "dask:parts", "dask:~/parts/*.parquet":
        assert files_of(location) == {home / "parts/0.parquet"}
    assert not files_of("planted:nodes=9", "~nobody-of-this-name", "x" * 9999, "\0", {"a": 1}, None)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("sparsify g.csv s/sample.csv --out s", "Two outputs"),
        ("sparsify g.csv s.csv --out s.csv", "Two outputs"),
        ("sparsify g.csv s.html --report s.html", "Two outputs"),
        (f"{COMPARE} --out s --report s/curves.png", "Two outputs"),
        (f"{RUN} --out g.csv", "is a file"),
        (f"{RUN} --report g.csv/a.html", "is a file"),
    ],
)
def test_outputs_that_cannot_all_be_written_are_refused_before_the_work(command, cause):
    is_refused(command, cause)


@pytest.mark.parametrize("name", ["edges.csv", "sample.csv"])
def test_a_file_that_changed_since_it_was_written_is_kept(name):
    succeeds(f"{RUN} --out d")
    Path("d", name).write_text("my,own\n")
    is_refused("estimate g.csv --out d", f"{name} has changed")
    with pytest.raises(ns.InputError, match="has changed"):
        ns.estimate("g.csv").save("d")
    Path("d", name).rename("mine.csv")
    succeeds("estimate g.csv --out d")


def test_an_edited_record_is_kept():
    succeeds(f"{SAMPLE} --out d")
    record = json.loads(Path("d/result.json").read_text())
    Path("d/result.json").write_text(json.dumps(record | {"remark": "for the paper"}))
    is_refused(f"{SAMPLE} --out d", "result.json has changed")


def test_runs_and_comparisons_can_share_a_folder():
    for command in RUN, COMPARE, SAMPLE, COMPARE, "sparsify g.csv d/thin.csv --no-score", SAMPLE:
        succeeds(f"{command} --out d")
    assert set(os.listdir("d")) >= {"sample.csv", "runs.csv", "thin.csv"}  # noqa: PTH208
    assert not Path("d/edges.csv").exists()


def test_a_folder_without_hashes_is_not_written_over():
    released = json.loads(
        (Path(__file__).parents[1] / "framework/released/result-1.json").read_text()
    )
    Path("d").mkdir()
    Path("d/result.json").write_text(json.dumps(released | {"files": ["sample.csv", "edges.csv"]}))
    Path("d/sample.csv").write_text("perhaps edited")
    Path("d/edges.csv").write_text("perhaps mine")

    is_refused(f"{SAMPLE} --out d", "result.json is not known to be from an earlier run")
    assert Path("d/sample.csv").read_text() == "perhaps edited"
    assert Path("d/edges.csv").read_text() == "perhaps mine"
