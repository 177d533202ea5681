import json
import os
import pickle
import shlex
import shutil
import subprocess
from html import unescape
from html.parser import HTMLParser

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import netsample as ns
from helpers import cli, graphs, oracle_of
from netsample.results.report.layout import layout

SOURCE = "planted:nodes=400,size=100"
ODD_IDS = ["<b>bold</b>", "<script>document.title=1</script>", "O'Neil & $x^$", "{{ 7 * 7 }}"]


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(scope="module")
def result():
    return ns.run(SOURCE, metrics=["modularity", "ks"], estimators="mean-degree", sampler="node")


@pytest.fixture(scope="module")
def odd_page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd")
    source = folder / "a & 'b'.tsv"
    pairs = nx.complete_graph(ODD_IDS).edges
    source.write_text("source\ttarget\n" + "".join(f"{u}\t{v}\n" for u, v in pairs))
    assert (
        cli(
            "run",
            source,
            "--sampler",
            "whole",
            "--metric",
            "conductance",
            "--report",
            folder / "r.html",
        ).exit_code
        == 0
    )
    return folder / "r.html"


@pytest.mark.parametrize(
    "command",
    [
        f"run {SOURCE} --sampler random-walk:walkers=2 --metric ami --truth community --start 7",
        f"estimate {SOURCE} --access nodes,edges --target-error 0.2 --seed 3",
        f"sparsify {SOURCE} out.csv --keep 40% --refine --largest-component",
        f"compare {SOURCE} --sampler node --draws 20 --draws 40 --repeats 2 --metric ks",
    ],
)
def test_a_report_holds_the_command_that_gives_the_result_again(command, tmp_path):
    first = json.loads(cli(*command.split(), "--json", "--report", "r.html").stdout)
    page = (tmp_path / "r.html").read_text("utf-8")
    words = shlex.split(unescape(page.split("<pre>")[1].split("</pre>")[0]).replace("\\\n", ""))
    again = json.loads(cli(*words[1:], "--json").stdout)
    assert words[1] == command.split()[0]
    assert all(again[key] == first[key] for key in ("recipe", "cost", "metrics", "estimates"))
    assert (links := Parsed(page).links) and all(link.startswith("data:") for link in links)


@pytest.mark.parametrize(
    "options", ["--undirected --one-mode", "--format table:as_typed=true --separator , --mutual"]
)
def test_a_report_spells_reading_options_as_the_command_line_takes_them(options, tmp_path):
    (tmp_path / "edges.csv").write_text("1,2\n2,1\n2,3\n3,2\n")
    command = f"run edges.csv --sampler whole {options}"
    test_a_report_holds_the_command_that_gives_the_result_again(command, tmp_path)


def test_the_question_and_its_answer_come_first_and_the_workings_last(result, tmp_path):
    result.report("r.html")
    text = Parsed((tmp_path / "r.html").read_text("utf-8")).text
    parts = (
        "What communities are there in the planted graph?",
        result.sentences[0],
        "The largest communities",
        "Figure 1. The full graph.",
        f"{result.metrics['modularity'].value:.4g}",
        "Workings",
        "Run it again",
    )
    assert all(sentence in text for sentence in result.sentences)
    assert [text.index(part) for part in parts] == sorted(text.index(part) for part in parts)


def test_an_unreliable_result_says_so_before_anything_else():
    text = Parsed(ns.estimate(SOURCE, access="crawl", budget=8)._repr_html_()).text
    assert text.index("not reliable") < text.index("Raise --budget") < text.index("mean degree")


def test_ids_and_file_names_stay_text(odd_page):
    page = Parsed(odd_page.read_text("utf-8"))
    assert all(odd in page.text for odd in (*ODD_IDS, "a & 'b'.tsv"))
    assert not {"b", "script"} & set(page.tags)


