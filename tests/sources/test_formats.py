"""The graph formats, on real files, on other libraries' files, and there and back."""

import csv
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st

import netsample as ns
from edge_maps import edge_map, plain
from helpers import DATA, cli, graphs, real_file

COUNTS = DATA / "expected.tsv"
EXPECTED = (
    list(csv.reader(COUNTS.read_text().splitlines()[1:], delimiter="\t")) if COUNTS.exists() else []
)


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row[0])
def test_public_files_need_no_options(row):
    graph = ns.load(real_file(row[0]))
    isolated, components = (graph.degrees == 0).sum(), graph.components().max() + 1
    found = [graph.node_count, graph.edge_count, isolated, components, graph.degrees.max()]
    assert found == list(map(int, row[1:]))


@pytest.fixture
def miserables():
    graph = nx.les_miserables_graph()
    graph.add_node("Hugo")
    nx.set_node_attributes(graph, dict(graph.degree), "friends")
    return graph


NETWORKX = {
    "gml": (nx.write_gml, nx.read_gml),
    "graphml": (nx.write_graphml, nx.read_graphml),
    "gexf": (nx.write_gexf, nx.read_gexf),
    "net": (nx.write_pajek, nx.read_pajek),
}


@pytest.mark.filterwarnings("ignore:Node attribute", "ignore:Edge attribute")
@pytest.mark.parametrize("suffix", NETWORKX)
def test_files_pass_to_and_from_networkx(tmp_path, miserables, suffix):
    write, read = NETWORKX[suffix]
    write(miserables, theirs := tmp_path / "theirs.txt")  # known by its first lines alone
    graph, expected = ns.load(theirs), ns.load(miserables)
    assert edge_map(graph) == edge_map(expected)
    assert graph.ids.tolist() == expected.ids.tolist()
    assert suffix == "net" or (graph.attributes["friends"] == graph.degrees).all()
    ns.convert(miserables, ours := tmp_path / f"ours.{suffix}")
    assert edge_map(ns.load(read(ours))) == edge_map(expected)


@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize("symmetry", ["general", "symmetric"])
def test_matrices_pass_to_and_from_scipy(tmp_path, miserables, dense, symmetry):
    matrix = nx.to_scipy_sparse_array(miserables)
    scipy.io.mmwrite(tmp_path / "a.mtx", matrix.toarray() if dense else matrix, symmetry=symmetry)
    assert (ns.load(tmp_path / "a.mtx").to_scipy() != matrix).nnz == 0
    ns.convert(matrix, tmp_path / "b.mtx")
    assert (scipy.io.mmread(tmp_path / "b.mtx", spmatrix=False) != matrix).nnz == 0


@pytest.mark.parametrize(
    ("name", "text", "edges"),
    [
        ("a.graph", "% c / 3 2 11 / 9 2 5 / % c / 9 1 5 3 7 / 9 2 7", {"1-2": 5, "2-3": 7}),
        ("a.gr", "c road / p sp 3 2 / a 1 2 5 / a 3 2 7", {"1-2": 5, "2-3": 7}),
        ("a.col", "p edge 3 1 / e 1 3", plain("1-3")),
        ("a.net", "*Network n / *Vertices 3 / *Arcslist / 1 2 3", plain("1-2", "1-3")),
        ("a.net", "*vertices 2 / 1 a / 2 b / *matrix / 0 4 / 0 0", {"a-b": 4}),
        ("a.gml", "Graph [ Node [ ID 1 ] NODE [ id 2 ] edge [ Source 1 target 2 ] ]", plain("1-2")),
        ("a.tgf", "1 Ann Lee / 2 Bob / 3 Cy / # / 1 2 knows", plain("Ann Lee-Bob")),
        ("a.tgf", "1 a b c / 2 d / 3 e f / # / 3 1 is fond of / 2 3", plain("a b c-e f", "d-e f")),
        ("a.txt", "1 a / 2 b / 3 c / # / 1 2 4 / 2 3 0.5", {"a-b": 4, "b-c": 0.5}),
        ("a.txt", "1 / 2 x / # / 1 2", plain("1-2")),
        ("a.txt", "1 2 / 2 3 / # / 3 4", plain("1-2", "2-3", "3-4")),
        ("a.adjlist", "a: b c / d:", plain("a-b", "a-c")),
        ("a.adjlist", "Ann Lee,b,c / d", plain("Ann Lee-b", "Ann Lee-c")),
        (
            "a.gml",
            "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 value 3 ] ]",
            {"1-2": 3},
        ),
    ],
)
def test_less_common_forms(read, name, text, edges):
    assert edge_map(read(text, name)) == edges


