"""Every output shows the same sections, the answer first, and a plugin can add one."""

import json
import pickle
import re
from dataclasses import dataclass
from html import unescape
from pathlib import Path

import networkx as nx
import polars as pl
import pytest
from matplotlib.figure import Figure

import netsample as ns
from helpers import cli
from netsample.registry.catalog import catalog

SOURCE = "planted:nodes=400,size=100"


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@dataclass
class Leaves(ns.Section):
    ids: list
    key: str = "leaves"

    def sentences(self):
        return [f"The sample has {len(self.ids)} leaves."]

    def frame(self):
        return pl.DataFrame({"leaf": [f"<leaf {each}>" for each in self.ids]})

    def charts(self):
        yield ns.Chart("Leaf ids", "One dot for each.", lambda axes: axes.plot(self.ids, "o"))


class LeafShare(ns.Metric):
    """The share of the reconstruction's nodes that have one neighbour."""

    reads = "reconstruction"
    key: str = "leaves"

    def measure(self, run):
        return ns.Score((run.reconstruction.degrees == 1).mean())

    def sections(self, score, run):
        graph = run.reconstruction
        yield Leaves(graph.ids[graph.degrees == 1].tolist(), self.key)


def test_a_plugins_section_is_in_every_output(request):
    request.addfinalizer(catalog.cache_clear)
    ns.register(LeafShare)
    options = "--metric", "leaf-share", "--budget", 5
    result = ns.run(SOURCE, metrics="leaf-share", budget=5)
    leaves = result.to_frame("leaves")["leaf"].to_list()
    assert len(leaves) == (result.reconstruction.degrees == 1).sum() > 20

    printed = cli("run", SOURCE, *options, "--out", "d", "--report", "r.html").stdout
    detailed = cli("run", SOURCE, *options, "--details").stdout
    report, notebook = Path("r.html").read_text("utf-8"), result._repr_html_()
    for shown in printed, detailed, unescape(report), unescape(notebook):
        assert f"sample has {len(leaves)} leaves." in shown and leaves[0] in shown
    assert leaves[-1] not in printed and leaves[-1] in detailed and leaves[-1] in unescape(report)
    assert 'alt="Leaf ids"' in report and leaves[0] not in report + notebook
    plain = json.loads(cli("run", SOURCE, *options, "--json").stdout)
    assert plain["leaves"] == pl.read_csv("d/leaves.csv").to_dicts()
    assert [row["leaf"] for row in plain["leaves"]] == leaves and "leaves." in plain["verdict"]
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()

    cli("run", SOURCE, "--sampler", "node", "--out", "d")
    assert not Path("d/leaves.csv").exists()


def test_a_plugins_section_replaces_no_file_of_the_users(tmp_path):
    (tmp_path / "leaves.csv").write_text("mine")
    with pytest.raises(ns.InputError, match="would be lost"):
        ns.run(SOURCE, metrics=[LeafShare()]).save(tmp_path)
    assert (tmp_path / "leaves.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("key", "cause"),
    [("../up", "Give small letters"), ("sample", "is in use"), ("recipe", "is in use")],
)
def test_a_key_that_is_no_name_or_is_taken_is_refused(key, cause):
    with pytest.raises(ns.PluginError, match=cause):
        ns.run(SOURCE, metrics=[LeafShare(key=key)]).to_dict()


def test_communities_that_are_chance_are_said_first_and_never_listed():
    ns.convert(nx.gnm_random_graph(20_000, 120_000, seed=1), "random.nsg")
    options = "--hold-back", "33%", "--budget", 3000, "--metric", "held-out-modularity"
    assert "no better than chance" in cli("run", "random.nsg", *options).stdout.splitlines()[0]
    printed = cli("run", "random.nsg", "--budget", 3000, "--report", "r.html").stdout
    assert re.match(r"In random\.nsg, .*(no better than chance|no clear communities)", printed)
    assert "─" not in printed and "--refine" not in printed
    assert "Each disc" not in Path("r.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "advised"),
    [({}, True), ({"refine": True}, False), ({"access": "crawl"}, False)],
    ids=["file", "refined", "crawl"],
)
def test_refining_is_advised_where_it_can_be_added(options, advised):
    assert ("--refine" in ns.run(SOURCE, budget=100, **options).headline) == advised


def test_with_no_source_the_estimates_stand_beside_the_truth():
    plain, printed = json.loads(cli("run", "--json").stdout), cli("run").stdout
    largest = plain["communities"][0]
    assert re.search(rf"{largest['share']:.1%} .* to .* {largest['exact']:.1%}", printed)
    assert f"exact: {plain['metrics']['modularity']['exact']:.2f}" in " ".join(printed.split())


def test_groups_and_their_exact_values_are_in_every_output():
    command = "estimate", SOURCE, "--by", "community"
    plain = json.loads(cli(*command, "--json", "--out", "d", "--report", "r.html").stdout)
    rows = pl.read_csv("d/estimates.csv", schema_overrides={"group": pl.String})
    rows = rows.filter(estimate="mean-degree")
    graph, groups = ns.load(SOURCE), plain["estimates"]["mean-degree"]["groups"]
    printed, report = cli(*command).stdout, Path("r.html").read_text("utf-8")
    assert len(groups) > 1
    for name, group in groups.items():
        true = graph.degrees[graph.attributes["community"] == int(name)].mean()
        assert group["exact"] == pytest.approx(true)
        figures = tuple(group[key] for key in ("value", "low", "high", "exact"))
        assert rows.filter(group=name)["value", "low", "high", "exact"].row(0) == figures
        assert all(f"{true:.4g}" in shown for shown in (printed, report))


@pytest.mark.parametrize("name", ["r.html", "r.svg", "r.png", "r.pdf"])
@pytest.mark.filterwarnings("error")
def test_any_labels_can_be_drawn_without_warnings(name):
    labels = "北京", "\x1b[31mred", "हिन्दी"
    Path("towns.csv").write_text(
        "id,城市\n" + "".join(f"{node},{labels[node % 3]}\n" for node in range(400)), "utf-8"
    )
    options = "--attributes", "towns.csv", "--by", "城市", "--report", name
    outcome = cli("estimate", SOURCE, *options)
    assert outcome.exit_code == 0 and "\x1b" not in outcome.stdout + outcome.stderr
    assert outcome.stderr.count("lacks some letters") == name.endswith((".png", ".pdf"))
    if name == "r.svg":
        drawn = Path(name).read_text("utf-8")
        assert "北京" in drawn and r"\x1b[31mred" in drawn and "\x1b" not in drawn


@pytest.mark.parametrize(
    "made",
    [
        lambda: ns.run(SOURCE),
        lambda: ns.estimate(SOURCE, by="community"),
        lambda: ns.shrink(SOURCE, nodes=100),
        lambda: ns.compare(SOURCE, samplers="node", budgets=[50, 100], repeats=2),
    ],
    ids=["run", "estimate", "shrink", "compare"],
)
def test_in_python_each_section_is_a_frame_and_each_chart_can_be_drawn_alone(made):
    result = made()
    assert len(repr(result)) < 600 and result.headline in repr(result)
    for key, section in result.sections.items():
        assert len(section.frame()) and section.frame().equals(result.to_frame(key))
    assert result.charts
    for place, chart in enumerate(result.charts):
        figure = Figure()
        own, other = figure.subplots(1, 2)
        assert result.plot(chart=chart.title if place else 0, ax=own) is figure
        assert own.has_data() and own.get_title("left") == chart.title and not other.has_data()
    with pytest.raises(ns.InputError, match="chart"):
        result.plot(chart="No such figure")
