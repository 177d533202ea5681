"""Edge tables, as people type and save them."""

import bz2
import gzip
import io
import lzma
import zipfile

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest

import netsample as ns
from edge_maps import edge_map, notes_of, plain

CLEAN = "source,target,weight\nann,bob,1.5\nbob,zoë,2\n"
EDGES = {"ann-bob": 1.5, "bob-zoë": 2}
UNCLEAR = "neither its headings nor its values show what it holds"
PATH = plain("1-2", "2-3", "3-4")


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("7 900000", plain("7-900000")),
        ("007 7", plain("007-7")),
        ("-3 9223372036854775807 / 5 -3", plain("-3-5", "-3-9223372036854775807")),
        (
            "9223372036854775808 18446744073709551617",
            plain("18446744073709551617-9223372036854775808"),
        ),
        ("ann,bob / bob,cy", plain("ann-bob", "bob-cy")),
        ("user1,user2 / user3,user4", plain("user1-user2", "user3-user4")),
        ("from,to / to,be", plain("be-to", "from-to")),
        ("Target;Source;Weight / a;b;1,5", {"a-b": 1.5}),
        ("a b 1,5 / b c 2,25", {"a-b": 1.5, "b-c": 2.25}),
        ("0 1 5 / 1 2 7", {"0-1": 5, "1-2": 7}),
        ("0 1 0.30000000000000004 / 1 2 1e-300", {"0-1": 0.1 + 0.2, "1-2": 1e-300}),
        ("0 1 1289241911 / 1 2 1289241941", plain("0-1", "1-2")),
        ("from,to,year / a,b,7", plain("a-b")),
        ("a b friend / b c foe", plain("a-b", "b-c")),
        ("ann tag#x / bob tag#y / c#dev ann", plain("ann-c#dev", "ann-tag#x", "bob-tag#y")),
        ("source,target / #x,ann / # a remark / ann,bob", plain("#x-ann", "ann-bob")),
        ("from,to / # of legs,ant / ant,bee", plain("# of legs-ant", "ant-bee")),
        ("# a, b / ann,bob / # c, d", plain("ann-bob")),
        ('"Lee, A." "Ray, B."', plain("Lee, A.-Ray, B.")),
        ("Calls from A to B / 1 2 / 2 3 / 3 4", PATH),
        ("zoe\u0308,ann / zo\u00eb,bob", plain("ann-zoë", "bob-zoë")),
        (",a,b,2 / ,b,c,3", {"a-b": 2, "b-c": 3}),
        ("sep=, / ann,bob / bob,cy", plain("ann-bob", "bob-cy")),
        ('a,b,"1,207.5" / b,c,"1,000"', {"a-b": 1207.5, "b-c": 1000}),
        ("a;b;1\u00a0207,5 / b;c;1.000", {"a-b": 1207.5, "b-c": 1000}),
        (",C,A.x,B / A x,0,0,2 / B,3,2,0 / C,0,0,3", {"A x-B": 2, "B-C": 3}),
        ("a,b,c / 0,1,0 / 1,0,1 / 0,1,0", plain("a-b", "b-c")),
        ("Actor,Movie / ann,up", plain("ann-up")),
        ("person1,person2,start,end / a,b,3,4", plain("a-b")),
        ("id,Date,who,whom,n / 1,Mon,a,b,3 / 2,Tue,b,c,4", plain("a-b", "b-c")),
        ("%C3%81\tb / b\tc", plain("%C3%81-b", "b-c")),
        ("NA,null / null,nan", plain("NA-null", "nan-null")),
        ("a b 2 / b a 2", {"a-b": 2}),
        ("a b 2 / a b 2 / b a 3 / a a 9", {"a-b": 4}),
        ("source,target,weight / a,b,0 / b,c,2", {"b-c": 2}),
        (
            'Ann Lee,"O\'Neil, B." / "say ""hi""","two\nlines"',
            plain("Ann Lee-O'Neil, B.", 'say "hi"-two\nlines'),
        ),
        ('"Weird Al" Yankovic\t5" disk', plain('"Weird Al" Yankovic-5" disk')),
        ("source,target / '=1+1,'tis", plain("'tis-=1+1")),
        ("1 2 {} / 2 3 {'weight': 4, 'kind': 'x y'}", {"1-2": 1, "2-3": 4}),
        (",source,target / 0,a,b / 1,b,c", plain("a-b", "b-c")),
        ("u v / 1 2 / 2 3 / 3 4", PATH),
        ("Calls in March, by day / 1 2 / 2 3 / 3 4", PATH),
        ("sep=; / u;v / 1;2 / 2;3 / 3;4", PATH),
        ("#a remark / 1 2 # another / #9 9 / 2\t3 / \t3    4  ", PATH),
        ("1\t\t2 / 2\t\t3 / 3\t\t4", PATH),
        ("% bip / 1 1 / 2 1", plain("1-b1", "2-b1")),
        ("0 1 0 / 1 0 1 / 0 1 0", plain("0-1", "1-2")),
        (",a,b,c / a,,2, / b,2,,3 / c,,3,", {"a-b": 2, "b-c": 3}),
        (",5,7 / 5,0,1 / 7,1,0", plain("5-7")),
        ("0 1 0 0 0 / 1 0 1 0 0 / 0 1 0 1 0 / 0 0 1 0 0 / 0 0 0 0 0", plain("0-1", "1-2", "2-3")),
        ('"","V1","V2","V3" / "1",0,1,0 / "2",1,0,1 / "3",0,1,0', plain("1-2", "2-3")),
        ('"from" "to" / "1" 1 2 / "2" 2 3 / "3" 3 4', PATH),
        (",Unnamed: 0,u,v / 0,0,1,2 / 1,1,2,3 / 2,2,3,4", PATH),
        ("X,u,v / 1,1,2 / 2,2,3 / 3,3,4", PATH),
        ("id,user_id,friend_id / 5,1,2 / 9,2,3 / 12,3,4", PATH),
        ("tweet,from_user,to_user / 5,a,b", plain("a-b")),
        ("who,whom,from_date,to_date / a,b,3,4", plain("a-b")),
        ("sourceId,targetId,edgeWeight / a,b,2", {"a-b": 2}),
        ("V1,V2 / Valjean,bob", plain("Valjean-bob")),
        ("| source | target | / |---|:---:| / | a | b |", plain("a-b")),
        ("u,v / ann,bob", plain("ann-bob")),
        ("0,1 / ann,bob", plain("ann-bob")),
        ("1,2,{'weight': 4, 'kind': 'x'}", {"1-2": 4}),
    ],
)
def test_a_table_is_read_as_it_was_meant(read, text, edges):
    assert edge_map(read(text)) == edges


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("0 1 5 / 1 2 7", "Took column 3 as weights"),
        ("0 1 0 / 1 2 5", "since 0 would remove an edge"),
        ("0 1 1289241911 / 1 2 1289241941", "looks like times"),
        ("a b 2 / b a 2", "Merged 1 edge(s) given in both directions"),
        ("a b / a b / a a", "Dropped 1 self-loop(s). Merged 1 repeated"),
        ("Title / Source;Target / a;b", "semicolon-separated with a header below 1 skipped title"),
    ],
)
def test_what_was_assumed_is_said(read, text, said):
    assert said in notes_of(read(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a b 1 / b c -2", "line 2 has the negative weight -2"),
        ("a,b,1 / b,c,", "line 2 has nothing .* --weight none"),
        ("a b n/a / b c 1", "line 1 has 'n/a' .* --weight none"),
        ("source;target;weight / a;b;1,234", "1,234 may have decimals or thousands.*--decimal"),
        ("a;b;1,5 / b;c;2.5", "line 2 has '2.5'"),
        ("a b / c", "line 2 has nothing in place of a node's id"),
        ("c / a b / b d", "line 1 has nothing"),
        ('a,"b\nc" /  / d,', "line 4 has nothing"),
        ("a,b / O'Neil, B.,c", "line 2 has 3 fields, not 2"),
        ("a b c / b c d / c d", "line 3 has 2 fields, not 3.*adjacency-list"),
        ("source,weight / a,2", UNCLEAR),
        ("1,2.0 / 2,3.0", "both 2 and 2.0"),
        ("1,2 / 3,4 / 5,n/a", "'n/a' looks like a gap"),
        (",a,b,c / a,0,1,0 / b,1,0,0 / c,0,0,0 / Total,1,1,0", "last row, 'Total'"),
        ("from,to,calls / 1,2,3 / 2,3,4 / Total,5,7", "last row, 'Total'"),
        (",x1,x2,x3,note / a,1,0,1,ok / b,0,1,0,ok / c,1,1,0,no", "--matrix --two-mode .*x1..x3"),
        ("a / b / c", "needs two columns"),
        (",b / b,c / c,d", "line 1 has nothing"),
        (",2 / 2,3 / 3,4", "line 1 has nothing"),
        (",5,2 / 1,2,3 / 3,4,1", UNCLEAR),
        (",bob,2 / cy,dee,3", "line 1 has nothing"),
        (",bob / cy,dee", UNCLEAR),
        (",bob,friend / cy,dee,foe", UNCLEAR),
        ("#DIV/0!,2 / 2,3 / 3,4", "line 1 has '#DIV/0!'"),
        ("ann,bob / #N/A,cy", "line 2 has '#N/A'"),
        ("from,to / ann,#REF!", "line 2 has '#REF!'"),
        ("a b 1e308 / a b 1e308", "add up to infinity"),
        ("from,to / a,b / from,to / b,c", "line 3 repeats the header"),
        ("1289241911 1 2 / 1289241941 2 3", "--source 2 --target 3"),
        (" / ".join(["10 10", *(f"{v} {(v + 1) % 10}" for v in range(10))]), "counts of nodes"),
        (" / ".join(f"{v} {v % 3} {v % 4 + 1}" for v in range(10)), UNCLEAR),
        ("Von;Nach / Ann;Bob / Bob;Cy", "may be a header"),
        ("1\t2,101 / 2101\t3", "both 2101 and 2,101"),
        ("who,weight,date / a,2,Mon", UNCLEAR),
        ("a pp b / b pd c", "--source 1 --target 3"),
        ("Id,Label / 1,Ann / 2,Bob", UNCLEAR),
        ("from,to / 1.23457E+17,1.2346E+17", "rounded by a spreadsheet"),
        ("# a / b 1 / # b / c 2 / # c / d 3 / ", "LGL"),
        ("(1, 2) / (2, 3)", "list of tuples"),
        ("a b / #c d", "line 2 may be a comment"),
        ('a,b / c,"d / e,f', "line 2 opens a quote"),
        (",a,b,c,d,e / a,0,1,0,0,0 / b,1,0,0,0,0 / c,0,0,0,0,0 / d,0,0,0,0,0", "cut short"),
        ("", "empty"),
        ("# only a remark", "empty"),
        ("source,target", "a header and no rows"),
        ("%PDF-1.4 / 1 0 obj", "PDF"),
        ('{"nodes": []}', "JSON"),
        (gzip.compress(CLEAN.encode(), mtime=0), "not text"),
        (CLEAN.encode("cp1252"), "--encoding cp1252"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(read, text, message):
    with pytest.raises(ns.InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "options", "edges"),
    [
        ("a b -1", {"weight": None}, plain("a-b")),
        ("0 1 1289241911", {"weight": 3}, {"0-1": 1289241911}),
        (
            "n,who,whom,calls / 1,a,b,4",
            {"source": "Who", "target": 3, "weight": "calls"},
            {"a-b": 4},
        ),
        ("who,what / ann,up", {"header": True}, plain("ann-up")),
        ("source,target", {"header": False}, plain("source-target")),
        ("a b:c d", {"separator": ":"}, plain("a b-c d")),
        ("a;b;1.234,5 / b;c;1,234", {"decimal": ","}, {"a-b": 1234.5, "b-c": 1.234}),
        ("1,1.0", {"as_typed": True}, plain("1-1.0")),
        ("a b / b a / b c", {"mutual": True}, plain("a-b")),
        ("a b / c d / d e", {"largest_component": True}, plain("c-d", "d-e")),
        (CLEAN.encode("cp1252"), {"encoding": "cp1252"}, EDGES),
        ("a b c / c d", {"format": "adjacency-list"}, plain("a-b", "a-c", "c-d")),
    ],
)
def test_options_override_each_assumption(read, text, options, edges):
    assert edge_map(read(text, **options)) == edges


def zipped(data):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("edges.csv", data)
    return buffer.getvalue()


COMPRESSED = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zip": zipped}


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace(",", "    "),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ";").replace(".", ","),
        f"Calls, by month\n\n{CLEAN}",
    ],
)
def test_the_way_a_file_was_saved_changes_nothing(read, saved):
    assert edge_map(read(saved, "EDGES.CSV")) == EDGES