def test_a_list_may_begin_with_a_hub(read):
    hub = " ".join(map(str, range(100_000)))
    assert read(hub, "hub.adjlist").degrees[0] == 99_999


BANNER = "%%MatrixMarket matrix coordinate pattern general / "
HUGE = 10**12


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.mtx", f"{BANNER}{HUGE} {HUGE} 1 / 1 2", "claims 1,000,000,000,000 nodes"),
        ("a.mtx", f"{BANNER}2000000000 2000000000 1 / 1 2", "claims 2,000,000,000 nodes"),
        ("a.graph", f"{HUGE} 1 / 2 / 1", "claims"),
        ("a.gr", f"p tw {HUGE} 1 / 1 2", "claims"),
        ("a.net", f"*Vertices {HUGE} / *Edges / 1 2", "claims"),
        ("a.mtx", f"{BANNER}3 3 2 / 1 2", "promises 2 entries and holds 1"),
        ("a.mtx", f"{BANNER}3 3 1 / 0 2", "line 3 has '0 2' in place of an entry"),
        ("a.mtx", f"{BANNER}3 3 2 / % c / 1 2 /  / 3", "line 6 has '3' in place of an entry"),
        ("a.mtx", f"{BANNER}3 3 1 / 1 {2**64 + 1}", "out of range"),
        ("a.mtx", f"{BANNER.replace('pattern', 'real')}3 3 1 / 1 2 1,5", "line 3 has '1 2 1,5'"),
        ("a.mtx", "%%MatrixMarket matrix array real symmetric / 2 2 / 1", "promises 3 entries"),
        ("a.mtx", "%%MatrixMarket matrix array real general / 0 0", "no nodes"),
        ("a.net", "*Vertices 2 / *Matrix / 0 1", "promises 2 rows"),
        ("a.net", "*Vertices 2 / *Edges / 1 2 / *Network b / *Vertices 2", "several networks"),
        ("a.json", '{"nodes": [{"id": "a"}], "links": [', "cut short"),
        (
            "a.json",
            '{"nodes": [{"id": 1}, {"id": 2}], "links": [{"source": 0, "target": 1}]}',
            "'0'",
        ),
        *[
            ("a.json", text, "neither node-link")
            for text in ("[]", "7", "[[1, 2]]", '{"a": ["b"]}')
        ],
        ("a.dot", "graph { a -- b }", "Graphviz"),
        ("a.G6.gz", "", "graph6"),
        ("a.graph", "1 2 / 2 3 / 3 4 / ", "--format table"),
        ("a.tgf", "1 2 / 2 3", "--format table"),
        ("a.tgf", "1 a / # /  / 1 2", "line 4 has '2' in place of a listed node"),
        ("a.net", "1 2 / 2 3", "--format table"),
        ("a.gml", "graph [ node [ id 1 ] edge [ source 1", "cut short"),
        (
            "a.gml",
            "graph [ node [ id 1 ] edge [ source 1 target 2 ] ]",
            "'2' in place of a listed node",
        ),
        ("a.graphml", "<graphml><graph><node id='a'/>", "cut short"),
        ("a.gexf", "<graphml><graph/></graphml>", "<graphml> in place of <gexf>"),
        *[(f"a.{suffix}", "a,b", "Cannot read") for suffix in ("xlsx", "parquet", "npz")],
        ("a.nsg", "a,b", "no store"),
    ],
)
def test_faulty_files_are_refused_with_the_cause(read, name, text, message):
    with pytest.raises(ns.InputError, match=message):
        read(text, name)


AWKWARD = [
    "Ann Lee",
    "O'Neil, B.",
    "=1+1",
    "'=x",
    "<b>",
    "007",
    "7",
    "NA",
    "#x",
    "% y",
    "source",
    "target",
    "*a",
    "{}",
    "c:",
]
texts = st.sampled_from(AWKWARD) | st.text(
    "a1 \t\n\r\"',;|#&é\\\x85\ufeff😀", min_size=1, max_size=4
)
WITH_IDS = ["csv", "tsv.gz", "txt", "parquet", "adjlist", "net", "gml", "graphml", "gexf", "nsg"]


