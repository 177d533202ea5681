"""Tables that can be read in two ways are refused, and each option offered gives its graph."""

import json
import re
import shlex

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse

import netsample as ns
from edge_maps import edge_map, notes_of, plain
from helpers import cli

LOG = "1000 11 12 / 1000 13 14 / 1020 12 13 / 1040 11 14"
RING = plain("11-12", "13-14", "12-13", "11-14")
CHAIN = plain(*(f"n{v}-n{v + 1}" for v in range(9)), "n10-n9")
CYCLE = plain(*(f"{v}-{v + 1}" for v in range(9)), "0-9")
COURSES = "1,1 / 1,2 / 2,1 / 3,2"
APART, MERGED = plain("1-b1", "1-b2", "2-b1", "3-b2"), plain("1-2", "2-3")


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (LOG, [RING, {"11-1000": 12, "13-1000": 14, "12-1020": 13, "11-1040": 14}]),
        (
            "k,who,whom / 5,a,b / 7,b,c / 9,c,a",
            [plain("a-b", "b-c", "a-c"), plain("5-a", "7-b", "9-c")],
        ),
        (
            "2020-01-01 10:00 a b / 2020-01-02 11:00 b c",
            [plain("a-b", "b-c"), plain("10:00-2020-01-01", "11:00-2020-01-02")],
        ),
        ("a pp b / b pd c", [plain("a-b", "b-c"), plain("a-pp", "b-pd")]),
        ("source,n,other / a,x,b / b,y,c", [plain("a-b", "b-c"), plain("a-x", "b-y")]),
        ("0.5 ann bob / 0.7 bob cy", [plain("ann-bob", "bob-cy"), plain("0.5-ann", "0.7-bob")]),
        (
            "20 5 6 A A / 20 6 7 A B / 40 5 7 A B",
            [plain("5-6", "6-7", "5-7"), plain("A-B"), plain("5-20", "6-20", "5-40")],
        ),
        (
            "7 8 1 0 0 0 / 0 9 1 0 0 0",
            [
                plain("7-8", "0-9"),
                plain("1-7", "0-1"),
                {"0-b0": 7, "0-b1": 8, "0-b2": 1, "1-b1": 9, "1-b2": 1},
            ],
        ),
        (f"contact_id,company_id / {COURSES}", [APART, MERGED]),
        (f"student_id,subject_id / {COURSES}", [APART, MERGED]),
        (f"user_node,item_node / {COURSES}", [APART, MERGED]),
        (
            "1::1::5::978300760 / 1::2::3::978300761 / 2::1::4::978300762 / 3::2::5::978300763",
            [{"1-b1": 5, "1-b2": 3, "2-b1": 4, "3-b2": 5}, {"1-2": 4, "2-3": 5}],
        ),
        (
            "game_id,team,opponent / 1,a,b / 1,b,a / 2,b,c / 2,c,b",
            [plain("a-b", "b-c"), plain("1-a", "1-b", "2-b", "2-c")],
        ),
        ("Id,Label / 1,Ann", [plain("1-Ann")]),
        (f"userId,movieId / {COURSES}", [APART, MERGED]),
        (f"#user\titem / {COURSES.replace(',', chr(9))}", [APART, MERGED]),
        (f"patient_id,doctor_id / {COURSES}", [APART, MERGED]),
        (f"Schüler,Kurs / {COURSES}", [APART, MERGED]),
        (
            "actor_id,movie_id / Ali,Up / Cher,Ali",
            [plain("Ali-bUp", "Cher-bAli"), plain("Ali-Up", "Ali-Cher")],
        ),
        (
            ",x,y,z / ann,3,0,1 / bob,0,2,2",
            [
                {"ann-x": 3, "ann-z": 1, "bob-y": 2, "bob-z": 2},
                plain("0-3", "0-2"),
                plain("3-ann", "0-bob"),
            ],
        ),
        (",a,b,c / a,0,1,1 / b,1,0,0", [plain("a-b", "a-c"), plain("a-bb", "a-bc", "b-ba")]),
        (
            ",1,2,7,8 / 1,0,1,0,0 / 2,0,0,1,0 / 3,1,0,0,1",
            [plain("1-b2", "2-b7", "3-b1", "3-b8"), plain("1-2", "2-7", "1-3", "3-8")],
        ),
        (
            "ka;kb;kc;kd / ke;kf",
            [plain("ka-kb", "ka-kc", "ka-kd", "ke-kf"), plain("ka-kb", "ke-kf")],
        ),
        ("a;b / b;c / c;d;e", [plain("a-b", "b-c", "c-d", "c-e"), plain("a-b", "b-c", "c-d")]),
        (
            "a,b,c / b,c, / c,d,a",
            [plain("a-b", "a-c", "b-c", "c-d"), plain("a-b", "b-c", "c-d"), plain("a-c")],
        ),
        ("1 2 3 / 2 4", [plain("1-2", "1-3", "2-4"), plain("1-2", "2-4")]),
        ("source,target,weight / a,b,0.8 / b,c,-0.6", [{"a-b": 0.8}, plain("a-b", "b-c")]),
        ("from,to,sign / a,b,1 / b,c,-1", [{"a-b": 1}, plain("a-b", "b-c")]),
        (",a,b,c / a,1,0.5,-0.2 / b,0.5,1,0 / c,-0.2,0,1", [{"a-b": 0.5}, plain("a-b", "a-c")]),
        ("a b 0 / b c 1", [{"b-c": 1}, plain("a-b", "b-c")]),
        ("a;b;1,234", [{"a-b": 1.234}, {"a-b": 1234}]),
        ("a;b;1.234", [{"a-b": 1.234}, {"a-b": 1234}]),
        (
            "Von;Nach / Ann;Bob / Bob;Cy",
            [plain("Ann-Bob", "Bob-Cy"), plain("Ann-Bob", "Bob-Cy", "Nach-Von")],
        ),
        (
            " / ".join(["11 10", *(f"{v} {(v + 1) % 10}" for v in range(10))]),
            [CYCLE, CYCLE | plain("10-11")],
        ),
        ("0,1 / 5,6 / 6,7", [plain("5-6", "6-7"), plain("0-1", "5-6", "6-7")]),
    ],
)
def test_each_option_offered_gives_its_reading(tmp_path, text, readings):
    (path := tmp_path / "table.csv").write_text(text.replace(" / ", "\n"), "utf-8")
    with pytest.raises(ns.InputError) as refusal:
        ns.load(path)
    found = []
    for options in re.findall(r", add (--.*?)\.(?:\sFor|$)", str(refusal.value)):
        outcome = cli("convert", path, tmp_path / "graph.nsg", *shlex.split(options))
        assert outcome.exit_code == 0, outcome.stderr
        found.append(edge_map(ns.load(tmp_path / "graph.nsg").whole()))
    assert found == readings


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        (f"t i j / {LOG}", RING),
        (f"# t u v / {LOG}", RING),
        (f"step_time who whom / {LOG}", RING),
        (" / ".join(["Von;Nach", *(f"n{v};n{v + 1}" for v in range(10))]), CHAIN),
        ("a b 0 / b c 5", plain("a-b", "b-c")),
        ("Actor,Movie / Ann,Up / Bob,Jaws", plain("Ann-Up", "Bob-Jaws")),
        ("Actor,Movie,Role / Ann,Up,Cop / Bob,Up,Spy", plain("Ann-Up", "Bob-Up")),
        ("#Drug\tGene / D1\tP1 / D2\tP1", plain("D1-P1", "D2-P1")),
        ("David,Astrid / Ann,Bob / Cy,Dee", plain("Astrid-David", "Ann-Bob", "Cy-Dee")),
        (
            " / ".join(["Sponsor,Bill", *(f"Ann {c},Act {c}" for c in "ABCDEFGHIJ")]),
            plain(*(f"Act {c}-Ann {c}" for c in "ABCDEFGHIJ")),
        ),
        ("Name,Reports To / Ann,Cy / Bob,Cy / Cy,Ann", plain("Ann-Cy", "Bob-Cy")),
        ("n,ORIGIN_AIRPORT,DESTINATION_AIRPORT / 7,OSL,LIM", plain("LIM-OSL")),
        ("home,away,country,n / a,b,a,0 / b,c,b,2 / c,a,c,1", plain("a-b", "b-c", "a-c")),
        ("fe80::1,fe80::2", plain("fe80::1-fe80::2")),
        ("s,t,w / a,b,2", {"a-b": 2}),
        ("#Record ID\tGene A\tGene B\tLocal ID A\tHow / 901\t11\t12\t5\tby hand", plain("11-12")),
        (
            '"from" "B b" "C c" "D" / "A" 1 NA 1 / "B b" NA 1 NA / "C c" NA NA 1',
            plain("A-B b", "A-D", "B b-C c", "C c-D"),
        ),
        (
            ",a,b,c / a,FALSE,TRUE,FALSE / b,TRUE,FALSE,TRUE / c,FALSE,TRUE,FALSE",
            plain("a-b", "b-c"),
        ),
        (",x1,x2,x3 / ann,1,0,1 / bob,0,1,0", plain("ann-x1", "ann-x3", "bob-x2")),
        ("film,a,b,c / up,,1, / it,1,,1", plain("b-up", "a-it", "c-it")),
        ("1 0 0 / 0 1 0 / 0 0 1 / 1 1 0", plain("0-b0", "1-b1", "2-b2", "3-b0", "3-b1")),
        ("userID,friendID / 1,2 / 2,1 / 2,3 / 3,2", MERGED),
        ("user_id,buddy_id / 1,2 / 2,1 / 2,3 / 3,2 / 3,4 / 4,3", plain("1-2", "2-3", "3-4")),
        ("employee_id,manager_id / 1,2 / 2,3", MERGED),
        ("userId,movieId / 1,101 / 2,101", plain("1-101", "2-101")),
        ("who,whom / 1,2 / 2,3", MERGED),
        ("buyer_id,seller_id / 1,2 / 2,3", MERGED),
        ("home_team_id,away_team_id / 1,2 / 2,3", MERGED),
        ("pre_root_id,post_root_id / 1,2 / 2,3", MERGED),
        ("PULocationID,DOLocationID / 1,2 / 2,3", MERGED),
        ("ride,started_at,start_station_id,end_station_id / a,9,1,2 / b,9,2,3", MERGED),
        ("1 2 5 / 1 3 2 / 4 5 3", {"1-2": 5, "1-3": 2, "4-5": 3}),
        ("node1,node2,degree / 1,2,5 / 2,3,5", MERGED),
        ("recruiter,recruit / 1,2 / 2,3", MERGED),
        ("a,b,friend / b,c, / c,d,foe", plain("a-b", "b-c", "c-d")),
        ("source,target / '-1,-1", plain("'-1--1")),
        ("'-1,a / -1,b", plain("'-1-a", "-1-b")),
        ("source,target / '=1,=1", plain("'=1-=1")),
        ("source,target,weight / '=1,'@ann,1 / ''=1,x,1", {"'@ann-=1": 1, "'=1-x": 1}),
        ("ann\u00a0,bob / ann,cy", plain("ann-bob", "ann-cy")),
    ],
)
def test_evidence_settles_the_reading(read, text, edges):
    assert edge_map(read(text)) == edges


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("graph", [nx.karate_club_graph(), nx.les_miserables_graph()])
def test_a_matrix_may_have_labels_down_across_or_nowhere(read, graph, header, index):
    found = read(nx.to_pandas_adjacency(graph).to_csv(index=index, header=header))
    assert sorted(found.degrees) == sorted(degree for _, degree in graph.degree)


