import csv

import pytest

import netsample as ns
from helpers import cli

SAMPLE = "run", "planted:nodes=100", "--sampler", "node"


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_later_run_leaves_none_of_an_earlier_runs_files(tmp_path):
    cli(*SAMPLE, "--reconstructor", "observed", "--out", tmp_path)
    assert names(tmp_path) == ["edges.csv", "hubs.csv", "result.json", "sample.csv"]
    cli(*SAMPLE, "--out", tmp_path)
    assert names(tmp_path) == ["result.json", "sample.csv"]


def test_a_users_own_file_is_never_replaced(tmp_path):
    (tmp_path / "edges.csv").write_text("mine")
    outcome = cli(*SAMPLE, "--reconstructor", "observed", "--out", tmp_path)
    assert outcome.exit_code == 2
    assert (tmp_path / "edges.csv").read_text() == "mine"


def test_ids_stay_text_in_a_spreadsheet(tmp_path):
    graph = ns.graph_from_edges(["=1+1", "O'Neil, B."], ["<b>", "'=x"])
    ns.run(graph, sampler="whole").save(tmp_path)
    with (tmp_path / "sample.csv").open() as file:
        assert {row["node"] for row in csv.DictReader(file)} == {
            "'=1+1",
            "O'Neil, B.",
            "<b>",
            "''=x",
        }


def test_the_apostrophes_get_one_note_for_all_the_tables(tmp_path):
    (tmp_path / "g.csv").write_text("source,target\n=a(),=b()\n=b(),=c()\n=c(),=a()\n")
    outcome = cli("run", tmp_path / "g.csv", "--budget", "3", "--out", tmp_path / "out")
    assert outcome.stderr.count("apostrophe") == 1


def test_text_stays_text_in_the_terminal():
    message = cli("run", "--sampler", "[red]\x1b[2J").stderr
    assert "[red]" in message and "\x1b" not in message


def test_a_failed_write_keeps_the_old_file(tmp_path):
    def write():
        with ns.kit.atomic_path(tmp_path / "file") as scratch:
            scratch.write_text("half")
            raise KeyboardInterrupt

    (tmp_path / "file").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write()
    assert (names(tmp_path), (tmp_path / "file").read_text()) == (["file"], "old")


def test_a_run_does_not_replace_its_own_truth(tmp_path):
    cli(*SAMPLE, "--clusterer", "leiden", "--out", tmp_path)
    truth = tmp_path / "communities.csv"
    before = truth.read_text()
    outcome = cli(*SAMPLE, "--truth", f"{truth}:community", "--seed", 1, "--out", tmp_path)
    assert (outcome.exit_code, outcome.stdout, truth.read_text()) == (2, "", before)


class Node(ns.Sampler):
    """Spelt like a built-in."""

    def sample(self, probe, rng):
        return ns.Trace(probe.starts(rng))


@pytest.mark.parametrize(
    "held",
    [{"source": ns.graph_from_edges([0], [1])}, {"sampler": Node()}, {"truth": {0: "a", 1: "b"}}],
    ids=["source", "sampler", "truth"],
)
def test_a_rerun_asks_for_the_objects_that_a_recipe_cannot_hold(held, tmp_path):
    first = ns.run(**{"source": SAMPLE[1], "sampler": "node", "metrics": []} | held)
    first.save(tmp_path)
    outcome = cli("run", "--recipe", tmp_path / "result.json")
    assert outcome.exit_code == 2 and f"Give the {next(iter(held))} again" in outcome.stderr
    again = ns.run(**held, recipe=tmp_path / "result.json")
    assert again.sample.ids.tolist() == first.sample.ids.tolist()
    first.report(tmp_path / "r.html")
    assert "the command does not work as it is" in (tmp_path / "r.html").read_text("utf-8")


def test_a_run_does_not_remove_its_own_attributes(tmp_path):
    cli(*SAMPLE, "--clusterer", "leiden", "--out", tmp_path)
    attributes = tmp_path / "communities.csv"
    outcome = cli("estimate", "planted:nodes=100", "--attributes", attributes, "--out", tmp_path)
    assert outcome.exit_code == 2 and "is this run's input" in outcome.stderr
    with pytest.raises(ns.InputError, match="is this run's input"):
        ns.estimate("planted:nodes=100", attributes=attributes).save(tmp_path)
    assert attributes.exists()