@pytest.mark.parametrize("suffix", [*WITH_IDS, "mtx", "graph", "gr", "dimacs", "npz"])
@given(graph=graphs(8), data=st.data())
@settings(max_examples=20)
def test_a_written_graph_is_read_back(tmp_path_factory, suffix, graph, data):
    kind = data.draw(st.sampled_from([texts, st.integers(1 - 2**63, 2**63 - 1)]))
    ids = data.draw(st.lists(kind, min_size=len(graph), max_size=len(graph), unique=True))
    graph = nx.relabel_nodes(graph, dict(enumerate(ids)))
    for _, _, values in graph.edges(data=True):
        values.update(
            {key: 4 * values[key] if suffix == "graph" else values[key] / 3 for key in values}
        )
    written = ns.load(graph)
    said = " ".join(
        ns.convert(written, path := tmp_path_factory.getbasetemp() / f"g.{suffix}").notes
    )
    found = ns.load(path).whole()

    if "isolated" in said:
        written = written.subgraph(np.flatnonzero(written.degrees))
    if "the weights" in said:
        written = ns.Graph(written.ids, written.indptr, written.indices)
    if suffix in WITH_IDS:
        assert edge_map(found) == edge_map(written)
        assert list(map(str, found.ids)) == list(map(str, written.ids))
    else:
        assert (found.to_scipy() != written.to_scipy()).nnz == 0


@pytest.mark.parametrize("suffix", ["gml", "graphml", "gexf", "nsg"])
def test_attributes_are_read_back(tmp_path, suffix):
    columns = {
        "age": [3, 4],
        "debt": [-3, 4],
        "share": [-0.5, 2.5e-9],
        "height": [1.0, 2.25],
        "least": [1e-9, 0.5],
        "size": [1e-9, None],
        "town": ['"7" & é', None],
        "street": ["<1>", "7"],
    }
    graph = ns.kit.graph_from_nodes(["a", "b"], np.array([0]), np.array([1]), None, columns)
    ns.convert(graph, path := tmp_path / f"g.{suffix}")
    assert repr({name: v.tolist() for name, v in ns.load(path).attributes.items()}) == repr(columns)
    if suffix in NETWORKX:
        assert dict(NETWORKX[suffix][1](path).nodes(data="least")) == {"a": 1e-9, "b": 0.5}


def test_convert_states_losses_and_spares_its_source(tmp_path):
    (source := tmp_path / "a.adjlist").write_text("a b\nc\n")
    assert "leaves out 1 isolated node" in cli("convert", source, tmp_path / "b.csv").stderr
    for output in (source, tmp_path / "b.pdf", tmp_path / "b.xlsx"):
        assert cli("convert", source, output).exit_code == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.adjlist", "b.csv"]
    assert source.read_text() == "a b\nc\n"