def test_a_browser_shows_every_figure_and_runs_nothing(odd_page, tmp_path):
    browser = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if browser is None:
        pytest.skip("Chromium is not installed")
    # The report allows no script, so a page around it does the measuring.
    (tmp_path / "frame.html").write_text(f"""<iframe src="{odd_page.as_uri()}" width="400" onload="
        const page = this.contentDocument;
        document.body.textContent = JSON.stringify({{
          shown: [...page.images].map(image => image.naturalWidth > 0),
          fits: page.documentElement.scrollWidth === page.documentElement.clientWidth,
          title: page.title,
        }})"></iframe>""")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom"
    flags += " --disable-background-networking --disable-component-update"
    flags += " --allow-file-access-from-files"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    places = f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "frame.html").as_uri()
    dom = subprocess.check_output([browser, *flags.split(), *places], text=True, timeout=120)
    seen = json.loads(Parsed(dom).text)
    assert seen["shown"] == [True] * 3 and seen["fits"] and seen["title"].endswith("a & 'b'.tsv?")


@pytest.mark.parametrize(
    ("name", "start"), [("a.PNG", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF")]
)
def test_figures_are_saved_in_the_format_that_the_name_shows(name, start, tmp_path):
    ns.run(SOURCE, sampler="node").report(name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_name_that_is_no_report_is_refused_before_any_work(tmp_path):
    (tmp_path / "edges.csv").write_text("a,b\n")
    outcome = cli("run", "edges.csv", "--report", "edges.csv")
    assert (outcome.exit_code, outcome.stdout) == (2, "") and ".html" in outcome.stderr
    assert (tmp_path / "edges.csv").read_text() == "a,b\n"


def test_the_chart_draws_the_true_distribution(result):
    (axes,) = (a for a in result.plot().axes if a.get_title("left").endswith("cumulative"))
    degrees, shares = next(line for line in axes.lines if line.get_label() == "exact").get_data()
    assert np.allclose(shares, [(ns.load(SOURCE).degrees >= k).mean() for k in degrees])
    assert (axes.get_xscale(), axes.get_yscale()) == ("log", "log")


@pytest.mark.parametrize(
    "made",
    [
        lambda: ns.run(oracle_of(ns.load(SOURCE), [0]), budget=30),
        lambda: ns.run(nx.empty_graph(1), sampler="whole", metrics="modularity"),
        lambda: ns.run(nx.empty_graph(5), sampler="node", metrics="ks"),
        lambda: ns.run(nx.cycle_graph(50), sampler="node", metrics="ks"),
    ],
    ids=["crawl", "one node", "no edges", "one degree"],
)
@pytest.mark.filterwarnings("error")
def test_awkward_results_can_be_drawn(made):
    assert made().plot()._repr_png_().startswith(b"\x89PNG")


@given(graphs(max_nodes=30))
def test_no_node_is_drawn_among_another_community(network):
    graph = ns.load(network)
    plan = layout(graph, ns.Partition(graph.ids, graph.components()))
    gaps = np.abs(plan.points[:, None] - plan.points) + np.eye(len(plan.points))
    assert gaps.min() >= 1 and (gaps[plan.discs[:, None] != plan.discs] > 1.2).all()


def test_frames_hold_the_result_s_figures(result):
    scores = {row.pop("metric"): row for row in result.to_frame().to_dicts()}
    assert scores == result.to_dict()["metrics"]
    estimates = result.to_frame("estimates")
    assert estimates.filter(estimate="mean-degree")["value", "exact"].row(0) == (
        result.estimates["mean-degree"].value,
        result.exact["mean-degree"].value,
    )
    degrees = ns.load(SOURCE).degrees
    for degree, exact in estimates.drop_nulls("degree")["degree", "exact"].rows():
        assert exact == pytest.approx((degrees == degree).mean())
    assert result.to_frame("sample")["node"].to_list() == result.sample.ids.tolist()
    with pytest.raises(ns.InputError, match="communities"):
        result.to_frame("comunities")


def test_a_result_can_still_be_pickled(result):
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()