def test_a_commented_header_names_the_columns(read):
    text = "#Record\tGene\tPartner\tSymbol\tOther Symbol / 901\t11\t12\tAB\tCD"
    for header in None, True:
        graph = read(text, source="Symbol", target="Other Symbol", header=header)
        assert edge_map(graph) == plain("AB-CD")


@pytest.mark.parametrize(
    "header",
    [
        "id,recruiter.id,network.size,coupon.1,coupon.2",
        "id,recruiter,degree,q1,q2",
        "ID,Coupon 1,Coupon 2,own coupon,age",
        "respondent,netsize,q1,q2,q3",
    ],
)
def test_a_survey_is_never_a_graph(read, header):
    with pytest.raises(ns.InputError, match=r"survey.*netsample estimate"):
        read(f"{header} / 1,2,3,4,5")
    with pytest.raises(ns.InputError, match="survey"):
        ns.load(pd.DataFrame([range(5)], columns=header.split(",")))


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_estimate_reads_a_survey_with_numbered_questions(tmp_path, suffix):
    degrees = [10, 20, 5, 4, 20, 10]
    survey = pd.DataFrame({"id": range(1, 7), "degree": degrees, "q1": 1, "q2": 2})
    (survey.to_csv if suffix == "csv" else survey.to_excel)(path := tmp_path / f"s.{suffix}")
    assert ns.estimate(path).estimates["mean-degree"].value == pytest.approx(8)


