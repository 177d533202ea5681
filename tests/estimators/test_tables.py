"""Node attributes."""

import networkx as nx
import pandas as pd
import polars as pl
import pytest

import netsample as ns
from helpers import oracle_of

PATH = ns.load([("a", "b"), ("b", "c"), ("c", "d")])


@pytest.fixture
def written(tmp_path):
    def write(text, encoding="utf-8"):
        (path := tmp_path / "table.csv").write_text(text, encoding)
        return path

    return write


@pytest.mark.parametrize("source", [PATH, oracle_of(PATH, start=["a"])], ids=["graph", "oracle"])
def test_each_column_gets_a_mean_or_shares(source, written):
    table = written("node;height;town\na;1,5;Ávila\nb;n/a;Bath\nc;2,5;Bath\nz;9;Zug\n", "utf-16")
    result = ns.estimate(source, attributes=table, access="crawl", budget=4)
    towns = result.estimates["attribute-shares:column=town"]
    assert result.estimates["attribute-mean:column=height"].value == pytest.approx(2)
    assert dict(zip(towns.categories, towns.value, strict=True)) == pytest.approx(
        {"Bath": 2 / 3, "Ávila": 1 / 3}
    )
    assert "About 50.0% have no value of 'height'" in " ".join(result.notes)
    assert not PATH.attributes


@pytest.mark.parametrize(
    "table",
    [
        {"x": {"a": 1, "b": 2, "c": 2}},
        pl.DataFrame({"node": ["a", "b", "c"], "x": [1, 2, 2]}),
        pd.DataFrame({"x": [1, 2, 2, None]}, index=list("abcd")),
    ],
)
def test_codes_from_python_get_both(table):
    estimates = ns.estimate(PATH, attributes=table, sampler="whole").to_dict()["estimates"]
    assert estimates["attribute-mean:column=x"]["exact"] == pytest.approx(5 / 3)
    assert estimates["attribute-shares:column=x"]["categories"] == ["1", "2"]


def test_a_crawl_corrects_an_attribute_that_goes_with_degree():
    graph = nx.barabasi_albert_graph(5000, 2, seed=3)
    nx.set_node_attributes(graph, {v: d > 3 for v, d in graph.degree}, "busy")
    result = ns.estimate(graph, estimators=["attribute-mean:column=busy"], access="crawl")
    truth = sum(d > 3 for _, d in graph.degree) / 5000
    assert result.estimates["attribute-mean:column=busy"].value == pytest.approx(truth, abs=0.04)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("node,x\nq,1\nr,2\n", "No id in table.csv"),
        ("node,x\na,1\na,2\n", "different rows for 'a'"),
        ('node,x\na,"1,500"\nb,20\n', "thousands or decimals"),
    ],
)
def test_bad_attributes_name_their_cause(text, cause, written):
    with pytest.raises(ns.InputError, match=cause):
        ns.estimate(PATH, attributes=written(text))
