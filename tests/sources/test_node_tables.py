"""Tables of nodes, for --truth and --attributes, as people save them."""

import numpy as np
import pandas as pd
import pytest

import netsample as ns
from netsample.io.tables.communities import read_communities
from netsample.io.tables.node_tables import typed
from netsample.pipeline.truth import load_truth


@pytest.mark.parametrize(
    "text",
    [
        '"","node","club" / "1","bob","b" / "2","ann","é" / "3","zoë","é"',
        '"user_id" "club" / "1" "bob" "b" / "2" "ann" "é" / "3" "zoë" "é"',
        ",club / bob,b / ann,é / zoë,é",
        "club,node / b,bob / é,ann / é,zoë",
        "node,club / bob,b / ann,e\u0301 / zoe\u0308,é",
    ],
)
def test_a_truth_is_read_as_it_was_meant(tmp_path, text):
    (path := tmp_path / "truth.csv").write_text(text.replace(" / ", "\n"), "utf-8")
    graph = ns.load([("ann", "bob"), ("bob", "zoë")])
    club = dict(load_truth(str(path), graph, None).on(graph).tolist())
    assert club[0] == club[2] != club[1]


def test_row_numbers_are_not_taken_for_ids(tmp_path):
    frame = pd.DataFrame({"user_id": [1, 0], "age": [31, 45]})
    frame.to_csv(path := tmp_path / "ages.csv")
    for table in frame, path:
        graph = ns.load([(0, 1)], attributes=table)
        assert {name: each.tolist() for name, each in graph.attributes.items()} == {"age": [45, 31]}


@pytest.mark.parametrize(
    "texts",
    [["1070.5", "2"], ["1,070.5", "2"], ["1.070,5", "2,0"], ["1\u00a0070,5", "2"], ["1070,5", "2"]],
)
def test_numbers_are_read_in_any_style(texts):
    np.testing.assert_equal(typed("age", [*texts, "#DIV/0!"]), [1070.5, 2, np.nan])


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("0,1 / 1,NA / 2,NA / 3,2 / 4,- / 5,2", [0, 3, 5]),
        ('"id","team" / 0,"red" / 1,NA / 2,"None" / 3,#N/A', [0, 2]),
        ("id,region / 0,EU / 1,NA / 2,AS", [0, 1, 2]),
        ("0,1 / 0,7 / 1,7 / 2,8", [0, 1, 2]),
    ],
)
def test_gaps_and_headers_are_no_communities(tmp_path, text, members):
    (path := tmp_path / "truth.csv").write_text(text.replace(" / ", "\n"))
    graph = ns.load([(node, node + 1) for node in range(5)])
    assert read_communities(str(path), None, graph, None).on(graph)[:, 0].tolist() == members


def test_labels_that_differ_by_a_no_break_space_are_one(tmp_path):
    (path := tmp_path / "truth.csv").write_text("id,team\n0,red\n1,red\u00a0\n2\u00a0,red", "utf-8")
    found = read_communities(str(path), None, graph := ns.load([(0, 1), (1, 2)]), None).on(graph)
    assert found.tolist() == [[0, 0], [1, 0], [2, 0]]


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({"p": {}}, "'p' has no values"),
        ({"p": {0: None}}, "no values"),
        ({"pay": {0: 900, 1: "about 1000", 2: 1100}}, "node 1 has 'about 1000' in the column 'pay"),
        (pd.DataFrame({"id": [0, 1, "Total"], "pay": [1, 2, 3]}), "last row, 'Total'"),
    ],
)
def test_a_slip_in_the_attributes_is_named(attributes, cause):
    with pytest.raises(ns.InputError, match=cause):
        ns.estimate([(0, 1), (1, 2)], attributes=attributes)


def test_a_column_with_many_words_among_its_numbers_holds_categories():
    assert typed("children", ["0", "1", "2", "3+", "3+"]).tolist() == ["0", "1", "2", "3+", "3+"]


def test_any_table_can_be_read_as_text(tmp_path):
    (path := tmp_path / "t.csv").write_text("Wave 1\nid;q;q\n007;1,5;\n")
    assert ns.read_table(path).to_dicts() == [{"id": "007", "q": "1,5", "q_2": ""}]
