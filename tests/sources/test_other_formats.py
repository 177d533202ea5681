"""SIF, JSON, and the less usual forms of Pajek, Matrix Market and METIS."""

import json

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse

import netsample as ns
from edge_maps import edge_map, plain


def arcs(graph):
    assert graph.directed
    return {f"{a}>{b}" for a, b in graph.to_networkx().edges()}


def test_sif_has_any_number_of_targets(read):
    graph = read("a pp b c / b  pd c /  / d", "a.sif")
    assert graph.ids.tolist() == [*"abcd"]
    expected = [("a", "b", "pp"), ("a", "c", "pp"), ("b", "c", "pd")]
    assert list(graph.to_networkx().edges(data="interaction")) == expected
    assert edge_map(read("gene a\tbinds to\tgene b", "a.sif")) == plain("gene a-gene b")


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("links", ["links", "edges", "cytoscape"])
def test_json_from_networkx_is_read_whole(read, kind, links):
    graph = kind([("b", "a", {"weight": 2, "year": 1999}), ("b", "c", {"weight": 0.5})])
    graph.add_node("d", age=7)
    if links == "cytoscape":
        data = nx.cytoscape_data(graph)
    else:
        data = nx.node_link_data(graph)  # whose key for the edges depends on networkx's version
        data[links] = data.pop("links" if "links" in data else "edges")
    found = read(json.dumps(data), "a.json").to_networkx()
    assert found.is_directed() == graph.is_directed()
    assert nx.utils.edges_equal(found.edges(data=True), graph.edges(data=True))
    assert dict(found.nodes(data="age")) == dict(graph.nodes(data="age"))


def ends(source, target, **more):
    return {"source": source, "target": target, **more}


def wrapped(*records):
    return [{"data": record, "position": {"x": 0}} for record in records]


NAMES, IDS = [{"name": "a"}, {"name": "b"}], [{"id": "a"}, {"id": "b"}]
SERIAL = wrapped({"id": "7", "SUID": 7, "name": "a"}, {"id": "8", "SUID": 8, "name": "b"})


@pytest.mark.parametrize(
    ("data", "weight"),
    [
        ({"nodes": NAMES, "links": [ends(0, 1, value=3)]}, 3),
        ({"nodes": NAMES, "links": [ends("a", "b")]}, None),
        ({"nodes": IDS, "links": [ends(1, 0)]}, None),
        ({"nodes": IDS, "links": [ends(*IDS)]}, None),
        ({"nodes": ["a", "b"], "edges": [ends("a", "b")]}, None),
        ({"links": [ends("a", "b")]}, None),
        ([ends("a", "b", weight=2)], 2),
        ({"elements": wrapped(*IDS, ends("a", "b", id="e"))}, None),
        ({"elements": {"nodes": SERIAL, "edges": wrapped(ends("7", "8"))}}, None),
    ],
)
def test_json_as_d3_and_cytoscape_have_it(read, data, weight):
    assert edge_map(read(json.dumps(data), "a.json")) == {"a-b": weight}


NODES = '*Vertices 3 / 1 "a" / 2 "b" / 3 "c" / '


def test_pajeks_relations_are_merged(read):
    matrices = '*Matrix :1 "kin" / 0 1 0 / 1 0 0 / 0 0 0 / *Matrix :2 / 0 0 0 / 0 0 1 / 0 1 0'
    graph = read(NODES + matrices, "a.net")
    assert (edge_map(graph), graph.directed) == ({"a-b": 1, "b-c": 1}, False)
    assert arcs(read(NODES + "*Edges / 1 2 / *Arcs / 3 2", "a.net")) == {"a>b", "b>a", "c>b"}
    assert not read(NODES + "*Arcs / *Edges / 1 2", "a.net").directed


def test_pajeks_two_mode_matrix_is_rectangular(read):
    graph = read("*Vertices 5 2 / *Matrix / 1 0 2 / 0 1 1", "a.net")
    assert edge_map(graph) == {"1-3": 1, "1-5": 2, "2-4": 1, "2-5": 1}
    assert graph.attributes["side"].tolist() == ["first"] * 2 + ["second"] * 3