@pytest.mark.parametrize("suffix", COMPRESSED)
def test_compressed_files_are_read_unless_cut_short(read, suffix):
    data = COMPRESSED[suffix](CLEAN.encode())
    assert edge_map(read(data, f"edges.csv.{suffix}")) == EDGES
    with pytest.raises(ns.InputError, match="cut short"):
        read(data[:-12], f"edges.csv.{suffix}")


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    assert edge_map(ns.load("-")) == EDGES


def test_a_row_past_the_limit_is_refused(read):
    with pytest.raises(ns.InputError, match="line 2 is over the limit"):
        read(b"a b\n" + b"c" * (33 << 20))


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def test_a_workbook_is_read_like_a_table(read):
    rows = [["Calls"], [], [None, "Source", "Target", "Weight"], [None, 1.0, "007", 1.5]]
    book = workbook(notes=[["made", "today"]], calls=rows)
    assert edge_map(read(book, "calls.xlsx")) == {"007-1": 1.5}
    with pytest.raises(ns.InputError, match="line 5 has nothing"):
        read(workbook(calls=[*rows, [None, 2, "#N/A", 1]]), "calls.xlsx")


def test_a_workbook_with_two_tables_needs_the_sheet(read):
    book = workbook(first=[["a", "b"]], second=[["c", "d"]])
    assert edge_map(read(book, "two.xlsx", sheet="second")) == plain("c-d")
    with pytest.raises(ns.InputError, match="--sheet"):
        read(book, "two.xlsx")