@pytest.mark.parametrize("nodes", [60, 100_000])
@pytest.mark.parametrize("start", [0, 5000])
def test_a_long_log_with_the_time_first_is_doubted(read, nodes, start):
    rng = np.random.default_rng(0)
    ends = rng.integers(nodes, size=(3000, 2))
    times = start + np.arange(len(ends)) // 20
    rows = [f"{t} {u} {v}" for t, (u, v) in zip(times, ends, strict=True) if u != v]
    with pytest.raises(ns.InputError, match="--source 2 --target 3"):
        read(" / ".join(rows))


@pytest.mark.parametrize("row", ["1 {u} {v} 1", "{time} {u} {v} 3A 3B"])
def test_a_layer_first_or_classes_last_do_not_hide_the_ends(read, row):
    edges = nx.gnm_random_graph(100, 300, seed=0).edges
    rows = [row.format(time=5000 + t // 3, u=u + 1, v=v + 1) for t, (u, v) in enumerate(edges)]
    with pytest.raises(ns.InputError, match="--source 2 --target 3"):
        read(" / ".join(rows))


@pytest.mark.parametrize("nodes", [30, 300, 3000])
@pytest.mark.parametrize("heaviest", [5, 300])
@pytest.mark.parametrize("shuffled", [False, True])
def test_whole_weights_raise_no_doubt(read, nodes, heaviest, shuffled):
    rng = np.random.default_rng(0)
    edges = np.array(nx.barabasi_albert_graph(nodes, 10, seed=0).edges)
    rows = np.column_stack([edges, rng.integers(1, heaviest, len(edges))])
    rows = rng.permutation(rows) if shuffled else rows
    assert read(" / ".join(" ".join(map(str, row)) for row in rows)).edge_count == len(edges)


def test_whole_weights_raise_no_doubt_between_two_kinds_of_node(read):
    rows = [f"{u % 100} {100 + u * 7 % 97} {1 + u % 13}" for u in range(300)]
    assert read(" / ".join(rows)).edge_count == 300


def test_a_tree_may_number_its_rows(read):
    rows = [f"{node},{node // 2},{node.bit_length()}" for node in range(2, 40)]
    assert edge_map(read(" / ".join(["id,parent,depth", *rows]))) == plain(
        *(f"{node // 2}-{node}" for node in range(2, 40))
    )


def test_each_node_knows_its_side(read):
    frame = pd.DataFrame({"userId": [1, 1, 2, 3], "movieId": [1, 2, 1, 2]})
    with pytest.raises(ns.InputError, match="--two-mode"):
        ns.load(frame)
    text = frame.to_csv(index=False)
    for graph in [
        read(text, two_mode=True),
        *(ns.load(f, two_mode=True) for f in (frame, pl.DataFrame(frame.to_dict("list")))),
    ]:
        assert edge_map(graph) == APART
        assert graph.attributes["side"].tolist() == ["userId"] * 3 + ["movieId"] * 2


def test_sides_that_share_no_id_keep_their_ids(read):
    for graph in read("1 7 / 2 7", two_mode=True), ns.load([(1, 7), (2, 7)], two_mode=True):
        assert graph.ids.tolist() == [1, 2, 7]
        assert graph.attributes["side"].tolist() == ["first", "first", "second"]


def test_matrices_in_memory_may_have_two_modes():
    ones = np.array([[1, 0, 1], [1, 1, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0]])
    labelled = pd.DataFrame(ones, index=list("abcde"), columns=list("xyz"))
    pivot = pl.DataFrame({"who": list("abcde")} | labelled.to_dict("list"))
    for given in ones, pd.DataFrame(ones), labelled, pivot:
        graph = ns.load(given)
        assert (graph.node_count, graph.edge_count) == (8, 7)
        assert sorted(graph.attributes["side"]) == ["column"] * 3 + ["row"] * 5
    assert "a-z" in edge_map(ns.load(pivot))
    assert ns.load(np.ones((4, 4)), two_mode=True).edge_count == 16
    assert ns.load(ones * 2.5, matrix=True, two_mode=True).weights.max() == 2.5


def test_a_sparse_matrix_may_have_two_modes(tmp_path):
    ones = np.array([[1, 0, 1], [1, 1, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0]])
    scipy.sparse.save_npz(path := tmp_path / "m.npz", sparse := scipy.sparse.csr_array(ones))
    for graph in ns.load(sparse), ns.load(path):
        assert edge_map(graph) == edge_map(ns.load(ones))
        assert graph.attributes["side"].tolist() == ["row"] * 5 + ["column"] * 3
    assert edge_map(ns.load(2.0 * sparse[:3], two_mode=True))["0-b0"] == 2
    with pytest.raises(ns.InputError, match="--two-mode"):
        ns.load(sparse, two_mode=False)


@pytest.mark.parametrize(
    ("rows", "edges"),
    [
        ([[0, 1, 2, 3], [1, 2, 3, 4]], plain("0-1", "1-2", "2-3", "3-4")),
        ([[0, 1, 2], [1, 2, 3]], plain("0-1", "1-2", "2-3")),
        ([[10, 20, 30], [20, 30, 10]], plain("10-20", "20-30", "10-30")),
        ([[0, 1, 5], [1, 2, 7]], {"0-1": 5, "1-2": 7}),
        ([[0, 1, 1], [1, 2, 2]], {"0-1": 1, "1-2": 2}),
    ],
)
def test_an_array_may_have_a_column_for_each_edge(rows, edges):
    assert edge_map(ns.load(np.array(rows))) == edges


def test_negative_weights_in_memory_can_be_dropped():
    graph = ns.load([("a", "b", 2), ("b", "c", -1)], drop_negative=True)
    assert edge_map(graph) == {"a-b": 2} and "negative" in notes_of(graph)


def test_dropping_negative_edges_needs_weights(read):
    with pytest.raises(ns.InputError, match="with --weight"):
        read("from,to,mood / a,b,-1", drop_negative=True)


def test_info_shows_the_first_edges_as_read(tmp_path):
    (path := tmp_path / "g.csv").write_text("to,from,weight\nann,zed,1.5\nbob,007,2\n")
    assert json.loads(cli("info", path, "--json").stdout)["first_edges"] == [
        ["zed", "ann", 1.5],
        ["007", "bob", 2],
    ]
    assert "zed - ann (1.5)" in cli("info", path).stdout


def test_an_id_beside_its_name_is_no_edge(read):
    rows = (f"C{v % 3},Illness {v % 3},{v + 500}" for v in range(20))
    with pytest.raises(ns.InputError, match="add --source Code --target Gene"):
        read(" / ".join(["Code,Illness,Gene", *rows]))


def test_double_colons_split_alike_in_every_piece(read, monkeypatch):
    monkeypatch.setattr("netsample.io.files.CHUNK_BYTES", 50)
    graph = read(" / ".join(f"{v}::{v + 1}" for v in range(1, 200)))
    assert nx.utils.edges_equal(graph.to_networkx().edges, nx.path_graph(range(1, 201)).edges)