def test_a_pajek_project_describes_its_nodes(read):
    edges = '*Edges / 1 2 c Blue / 2 3 4 c Red l "x" / '
    more = "*Partition sex / *Vertices 3 / 1 / 2 / 1 / *Cluster x / 1 / *Vector age / *Vertices 3"
    graph = read("*Network n / " + NODES + edges + more + " / 1.5 / 2 / 3", "a.paj")
    assert edge_map(graph) == {"a-b": 1, "b-c": 4}
    found = {name: values.tolist() for name, values in graph.attributes.items()}
    assert found == {"sex": [1, 2, 1], "age": [1.5, 2, 3]}


@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize("symmetry", ["skew-symmetric", "hermitian", "general"])
def test_every_symmetry_is_read_as_scipy_wrote_it(tmp_path, monkeypatch, dense, symmetry):
    monkeypatch.setattr("netsample.io.files.CHUNK_BYTES", 100)
    real, other = np.random.default_rng(0).integers(-2, 3, (2, 9, 9)) * (1 - np.eye(9))
    whole = real + 1j * other
    matrix = {"skew-symmetric": real - real.T, "hermitian": whole + whole.T.conj()}.get(
        symmetry, abs(real)
    )
    written = matrix if dense else scipy.sparse.coo_array(matrix)
    scipy.io.mmwrite(tmp_path / "a.mtx", written, symmetry=symmetry)
    graph = ns.load(tmp_path / "a.mtx")
    assert graph.directed == (symmetry != "hermitian")
    expected = abs(matrix) if symmetry == "hermitian" else matrix.clip(0)
    assert np.allclose(nx.to_numpy_array(graph.to_networkx()), expected)


@pytest.mark.parametrize(
    ("entries", "directed"),
    [
        ([(0, 1, 2), (1, 0, 2)], False),
        ([(0, 1, 2), (0, 2, 2)], False),
        ([(0, 1, 2), (1, 0, 3)], True),
        ([(0, 1, 2), (1, 2, 2), (2, 0, 2)], True),
    ],
)
def test_a_matrix_is_directed_unless_symmetric_or_triangular(tmp_path, entries, directed):
    rows, columns, values = zip(*entries, strict=True)
    matrix = scipy.sparse.coo_array((values, (rows, columns)), (3, 3))
    scipy.io.mmwrite(tmp_path / "a.mtx", matrix, symmetry="general")
    assert ns.load(matrix).directed == ns.load(tmp_path / "a.mtx").directed == directed


def test_metis_format_100_has_two_meanings(read):
    with_sizes, with_repeats = "3 2 100 / 9 2 / 9 1 3 / 9 2", "3 7 100 / 1 2 2 / 1 1 3 / 2"
    assert edge_map(read(with_sizes, "a.graph")) == plain("1-2", "2-3")
    assert edge_map(read(with_repeats, "a.graph")) == plain("1-2", "2-3")


MARKET = "%%MatrixMarket matrix coordinate real general / "
PATH = plain("1-2", "2-3")
SIGNED = "<gexf><graph><edge source='1' target='2' weight='-1'/><edge source='2' target='3'/>"


@pytest.mark.parametrize(
    ("name", "text", "given", "advice", "edges"),
    [
        *[
            (f"a.{suffix}", "1 2 / 2 3 / 3 1", {}, {"format": "table"}, PATH | plain("1-3"))
            for suffix in ("mtx", "graph", "gr", "net", "tgf", "sif", "dot")
        ],
        ("a.mtx", MARKET + "3 3 2 / 1 2 -1 / 2 3 1", {}, {"weight": "none"}, PATH),
        ("a.gexf", SIGNED + "</graph></gexf>", {}, {"weight": "none"}, PATH),
        ("a.txt", json.dumps([ends(1, 2), ends(2, 3)]), {}, {"format": "json"}, PATH),
        ("a.mtx", MARKET + "1 2 1 / 1 2 5", {"two_mode": False}, {"two_mode": True}, {"1-b2": 5}),
    ],
)
def test_the_advice_in_a_refusal_gives_the_right_graph(read, name, text, given, advice, edges):
    ((key, value),) = advice.items()
    flag = f"--{key.replace('_', '-')}" + ("" if value is True else f" {value}")
    with pytest.raises(ns.InputError, match=flag):
        read(text, name, **given)
    assert edge_map(read(text, name, **advice)) == edges