@pytest.mark.parametrize("text", ["node;group\n7;a\n9;b\n", "group,Id\na,7\nb,9", "7 a\n9 b"])
def test_node_tables_share_the_dialects(tmp_path, text):
    (tmp_path / "nodes.csv").write_text(text)
    for edge, groups in ((5, 7), [None, "a"]), (("9", "x"), ["b", None]):
        (column,) = ns.load([edge], attributes=tmp_path / "nodes.csv").attributes.values()
        assert column.tolist() == groups


@pytest.mark.parametrize(("last", "header"), [("bob,n0", None), ("x,y", False)])
def test_a_first_row_of_names_is_an_edge_unless_it_is_apart(read, last, header):
    text = " / ".join(["ann,bob", *(f"n{v},n{v + 1}" for v in range(10)), last])
    assert read(text, header=header).edge_count == 12


CLUB = np.array(nx.karate_club_graph().edges)


def from_pandas(ends, weights, index):
    frame = pd.DataFrame(ends)
    if weights:
        frame[2] = (np.arange(len(ends)) + 3).astype(weights)
    return frame.to_csv(index=index), edge_map(ns.load(frame))


@pytest.mark.parametrize("weights", [None, int, float])
@pytest.mark.parametrize(
    ("ends", "index"), [(CLUB, False), (CLUB, True), (CLUB + 1, True), (CLUB[5:8] + 3, True)]
)
def test_pandas_numbers_for_columns_are_no_edge(read, ends, weights, index):
    text, edges = from_pandas(ends, weights, index)
    assert edge_map(read(text)) == edges


