"""An option is declared once: its flag, help, keyword and place in a command all follow."""

import inspect
import json
import re
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

import netsample as ns
from helpers import cli
from netsample.cli import usage
from netsample.cli.app import app
from netsample.cli.command import command
from netsample.options.flags import Flag, Heading
from netsample.options.jobs import Job
from netsample.options.keywords import keywords_of
from netsample.pipeline.command_line import command_line

SOURCE = "planted:nodes=400,size=100"
JOBS = "run", "estimate", "shrink", "sparsify", "compare", "info", "convert"


@dataclass(frozen=True, kw_only=True)
class CountJob(Job):
    command = "count"

    least_degree: Annotated[int | None, Flag(Heading.QUESTION, "N")] = None
    """Count only the nodes with this many neighbours."""


@keywords_of(CountJob)
def count(job: CountJob) -> int:
    """Count the nodes."""
    return int((ns.load(job.source).degrees >= (job.least_degree or 0)).sum())


@pytest.fixture(autouse=True)
def _users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    graph = ns.load("planted:nodes=2000,size=500")
    ns.convert(graph, "edges.csv")
    groups = np.column_stack([graph.ids, graph.attributes["community"]])
    np.savetxt("nodes.csv", groups, "%d", ",", header="node,group", comments="")


def test_one_field_gives_a_flag_its_help_a_keyword_and_the_command():
    def show_count(job: CountJob):
        print(inspect.unwrap(count)(job))

    tool = typer.Typer(rich_markup_mode=None)
    tool.command(cls=usage.Command)(command(show_count))
    expected = (ns.load(SOURCE).degrees >= 12).sum()
    assert 0 < count(SOURCE, least_degree=12) == expected < 400
    assert CliRunner().invoke(tool, [SOURCE, "--least-degree", "12"]).stdout == f"{expected}\n"
    shown = CliRunner().invoke(tool, ["--help"]).stdout
    assert re.search(r"What to find:\n +--least-degree N +Count only the nodes", shown)
    assert "least_degree" in inspect.signature(count).parameters
    assert "Count only the nodes" in count.__doc__
    values = {"source": "a b.csv", "read": {}, "least_degree": 12}
    assert command_line(CountJob, values) == "netsample count 'a b.csv' --least-degree 12"


@pytest.mark.parametrize("job", JOBS)
def test_help_opens_with_examples_that_work(job):
    opening = cli(job, "--help").stdout.partition("Arguments:")[0]
    examples = re.findall(r"^ +netsample (.*)", opening, re.MULTILINE)
    assert examples
    for example in examples:
        brief = ["--repeats", 2] if job == "compare" else []
        outcome = cli(*shlex.split(example), *brief)
        assert outcome.exit_code == 0, f"{example}\n{outcome.stderr}"


def test_every_flag_of_a_job_is_in_its_help():
    for job in JOBS:
        shown = cli(job, "--help").stdout
        options = typer.main.get_command(app).commands[job].params
        assert [p.name for p in options if p.opts[0][0] == "-" and p.opts[0] not in shown] == []


@pytest.mark.parametrize(
    ("keyword", "remedy"),
    [("estimator", "estimators"), ("directed", r"read=\{'directed': 'x'\}"), ("zzz", "budget")],
)
def test_an_unknown_keyword_names_the_remedy(keyword, remedy):
    with pytest.raises(ns.InputError, match=remedy):
        ns.estimate(SOURCE, **{keyword: "x"})


@pytest.mark.parametrize(
    "job",
    [
        lambda: ns.estimate("edges.csv", attributes="nodes.csv", by="group", metrics=["ks"]),
        lambda: ns.run(SOURCE, refine=False),
        lambda: ns.run(SOURCE, metrics=[], hold_back=0),
        lambda: ns.shrink("edges.csv", "my small.graphml", nodes=50, include=["7"]),
        lambda: ns.sparsify(SOURCE, "thin.csv", keep=900, metrics=[]),
    ],
)
def test_the_command_line_of_a_python_call_repeats_it(job):
    result = job()
    written = {path: path.read_bytes() for path in Path().glob("*.*")}
    words = shlex.split(result.command_line.replace("\\\n", ""))
    again, first = json.loads(cli(*words[1:], "--json").stdout), json.loads(result.to_json())
    for key in "recipe", "cost", "metrics", "estimates":
        assert again[key] == first[key]
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == written


@pytest.mark.parametrize("asked", [{"access": "crawl"}, {"access": "crawl", "hold_back": 0}, {}])
def test_a_recipe_repeats_a_run_from_memory_and_from_its_file(asked):
    first = ns.run(SOURCE, **asked)
    first.save("first")
    for recipe in first.recipe, "first/result.json":
        again = ns.run(recipe=recipe)
        assert again.recipe == first.recipe
        assert again.sample.nodes.tolist() == first.sample.nodes.tolist()


def test_shrink_reads_its_attributes_in_the_encoding_given():
    Path("n.csv").write_text("id,city\n" + "".join(f"{i},Köln\n" for i in range(2000)), "cp1252")
    options = "--nodes", 30, "--no-score", "--encoding", "cp1252", "--attributes", "n.csv"
    assert cli("shrink", "edges.csv", "small.graphml", *options).exit_code == 0
    assert set(ns.load("small.graphml").attributes["city"]) == {"Köln"}


def test_run_without_a_source_crawls_a_small_part_and_knows_the_truth():
    result = json.loads(cli("run", "--json").stdout)
    assert result["recipe"]["access"] == ["crawl"]
    assert result["cost"]["queries"] <= 0.05 * result["graph"]["nodes"]
    found = result["metrics"]["modularity"]
    assert 0.3 < found["low"] <= found["exact"] <= found["high"]
