"""Tables whose edges are not simply their first two columns, from files and frames alike."""

import re
import shlex

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest

import netsample as ns
from edge_maps import edge_map, notes_of, plain
from helpers import cli


@pytest.fixture(params=["file", "pandas", "polars"])
def load(request, tmp_path):
    """Load a CSV text with a header, as a file or as a frame."""

    def load(text, **options):
        (path := tmp_path / "table.csv").write_text(text.replace(" / ", "\n"))
        opened = {"file": str, "pandas": pd.read_csv, "polars": pl.read_csv}[request.param]
        return ns.load(opened(path), **options)

    return load


@pytest.fixture
def advised(tmp_path):
    """The graph that the command gives with the first options that its refusal offers."""

    def advised(text):
        (path := tmp_path / "table.csv").write_text(text.replace(" / ", "\n"))
        with pytest.raises(ns.InputError) as refusal:
            ns.load(path)
        options = re.search(r", add (--.*?)\.(?:\s|$)", str(refusal.value))[1]
        outcome = cli("convert", path, tmp_path / "graph.nsg", *shlex.split(options))
        assert outcome.exit_code == 0, outcome.stderr
        return edge_map(ns.load(tmp_path / "graph.nsg").whole())

    return advised


def test_routes_are_no_graph_of_carriers_and_their_numbers(advised):
    routes = [("X1", 501, "A", "B"), ("X1", 501, "B", "C"), ("Y2", 502, "C", "A")]
    rows = [f"{name},{n},{u},{ord(u)},{v},{ord(v)},,0,J1" for name, n, u, v in routes]
    assert advised(" / ".join(rows)) == plain("A-B", "B-C", "A-C")


def test_a_refusal_shows_the_first_rows(load):
    with pytest.raises(ns.InputError, match=r"k  who  whom\n +5  a    b\n +7  b    c"):
        load("k,who,whom / 5,a,b / 7,b,c / 9,c,a")


@pytest.mark.parametrize("nodes", [5, 1200])
@pytest.mark.parametrize("triangle", [False, True])
def test_a_list_of_every_pair_is_no_complete_graph(advised, nodes, triangle):
    pairs = [(u, v) for u in range(5) for v in range(u + 1 if triangle else 0, nodes)]
    rows = [f"{u},{v},{int(v == u + 1)}" for u, v in pairs]
    edges = advised(" / ".join(["ego,alter,friend", *rows]))
    assert edges == {f"{u}-{v}": 1 for u, v in pairs if v == u + 1}


NOMINATIONS = "id,friend1,friend2,friend3 / 1,2,3,4 / 2,1,3, / 3,4,5,1 / 4,5,, / 5,1,2, / 6,,,"
NOMINATED = plain("1-2", "1-3", "1-4", "2-3", "3-4", "3-5", "4-5", "1-5", "2-5")


def test_nominations_are_lists_of_neighbours(load, advised):
    assert advised(NOMINATIONS) == NOMINATED
    with pytest.raises(ns.InputError, match=r"--neighbors friend1\.\.friend3"):
        load(NOMINATIONS)
    graph = load(NOMINATIONS, neighbors="friend1..friend3")
    assert edge_map(graph) == NOMINATED and graph.node_count == 6


@pytest.mark.parametrize("cell", ["2;3", "2|3", "2 3", '"2, 3"', '"[2, 3]"', "\"['2', '3']\""])
def test_one_cell_may_list_the_neighbours(load, advised, cell):
    text = f"id,friends / 1,{cell} / 2,4 / 3, / 4,2 / 5,"
    graph = load(text, neighbors="friends")
    assert edge_map(graph) == advised(text) == plain("1-2", "1-3", "2-4")
    assert graph.ids.tolist() == [1, 2, 3, 4, 5]


def test_a_frame_may_hold_lists_of_neighbours():
    lists = {"id": ["a", "b", "c"], "friends": [["b", "c"], [], ["d"]]}
    for frame in pd.DataFrame(lists), pl.DataFrame(lists):
        assert edge_map(ns.load(frame, neighbors="friends")) == plain("a-b", "a-c", "c-d")


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("row,col,value / 1,2,0.5 / 2,3,1", {"1-2": 0.5, "2-3": 1}),
        ("winner,loser,day / a,b,2020-01-01 / b,c,2020-01-02", plain("a-b", "b-c")),
        ("user,film,rating / 1,10,3 / 2,10,1 / 3,11,2", plain("1-10", "2-10", "3-11")),
    ],
)
def test_measures_and_dates_are_no_ends(load, text, edges):
    assert edge_map(load(text)) == edges