@pytest.mark.parametrize(
    ("ends", "weights"),
    [(CLUB + 1, None), (CLUB + 1000, None), (CLUB[::-1], None), (CLUB[1:], int)],
)
def test_a_first_row_that_may_be_from_pandas_is_refused(read, ends, weights):
    text, edges = from_pandas(ends, weights, index=False)
    with pytest.raises(ns.InputError, match=r"pandas.*--header"):
        read(text)
    assert edge_map(read(text, header=True)) == edges


@pytest.mark.parametrize("graph", [nx.karate_club_graph(), nx.path_graph(20), nx.cycle_graph(20)])
def test_a_list_may_begin_with_the_edge_from_0_to_1(read, graph):
    text = "\n".join(nx.generate_edgelist(graph, ",", data=False))
    assert read(text).edge_count == len(graph.edges)


def test_a_few_edges_from_r_are_no_matrix(read):
    assert edge_map(read('"V1" "V2" / "1" 1 2 / "2" 2 3')) == plain("1-2", "2-3")
    assert edge_map(read('"V1" "V2" / "1" 1 2 / "2" 2 3 / "3" 5 1')) == plain("1-2", "2-3", "1-5")
    assert edge_map(read('"V1" "V2" "V3" / "1" 0 1 0 / "2" 1 0 1 / "3" 0 1 0')) == plain(
        "1-2", "2-3"
    )