@pytest.mark.parametrize(
    ("edges", "relations"),
    [
        ("*Edges / 1: 1 2 / 2: 2 3 4", ["1", "2"]),
        ('*Edges :1 "likes" / *Edges :2 "owes" / *Edges / 1: 1 2 / 2: 2 3 4', ["likes", "owes"]),
        ('*Edges :1 "likes" / 1 2 / *Edges :2 "owes" / 2 3 4', ["likes", "owes"]),
    ],
)
def test_pajeks_relations_are_kept(read, edges, relations):
    graph = read(f'*Vertices 3 / 1 "a" / 2 "b" / 3 "c" / {edges}', "g.net", edge_attributes=True)
    assert edge_map(graph) == {"a-b": 1, "b-c": 4}
    assert graph.edge_list().attributes["relation"].to_list() == relations


def test_a_quote_in_pajek_is_written_as_a_code(tmp_path):
    ids = ['Bob "B" Ray', "&#34;", "R&D"]
    ns.convert(ns.load([ids[:2], ids[1:]]), path := tmp_path / "g.net")
    assert '"Bob &#34;B&#34; Ray"' in path.read_text()
    assert ns.load(path).ids.tolist() == sorted(ids)
    assert pytest.importorskip("igraph").Graph.Read_Pajek(str(path)).ecount() == 2


@pytest.mark.parametrize(
    ("kind", "arcs"),
    [("directed", ["ab", "bc"]), ("mixed", ["ab", "bc", "cb"]), ("undirected", [])],
)
def test_graphologys_json_keeps_weights_directions_and_attributes(read, kind, arcs):
    nodes = [{"key": key, "attributes": {"team": key.upper()}} for key in "abc"]
    edges = [
        {"source": "a", "target": "b", "attributes": {"weight": 2}},
        {"source": "b", "target": "c", "attributes": {"weight": 5}, "undirected": kind == "mixed"},
    ]
    graph = read(json.dumps({"options": {"type": kind}, "nodes": nodes, "edges": edges}), "g.json")
    assert edge_map(graph) == {"a-b": 2, "b-c": 5} and graph.directed == bool(arcs)
    assert not arcs or sorted(map("".join, graph.to_networkx().edges())) == arcs
    assert graph.attributes["team"].tolist() == ["A", "B", "C"]


def test_vosviewers_json_keeps_strengths_and_labels(read):
    items = [{"id": number, "label": label} for number, label in enumerate("abc", 1)]
    links = [{"source_id": v, "target_id": v + 1, "strength": 3 - v} for v in (1, 2)]
    graph = read(json.dumps({"network": {"items": items, "links": links}}), "g.json")
    assert edge_map(graph) == {"1-2": 2, "2-3": 1}
    assert graph.attributes["label"].tolist() == ["a", "b", "c"]


def test_half_of_a_character_in_json_is_named(read):
    with pytest.raises(ns.InputError, match=r"'ann \\ud83d' has half of a character"):
        read(json.dumps([{"source": "ann \ud83d", "target": "bob"}]), "g.json")
    assert "😀" in read(json.dumps([{"source": "😀", "target": "bob"}]), "g.json").ids


RING = np.array([[0, 1], [1, 2], [2, 3], [3, 0]])
CSR = {"data": np.ones(4), "indices": RING[:, 1], "indptr": [0, 1, 2, 3, 4, 4], "shape": [5, 5]}


@pytest.mark.parametrize(
    "arrays",
    [{"edges": RING}, {"edge_index": RING.T}, {f"adj_{part}": CSR[part] for part in CSR}],
)
def test_a_data_set_for_graph_learning_keeps_its_labels(tmp_path, arrays):
    np.savez(path := tmp_path / "g.npz", labels=[0, 0, 1, 1, 2], features=np.eye(5), **arrays)
    graph = ns.load(path)
    assert edge_map(graph) == plain("0-1", "1-2", "2-3", "0-3")
    assert graph.attributes["labels"].tolist() == [0, 0, 1, 1, 2]


@pytest.mark.parametrize("name", ["g.csv", "g.graphml", "g.nsg"])
def test_half_of_a_character_in_an_id_is_named_in_writing(tmp_path, name):
    with pytest.raises(ns.InputError, match=r"'ann \\ud83d' has half of a character"):
        ns.convert([("ann \ud83d", "bob")], tmp_path / name)
    assert not list(tmp_path.iterdir())
