import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import netsample as ns
from helpers import cli, real_file

GRAPH = nx.Graph([(0, 1), (1, 2), (0, 2), (2, 3), (3, 4), (4, 5), (3, 5)])
FOUND, LABELS = [0, 0, 0, 1, 1, 1], ["a", "a", "b", "b", "b", "b"]
EXPECTED = adjusted_rand_score(LABELS, FOUND)


def scored(truth, graph=GRAPH, metrics="ari"):
    return ns.run(graph, sampler="whole", metrics=metrics, truth=truth)


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "truth.txt").write_text(text.replace("/", "\n"), encoding)
        return tmp_path / "truth.txt"

    return save


@pytest.mark.parametrize("names", [int, "{}".format])
@pytest.mark.parametrize(
    "text",
    [
        "node,label/0,a/1,a/2,b/3,b/4,b/5,b",
        "Team;ID/a;0/a;1/b;2/b;3/b;4/b;5/",
        "0 1/1 1/2 0/3 0/4 0/5 0/5 0",
        "0,red team/1,red team/2,red/3,red/4,red/5,red/9,red",
        "0 1/2 3 4 5",
        "# venues/2\t3\t4\t5//0\t1/",
        "0,1,,/2,3,4,5",
    ],
)
def test_every_layout_gives_the_same_score(saved, text, names):
    result = scored(saved(text), nx.relabel_nodes(GRAPH, names))
    assert result.metrics["ari"].value == pytest.approx(EXPECTED)


def test_text_ids_one_community_a_line_in_utf_16(saved):
    graph = nx.relabel_nodes(GRAPH, dict(enumerate(["Zoë", "bob", "cy", "dee", "eve", "flo"])))
    result = scored(saved("cy dee eve flo/Zoë bob", "utf-16"), graph)
    assert result.metrics["ari"].value == pytest.approx(EXPECTED)


def test_communities_of_two_are_no_table(saved):
    expected = adjusted_rand_score([0, 0, 1, 1, 2, 2], FOUND)
    assert scored(saved("0 1/2 3/4 5")).metrics["ari"].value == pytest.approx(expected)


def test_a_wide_table_needs_its_column_named(saved):
    path = saved("id,age,team/" + "/".join(f"{v},3{v},{LABELS[v]}" for v in GRAPH))
    with pytest.raises(ns.InputError, match=r"truth\.txt:team"):
        scored(path)
    assert scored(f"{path}:team").metrics["ari"].value == pytest.approx(EXPECTED)


@pytest.mark.parametrize(
    "truth",
    [
        "team",
        dict(enumerate(LABELS)),
        pd.Series(LABELS),
        [{0, 1}, [2, 3, 4, 5]],
        ns.Partition(np.arange(6), LABELS),
    ],
)
def test_attributes_and_python_objects(truth):
    graph = ns.load(GRAPH)
    graph.attributes["team"] = np.array(LABELS, object)
    result = scored(truth, graph)
    assert result.metrics["ari"].value == pytest.approx(EXPECTED)
    assert json.loads(result.to_json())["recipe"]["truth"]


@pytest.mark.parametrize("missing", [None, float("nan"), "", pd.NA])
def test_nodes_without_a_label_are_left_out(missing):
    result = scored({0: "a", 1: "a", 2: missing, 3: missing, 4: "b", 5: "b"})
    assert result.metrics["ari"].value == 1
    assert any("labels 4 of 6" in note for note in result.notes)


def test_overlaps_count_in_f1_and_are_left_out_of_ami(saved):
    result = scored(saved("0 1 2 3/3 4 5"), metrics=None)
    assert list(result.metrics) == ["ami", "best-match-f1"]
    assert result.metrics["ami"].value == 1
    sides = (4 * 6 / 7 + 3) / 7, (6 / 7 + 1) / 2
    assert result.metrics["best-match-f1"].value == pytest.approx(np.mean(sides))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ann,a/bob,a", "labels no node"),
        ("", "empty"),
        ("0/1/2", "one field"),
        ("0 Mr. Hi/1 Mr. Hi/2 Officer", "quote labels"),
        ("0 1 5/1 1 5/2 0 5/3 0 4/4 0 4/5 0 4", "name the labels' column"),
        ("node,label/0,a/1,b,c", "line 3"),
    ],
)
def test_a_doubtful_file_is_refused(saved, text, cause):
    with pytest.raises(ns.InputError, match=cause):
        scored(saved(text))


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("container", [list, np.array])
def test_labels_alone_go_by_the_nodes_numbers(first, container):
    graph = nx.convert_node_labels_to_integers(GRAPH, first)
    assert scored(container(LABELS), graph).metrics["ari"].value == pytest.approx(EXPECTED)


@pytest.mark.parametrize(
    ("truth", "graph"),
    [
        (LABELS[1:], GRAPH),
        (LABELS, nx.relabel_nodes(GRAPH, {5: 9})),
        (LABELS, nx.relabel_nodes(GRAPH, "abcdef".__getitem__)),
        (["a", {1, 2}], GRAPH),
        (7, GRAPH),
    ],
)
def test_labels_that_cannot_be_matched_with_nodes_are_refused(truth, graph):
    with pytest.raises(ns.InputError, match="mapping from node to label"):
        scored(truth, graph)


def test_a_wrong_name_lists_the_attributes():
    outcome = cli("run", "planted:nodes=500", "--truth", "tem")
    assert outcome.exit_code == 2 and "community" in outcome.stderr


def test_saved_communities_serve_as_the_truth(tmp_path):
    graph = nx.relabel_nodes(GRAPH, {0: "=1+1", 1: "O'Neil, B.", 2: "#x"})
    ns.run(graph, sampler="whole", clusterer="leiden").save(tmp_path)
    result = scored(tmp_path / "communities.csv", graph)
    assert result.metrics["ari"].value == 1 and not result.notes


def test_football_conferences_from_the_command_line():
    outcome = cli(
        "run", real_file("football.gml"), "--truth", "value", "--budget", "100%", "--json"
    )
    assert json.loads(outcome.stdout)["metrics"]["ami"]["value"] > 0.8


def test_spaces_around_a_label_make_no_other_community():
    labels = {node: "red" + "\N{NO-BREAK SPACE}" * (node % 2) for node in range(100)}
    result = ns.run("planted:nodes=100", truth=labels, metrics=["ami"])
    assert set(result.evaluation.truth.communities) == {0}