@pytest.mark.parametrize("command", [("convert", "a.csv", "b.mtx"), ("info", "a.csv")])
def test_one_job_starts_no_thread(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    ns.convert("planted:nodes=100000", "a.csv")
    monkeypatch.setattr("netsample.runtime.threads.ThreadPoolExecutor", None)
    assert cli(*command, "--jobs", "1").exit_code == 0
    assert cli(*command, "--jobs", "2").exit_code != 0


def test_the_edges_of_a_result_are_the_next_input(tmp_path):
    graph = ns.load(list(pairwise([*AWKWARD[::-1], " padded "])))
    ns.run(graph, sampler="whole", reconstructor="observed", metrics=[]).save(tmp_path)
    assert edge_map(ns.load(tmp_path / "edges.csv")).keys() == edge_map(graph).keys()


@pytest.mark.parametrize("suffix", ["parquet", "npz"])
def test_a_damaged_binary_file_is_refused(tmp_path, miserables, suffix):
    ns.convert(miserables, path := tmp_path / f"g.{suffix}")
    sound, refused = path.read_bytes(), 0
    for place in range(0, len(sound), 17):
        path.write_bytes(sound[:place] + bytes([sound[place] ^ 0x90]) + sound[place + 1 :])
        try:
            ns.load(path)
        except ns.InputError:
            refused += 1
    assert refused > 10


def test_a_matrix_saved_by_pandas_as_parquet_is_a_matrix(tmp_path, miserables):
    nx.to_pandas_adjacency(miserables).to_parquet(tmp_path / "g.parquet")
    assert edge_map(ns.load(tmp_path / "g.parquet")) == edge_map(ns.load(miserables))


def test_a_multiline_adjacency_list_is_not_misread(tmp_path, miserables):
    nx.write_multiline_adjlist(miserables, tmp_path / "g.adjlist")
    with pytest.raises(ns.InputError, match="a line for each edge"):
        ns.load(tmp_path / "g.adjlist")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \t\n\n"])
def test_a_matrix_is_read_in_pieces(read, monkeypatch, ending):
    monkeypatch.setattr("netsample.io.files.CHUNK_BYTES", 50)
    lines = ["%%MatrixMarket matrix coordinate real general", "% " + "c" * 99, " 99 99 98"]
    lines += [f" {node}\t{node + 1}  {node}e-1" for node in range(1, 99)]
    found = edge_map(read(ending.join(lines), "a.mtx"))
    assert found == {f"{v}-{v + 1}": v / 10 for v in range(1, 99)}
    with pytest.raises(ns.InputError, match="line 101 has the negative weight -2"):
        read("\r\n".join([*lines[:-1], "1 2 -2"]), "a.mtx")


def test_networkx_reads_extreme_numbers_in_gml_as_they_were(tmp_path):
    graph = nx.Graph([("a", "b", {"weight": 1e-7}), ("b", "c", {"weight": 1e22})])
    nx.set_node_attributes(graph, {"a": -1e-9, "b": 1.5e-9, "c": 1e30}, "x")
    nx.set_node_attributes(graph, {"a": np.inf, "b": -np.inf, "c": 1e-7}, "y")
    ns.convert(graph, path := tmp_path / "g.gml")
    assert nx.utils.graphs_equal(nx.read_gml(path), graph)
    assert ns.load(path).attributes["y"].tolist() == [np.inf, -np.inf, 1e-7]


def test_each_attribute_gets_a_gml_key_of_its_own(tmp_path):
    graph = nx.Graph()
    graph.add_node("a", **{"a b": 1, "a_b": 2, "ID": 3})
    ns.convert(graph, path := tmp_path / "g.gml")
    found = {name: values[0] for name, values in ns.load(path).attributes.items()}
    assert found == {"node_a_b": 1, "a_b": 2, "node_ID": 3}


def test_a_text_that_is_read_whole_has_a_limit(read, monkeypatch):
    monkeypatch.setattr("netsample.io.formats.trees.gml_syntax.MAX_BYTES", 20)
    with pytest.raises(ns.InputError, match=r"limit is 20 bytes\. Save its edges as a table"):
        read("graph [ node [ id 1 ] ]", "a.gml")


def test_a_text_that_memory_cannot_hold_is_refused(read, monkeypatch):
    monkeypatch.setattr(
        "netsample.io.formats.trees.gml_syntax._text", lambda *_: np.empty(2**60, np.uint8)
    )
    with pytest.raises(ns.InputError, match="does not fit in memory"):
        read("graph [ node [ id 1 ] ]", "a.gml")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_bad_entry_is_named_by_its_line(read, ending):
    rows = ["%%MatrixMarket matrix coordinate pattern general", "3 3 2", "1 2", "2 9", ""]
    with pytest.raises(ns.InputError, match="line 4 has '2 9'"):
        read(ending.join(rows), "a.mtx")


def test_what_is_too_long_for_a_gml_entity_stays_text(read):
    label = f"&#{'1' * 5000};"
    assert read(f'graph [ node [ id 1 label "{label}" ] ]', "a.gml").ids.tolist() == [label]


def test_gml_keeps_each_plain_value_with_its_type(read):
    first = 'node[ID "x" k 1 Source 3 graphics[w 1 label "n"]]'
    edge = 'edge[Source "x" TARGET 2 c "a&amp;b]"]'
    graph = read(f'GRAPH[Directed 1 {first} node[id 2 k "7"] # ] / {edge}]', "a.gml")
    assert graph.directed
    assert graph.ids.tolist() == ["2", "x"]
    assert graph.attributes.keys() == {"k", "Source"}
    assert [each.tolist() for each in graph.attributes.values()] == [["7", 1], [None, 3]]
    assert graph.edge_list().attributes.rows() == [("a&b]",)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("graph [ ] graph [ ]", "holds 2 graphs"),
        ("graph [ / node [ id 1 id 2 ] ]", "line 2 opens needs one 'id'"),
        ("graph [ node [ id 1 ] / edge [ / source 1 ] ]", "line 2 opens needs one 'target'"),
        ("graph [ node [ id 1 ] edge [ source 1 / target 2 ] ]", "line 2 has '2'"),
        ("graph [ / node [ / id 1", "line 2 opens a list that never ends"),
        ('graph [ / node [ label "a /  / ] ]', "line 2 is not GML"),
    ],
)
def test_a_fault_in_gml_is_named_by_its_line(read, text, message):
    with pytest.raises(ns.InputError, match=message):
        read(text, "a.gml")
