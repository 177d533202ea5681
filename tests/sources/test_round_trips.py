"""Any ids and attributes come back as they were written, from each format that holds them."""

import csv
import json

import networkx as nx
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netsample as ns
from helpers import cli

WITH_NODE_ATTRIBUTES = ["gml", "graphml", "gexf", "nsg"]
WITH_EDGE_ATTRIBUTES = [*WITH_NODE_ATTRIBUTES, "csv", "tsv", "txt", "parquet"]
COUNT = 4
LIKE_NUMBERS = "02134 -0 +47 1.10 1.1 2.0 1e3 1e-05 .5 5. 1,5 1_0 inf 9007199254740993 true 0x1f"


def is_plain(text):
    """A table's reader drops spaces around a cell, and the apostrophe that guards a formula."""
    return text == text.strip() and "'=" not in text


numbers = st.integers(-(2**65), 2**65) | st.floats(allow_nan=False)
numerals = st.sampled_from(LIKE_NUMBERS.split()) | numbers.map(str)
words = st.text("a1 \t\n\"',;|#&<=é\\😀", min_size=1, max_size=4).filter(is_plain)
ids = st.lists(words | st.integers(0, 2**64).map(str), min_size=COUNT, max_size=COUNT, unique=True)
columns = st.sampled_from(
    [
        st.integers().map(str),
        st.floats(-9, 9).map(str),
        numbers.map(str),
        numerals,
        numerals | words,
    ]
).flatmap(lambda cells: st.lists(cells | st.just(""), min_size=COUNT, max_size=COUNT).filter(any))


def saved(path, header, *cells):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows([header, *zip(*cells, strict=True)])
    return path


def texts(values):
    return ["" if value is None or value != value else str(value) for value in values]


@pytest.mark.parametrize("suffix", WITH_EDGE_ATTRIBUTES)
@given(nodes=ids, of_nodes=columns, of_edges=columns)
@settings(max_examples=20)
def test_no_value_is_changed(tmp_path_factory, suffix, nodes, of_nodes, of_edges):
    folder, targets = tmp_path_factory.mktemp(suffix), [*nodes[1:], nodes[0]]
    edges = saved(folder / "edges.csv", ["source", "target", "x"], nodes, targets, of_edges)
    table = saved(folder / "nodes.csv", ["id", "x"], nodes, of_nodes)
    ns.convert(edges, written := folder / f"out.{suffix}", attributes=table)
    graph = ns.load(written, edge_attributes=True).whole()

    rows = graph.edge_list()
    assert texts(rows.ids[rows.sources]) == nodes and texts(rows.ids[rows.targets]) == targets
    assert texts(rows.attributes["x"]) == of_edges
    if suffix in WITH_NODE_ATTRIBUTES:
        found = zip(texts(graph.ids), texts(graph.attributes["x"].tolist()), strict=True)
        assert dict(found) == dict(zip(nodes, of_nodes, strict=True))


NAMES = ["ann", "bob", "cy", "dee"]
CODES = {
    "zip": ["02134", "00501", "10001", "2134"],
    "account": ["1234567890123456789", "1234567890123456788", "9007199254740993", "5"],
    "version": ["1.10", "1.1", "1.10", "1.1"],
    "phone": ["+4700000001", "+4400000002", "+100000003", "+3300000004"],
}


@pytest.fixture(params=["file", "pandas", "polars", "mapping"])
def codes(request, tmp_path):
    return {
        "file": saved(tmp_path / "codes.csv", ["node", *CODES], NAMES, *CODES.values()),
        "pandas": pd.DataFrame(CODES, index=NAMES),
        "polars": pl.DataFrame({"node": NAMES, **CODES}),
        "mapping": {name: dict(zip(NAMES, CODES[name], strict=True)) for name in CODES},
    }[request.param]


@pytest.mark.parametrize("through", ["convert", "store", "shrink"])
def test_codes_are_written_as_given(tmp_path, codes, through):
    source, written = nx.cycle_graph([*NAMES, "eli"]), tmp_path / "out.graphml"
    if through == "shrink":
        ns.convert(ns.shrink(source, nodes=5, attributes=codes, metrics=[]).reconstruction, written)
    elif through == "store":
        ns.convert(source, tmp_path / "g.nsg", attributes=codes)
        ns.convert(tmp_path / "g.nsg", written)
    else:
        ns.convert(source, written, attributes=codes)
    nodes = nx.read_graphml(written).nodes
    assert {name: [str(nodes[node][name]) for node in NAMES] for name in CODES} == CODES
    assert nodes["eli"] == {}


def test_versions_that_differ_by_a_zero_are_two_groups(codes):
    result = ns.estimate(nx.cycle_graph(NAMES), attributes=codes, by="version", sampler="whole")
    assert list(result.estimates["mean-degree"].groups) == ["1.1", "1.10"]
    assert not [name for name in result.estimates if name.startswith("attribute-mean")]


def test_an_estimate_takes_text_such_as_1_50_for_a_number(tmp_path):
    ns.convert(nx.cycle_graph(NAMES), edges := tmp_path / "edges.csv")
    table = saved(tmp_path / "n.csv", ["id", "price"], NAMES, ["1.50", "2.00", "NA", "2.50"])
    outcome = cli("estimate", edges, "--attributes", table, "--sampler", "whole", "--json")
    assert json.loads(outcome.stdout)["estimates"]["attribute-mean:column=price"]["value"] == 2