@pytest.mark.parametrize("people", [20, 3000])
def test_two_nominations_are_no_edge_between_them(advised, people):
    named = [(v, (7 * v + 1) % people, (11 * v + 3) % people) for v in range(people)]
    edges = advised(" / ".join(["id,friend1,friend2", *(f"{v},{a},{b}" for v, a, b in named)]))
    assert len(edges) == len({frozenset([v, o]) for v, *others in named for o in others if o != v})


@pytest.mark.parametrize("width", [3, 60])
def test_r_writes_no_heading_above_a_matrixs_row_names(read, width):
    ones = np.random.default_rng(0).integers(2, size=(5, width))
    rows = ["\t".join([f'"{5101 + 106 * r}"', *map(str, row)]) for r, row in enumerate(ones)]
    graph = read(" / ".join(["\t".join(f'"club{c}"' for c in range(width)), *rows]))
    assert edge_map(graph) == plain(*(f"{5101 + 106 * r}-club{c}" for r, c in np.argwhere(ones)))


def test_many_features_do_not_make_edges_a_matrix(load):
    names = ["node1", "node2", *(f"f{c}" for c in range(60))]
    features = np.random.default_rng(0).random((3, 60))
    table = pd.DataFrame([[v, v + 1, *row] for v, row in enumerate(features)], columns=names)
    assert edge_map(load(table.to_csv(index=False))) == plain("0-1", "1-2", "2-3")


def test_an_id_column_is_no_weight(load):
    assert edge_map(load("source,target,wid / a,b,7 / b,c,8")) == plain("a-b", "b-c")


@pytest.mark.parametrize("header", ["tail,head", "head,tail"])
def test_tail_and_head_are_read_from_left_to_right(load, header):
    assert list(load(f"{header} / a,b", directed=True).to_networkx().edges) == [("a", "b")]


TRANSFERS = "hash,from_address,to_address,value / t1,a,b,0 / t2,b,c,0 / t3,c,a,5000"


def test_a_guessed_weight_removes_no_edge(load):
    graph = load(TRANSFERS)
    assert edge_map(graph) == plain("a-b", "b-c", "a-c") and "--weight value" in notes_of(graph)
    assert edge_map(load(TRANSFERS, weight="value")) == {"a-c": 5000}


def test_nor_does_it_remove_one_far_down(load):
    text = " / ".join(["source,target,value", *(f"{v},{v + 1},{2000 - v}" for v in range(2001))])
    with pytest.raises(ns.InputError, match="--weight none"):
        load(text)
    assert load(text, weight="none").edge_count == 2001


def test_a_row_without_an_end_can_be_skipped(load, advised):
    text = f"{TRANSFERS} / t4,d,,1"
    with pytest.raises(ns.InputError, match="--skip-incomplete"):
        load(text)
    graph = load(text, skip_incomplete=True)
    assert edge_map(graph) == advised(text) == plain("a-b", "b-c", "a-c")
    assert "Skipped 1 incomplete" in notes_of(graph)


def test_namibia_is_no_gap(read):
    graph = read("from,to / ZA,NA / BW, / BW,ZA", skip_incomplete=True)
    assert edge_map(graph) == plain("NA-ZA", "BW-ZA")


def test_a_matrix_may_stand_among_other_columns(load):
    text = "id,x1,x2,x3,note / a,1,0,1,ok / b,0,1,0,ok / c,1,1,0,late"
    with pytest.raises(
        ns.InputError, match=r"--matrix --two-mode --source id --neighbors x1\.\.x3"
    ):
        load(text)
    graph = load(text, matrix=True, two_mode=True, source="id", neighbors="x1..x3")
    assert edge_map(graph) == plain("a-x1", "a-x3", "b-x2", "c-x1", "c-x2")


@pytest.mark.parametrize(
    "row", ["{k},{u},{v}", "1,{u},{v},1", "{u},{kind},{v}", "{year},{kind},{u},{v},2,3"]
)
@pytest.mark.parametrize("spelling", ["{}", "n{}"])
def test_other_columns_before_the_ends_are_never_taken_for_them(advised, row, spelling):
    edges = [tuple(map(spelling.format, edge)) for edge in nx.karate_club_graph().edges]
    rows = [
        row.format(k=1000 + k, u=u, v=v, kind="xy"[k % 2], year=2000 + k // 9)
        for k, (u, v) in enumerate(edges)
    ]
    found = {frozenset(edge.split("-")) for edge in advised(" / ".join(rows))}
    assert found == set(map(frozenset, edges))
