"""Tables of nodes are joined by where their ids match, and a refusal's advice can be followed."""

import json
import re
import shlex

import networkx as nx
import pandas as pd
import polars as pl
import pytest

import netsample as ns
from helpers import cli, oracle_of
from netsample.io.tables.communities import read_communities

NAMES = ["ann", "bob", "cy", "dee", "eli", "fay"]
PEOPLE, RING, FROM_0 = (nx.cycle_graph(nodes) for nodes in (NAMES, range(1, 7), range(6)))
TEAMS = list("xxyyyy")
RATINGS = "userId,movieId / 1,1 / 1,2 / 2,2 / 2,3 / 3,1 / 3,3"
LONERS = "id,smokes / " + " / ".join(f"{v},{'no' if v < 7 else 'yes'}" for v in range(1, 11))


@pytest.fixture
def saved(tmp_path):
    def save(text, name="nodes.csv", encoding="utf-8"):
        (path := tmp_path / name).write_text(text.replace(" / ", "\n") + "\n", encoding)
        return str(path)

    return save


def rows(layout, *columns):
    return " / ".join(map(layout.format, *columns))


def values_of(graph, name):
    return dict(zip(graph.ids.tolist(), graph.attributes[name].tolist(), strict=True))


def advice(error):
    """The keywords of each reading that a refusal offers."""
    offers = map(shlex.split, re.findall(r"[aA]dd (--.+?)\.(?: |$)", str(error.value)))
    return [{flag[2:].replace("-", "_"): value} for flag, value in offers]


LAYOUTS = [
    (PEOPLE, "id,name,team / " + rows("{},{},{}", range(1, 7), NAMES, TEAMS)),
    (PEOPLE, "team,Benutzer / " + rows("{},{}", TEAMS, NAMES)),
    (PEOPLE, "#node\tteam / " + rows("{}\t{}", NAMES, TEAMS)),
    (RING, "# id team / " + rows("{} {}", range(1, 7), TEAMS)),
    (RING, "id::title::team / " + rows('{}::"A, B: C::{}', range(1, 7), TEAMS)),
    (PEOPLE, "#who,team / " + rows("{},{}", NAMES, TEAMS)),
    (RING, "# Made by hand / #konto\tteam / " + rows("{}\t{}", range(1, 7), TEAMS)),
    (PEOPLE, "name,team / " + rows("{},{}", map(str.title, NAMES), TEAMS)),
    (RING, "id,team / " + rows("{}.0,{}", range(1, 7), TEAMS)),
    (RING, "id,team / " + rows("00{},{}", range(1, 7), TEAMS)),
    (RING, "id,team,rank / " + rows("{},{},{}", range(1, 7), TEAMS, range(6, 0, -1))),
    (RING, ",konto,team / " + rows("{},{},{}", range(6), range(6, 0, -1), TEAMS[::-1])),
    (RING, "wave,who,team / " + rows("0,{},{}", range(1, 7), TEAMS)),
    (RING, "team / " + rows("{}", TEAMS)),
    (FROM_0, "team / " + rows("{}", TEAMS)),
]


@pytest.mark.parametrize(("graph", "text"), LAYOUTS)
@pytest.mark.parametrize("kind", ["graph", "store", "crawl"])
def test_each_node_gets_its_own_row(saved, tmp_path, graph, text, kind):
    source = ns.load(graph)
    if kind == "store":
        ns.convert(source, source := tmp_path / "g.nsg")
    elif kind == "crawl":
        source = oracle_of(source, start=list(graph)[:1])
    stages = {"sampler": "breadth-first", "reconstructor": "induced", "metrics": []}
    result = ns.run(source, attributes=saved(text), budget=6, **stages)
    assert values_of(result.reconstruction, "team") == dict(zip(graph, TEAMS, strict=True))
    assert "Matched 6 of the 6 rows of nodes.csv to 6 of the 6 nodes" in " ".join(result.notes)


@pytest.mark.parametrize(("graph", "text"), LAYOUTS)
@pytest.mark.parametrize("crawled", [False, True])
def test_a_truth_is_joined_in_the_same_way(saved, graph, text, crawled):
    loaded = ns.load(graph)
    source = oracle_of(loaded, start=list(graph)[:1]) if crawled else loaded
    result = ns.run(
        source, truth=saved(text) + ":team", sampler="breadth-first", budget=6, metrics="ari"
    )
    nodes, labels = result.evaluation.truth.on(loaded).T
    assert nodes.tolist() == [*range(6)] and (labels == labels[0]).tolist() == [1, 1, 0, 0, 0, 0]


def test_the_column_need_not_be_known_before_a_crawl(saved):
    oracle = oracle_of(ns.load(PEOPLE), start=["ann"])
    table = saved("team,Benutzer / " + rows("{},{}", TEAMS, NAMES))
    result = ns.estimate(oracle, attributes=table, by="team", budget=6)
    assert result.estimates["attribute-shares:column=team"].categories == ["x", "y"]


@pytest.mark.parametrize("table", ["team.csv", "frame", "mapping"])
def test_a_table_may_know_the_nodes_by_an_attribute(saved, table):
    graph = nx.relabel_nodes(FROM_0, "n{}".format)
    nx.set_node_attributes(graph, dict(zip(graph, NAMES, strict=True)), "name")
    given = {
        "team.csv": saved("name,team / " + rows("{},{}", NAMES[::-1], TEAMS[::-1])),
        "frame": pl.DataFrame({"team": TEAMS, "who": NAMES}),
        "mapping": {"team": dict(zip(NAMES, TEAMS, strict=True))},
    }
    assert ns.load(graph, attributes=given[table]).attributes["team"].tolist() == TEAMS


def test_options_name_the_column_and_the_attribute_and_a_recipe_keeps_them(saved, tmp_path):
    graph = nx.Graph(RING)
    nx.set_node_attributes(graph, {v: 7 - v for v in graph}, "seat")
    nx.write_graphml(graph, source := tmp_path / "g.graphml")
    table = saved("id,chair,team / " + rows("{},{},{}", [1, 3, 5, 2, 4, 6], range(1, 7), TEAMS))
    options = "--join-column chair --join-attribute seat --sampler whole --reconstructor induced"
    outcome = cli("run", source, "--attributes", table, *options.split(), "--json")
    again = ns.run(recipe=json.loads(outcome.stdout)["recipe"])
    assert again.reconstruction.attributes["team"].tolist() == TEAMS[::-1]


@pytest.mark.parametrize(
    ("edges", "table"),
    [
        (RATINGS, "movieId,year / 1,1950 / 2,1980 / 3,2010"),
        (RATINGS, "year,Movie ID / 1950,1 / 1980,2 / 2010,3"),
        (RATINGS, "id,year / b1,1950 / b2,1980 / b3,2010"),
        (RATINGS + " / 4,1", "id,year / 1,1950 / 2,1980 / 3,2010"),
    ],
)
def test_the_films_get_the_years(saved, edges, table):
    graph = ns.load(saved(edges, "ratings.csv"), two_mode=True, attributes=saved(table))
    years = {node: year for node, year in values_of(graph, "year").items() if year}
    assert years == {"b1": 1950, "b2": 1980, "b3": 2010}


@pytest.mark.parametrize("table", ["id,x / 1,7 / 2,8 / 3,9", "x / 7 / 8 / 9"])
def test_ids_that_fit_both_sides_need_the_side(saved, table):
    given = {"two_mode": True, "attributes": saved(table)}
    with pytest.raises(ns.InputError) as error:
        ns.load(ratings := saved(RATINGS, "ratings.csv"), **given)
    found = {
        options["join_side"]: ns.load(ratings, **given, **options).attributes["x"].tolist()
        for options in advice(error)
    }
    assert found == {"userId": [7, 8, 9, *[None] * 3], "movieId": [*[None] * 3, 7, 8, 9]}


def test_each_side_keeps_the_values_of_its_own_table(saved):
    films = {"attributes": saved("movieId,age / 1,70 / 2,40 / 3,10 / 4,5"), "keep_isolated": True}
    graph = ns.load(saved(RATINGS, "ratings.csv"), two_mode=True, **films)
    graph = ns.load(graph, attributes=saved("userId,age / 1,21 / 2,22 / 3,23"))
    assert graph.attributes["age"].tolist() == [21, 22, 23, 70, 40, 10, 5]
    assert values_of(graph, "side")["b4"] == "movieId"


@pytest.mark.parametrize(
    ("graph", "table", "first", "second"),
    [
        (FROM_0, ",x / " + rows("{},{}", range(1, 7), "abcdef"), "abcdef", "-abcde"),
        (nx.path_graph([1, 2, 3]), "x / 5 / 6 / 7 / 8", "678", "567"),
        (
            RING,
            "who,u,v,x / " + rows("p,{},{},{}", "123456", "654321", "abcdef"),
            "abcdef",
            "fedcba",
        ),
    ],
)
def test_where_two_joins_fit_both_are_offered(saved, graph, table, first, second):
    def read(**options):
        values = ns.load(graph, attributes=saved(table), **options).attributes["x"]
        return "".join("-" if value is None else str(value) for value in values)

    with pytest.raises(ns.InputError) as error:
        read()
    assert [read(**options) for options in advice(error)] == [first, second]


@pytest.mark.parametrize("table", ["name,age / ann,3 / bob,5", "0,1 / " * 3 + "1,0 / " * 3])
def test_numbers_that_match_by_chance_are_no_ids(saved, table):
    with pytest.raises(ns.InputError, match="--join-column"):
        ns.load(FROM_0, attributes=saved(table))


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("3 / 3 / 1 / 1 / 1 / 2", [3, 3, 1, 1, 1, 2]),
        ("x / y / y / y / y / y", [*"xyyyyy"]),
        ("3 /  / 1 / NA / 1 / 2", [3, None, 1, None, 1, 2]),
        ("Mr. Hi / " * 3 + "Officer / " * 3, ["Mr. Hi"] * 3 + ["Officer"] * 3),
    ],
)
@pytest.mark.parametrize("graph", [FROM_0, RING])
def test_one_label_a_line(saved, graph, text, labels):
    assert ns.load(graph, attributes=saved(text)).attributes["label"].tolist() == labels
    truth = ns.run(graph, truth=saved(text), sampler="whole").evaluation.truth
    known = [label for label in labels if label]
    assert truth.communities.tolist() == [[*dict.fromkeys(known)].index(each) for each in known]


@pytest.mark.parametrize(("graph", "cause"), [(PEOPLE, "not numbered"), (RING, "too few")])
def test_labels_need_an_order_and_a_line_for_each_node(saved, graph, cause):
    with pytest.raises(ns.InputError, match=cause):
        ns.load(graph, attributes=saved("x / x / y / y"))


def test_a_spelling_that_two_nodes_fit_is_a_near_miss(saved):
    graph = ns.load([("Ann", "ANN"), ("ANN", "bob")], attributes=saved("id,x / ann,1 / Bob,2"))
    assert values_of(graph, "x") == {"ANN": None, "Ann": None, "bob": 2}
    assert re.search(
        "Matched 1 of the 2 rows.*'Bob' for 'bob'.*'ann' is near", graph.origin.notes[-2]
    )


def test_an_id_that_a_spreadsheet_rounded_is_named(saved):
    graph = ns.load([(5, 123456789012345678)], attributes=saved("id,x / 5,a / 1.23457E+17,b"))
    assert "1.23457E+17 looks rounded" in " ".join(graph.origin.notes)


def test_an_id_may_begin_with_a_hash(saved):
    graph = ns.load([("#art", "cats")], attributes=saved("#art,x / cats,y"))
    assert values_of(graph, "2") == {"#art": "x", "cats": "y"}


def test_an_exact_row_goes_before_a_like_one(saved):
    graph = ns.load([("ann", "bob")], attributes=saved("id,x / Ann,1 / ann,2 / BOB,3 / Bob,4"))
    assert values_of(graph, "x") == {"ann": 2, "bob": None}


def test_a_table_that_matches_nowhere_shows_a_near_miss(saved):
    table = saved("id,team / " + rows("@{},{}", NAMES, TEAMS))
    for source in PEOPLE, oracle_of(ns.load(PEOPLE), start=["ann"]):
        with pytest.raises(ns.InputError, match="'@ann' is near the node 'ann'"):
            ns.estimate(source, attributes=table, budget=6)


@pytest.mark.parametrize("suffix", ["csv", "nsg"])
def test_rows_without_edges_are_named_or_kept(saved, tmp_path, suffix):
    ns.convert(RING, source := tmp_path / f"ring.{suffix}")
    command = "estimate", source, "--attributes", saved(LONERS), "--budget", "100%", "--json"
    verdict = json.loads(cli(*command).stdout)["verdict"]
    assert verdict.startswith("Counting only the nodes of ring.")
    assert "This leaves out 4 of the 10 ids in nodes.csv" in verdict
    kept = json.loads(cli(*command, *re.findall(r"--[\w-]+", verdict)).stdout)
    assert kept["estimates"]["attribute-shares:column=smokes"]["value"] == pytest.approx([0.6, 0.4])
    assert kept["estimates"]["mean-degree"]["value"] == pytest.approx(1.2)
    assert "leaves out" not in kept["verdict"]


@pytest.mark.parametrize("command", ["info", "run", "estimate", "compare", "convert", "sparsify"])
def test_each_command_takes_the_option_that_a_refusal_names(saved, tmp_path, command):
    others = {
        "compare": ["--sampler", "node", "--budget", "3", "--repeats", "2", "--jobs", "1"],
        "convert": [tmp_path / "out.gml"],
        "sparsify": [tmp_path / "out.gml", "--keep", "5", "--no-score"],
    }
    table = saved("id,x / 1,7 / 2,8 / 3,9")
    words = command, saved(RATINGS, "ratings.csv"), *others.get(command, [])
    words += "--two-mode", "--attributes", table
    option = re.findall(r"--join-side\s+\w+", cli(*words).stderr)[0].split()
    assert cli(*words, *option).exit_code == 0


def test_a_loaded_graph_takes_the_options_of_its_truth(saved):
    table = saved("u,v,team / " + rows("{},{},{}", range(1, 7), range(6, 0, -1), TEAMS))
    graph, read = ns.load(RING), {"join_column": "v"}
    truth = ns.run(graph, truth=table + ":team", read=read, sampler="whole").evaluation.truth
    assert sorted(truth.ids[truth.communities == truth.communities[0]]) == [5, 6]


def test_bare_labels_are_those_of_the_nodes_in_order():
    truth = dict(zip(RING, TEAMS, strict=True))
    bare, named = (ns.run(RING, truth=each, sampler="whole").evaluation for each in (TEAMS, truth))
    graph = ns.load(RING)
    assert len(bare.truth.ids) == 6
    assert bare.truth.on(graph).tolist() == named.truth.on(graph).tolist()


@pytest.mark.parametrize("mark", [r"\N", ".a", "NULL", "#N/A"])
def test_a_marked_gap_is_left_out_of_a_mean(saved, mark):
    table = saved("id,height / " + rows("{},{}", range(1, 7), [1, 2, 3, 4, 5, mark]))
    result = ns.estimate(RING, attributes=table, sampler="whole")
    assert result.estimates["attribute-mean:column=height"].value == 3


def test_isolated_nodes_leave_the_edges_as_they_were():
    arcs = nx.DiGraph([(9, 1, {"weight": 2, "kind": "a"}), (1, 5, {"weight": 3, "kind": "b"})])
    frame = pd.DataFrame({"x": range(5)}, index=[0, 1, 7, "late", 9])
    found = ns.load(arcs, attributes=frame, keep_isolated=True).to_networkx()
    assert nx.utils.edges_equal(found.edges(data=True), arcs.edges(data=True), directed=True)
    assert dict(found.nodes(data="x")) == {0: 0, 1: 1, 5: None, 7: 2, 9: 4, "late": 3}


@pytest.mark.parametrize(
    "text",
    [
        rows("{},{}", range(1, 7), ["a|b", "a", "b|c", "a|c", "b | a", "c"]),
        rows('{},"{}"', range(1, 7), ["a; b", "a", "b; c", "a; c", "a; b", "c"]),
        rows('{},"{}"', range(1, 7), ["a,b", "a", "b,c", "a,c", "a,b", "c"]),
        rows('{},"{}"', range(1, 7), map(list, ["ab", "a", "bc", "ac", "ab", "c"])),
        rows("{},{}", "1123344556", "ababcacabc"),
    ],
)
def test_shares_of_several_values_are_of_the_nodes_that_have_each(saved, text):
    table, asked = saved("id,genre / " + text), "attribute-shares:column=genre"
    shares = ns.estimate(RING, attributes=table, sampler="whole", by="genre=a").estimates[asked]
    assert shares.axis == ["a", "b", "c"] and shares.value == pytest.approx([4 / 6, 3 / 6, 3 / 6])
    assert shares.groups["True"].value == pytest.approx([1, 2 / 4, 1 / 4])
    truth = ns.run(RING, truth=table, sampler="whole").evaluation.truth
    assert len(truth.ids) == 10 and len(set(truth.communities)) == 3
    with pytest.raises(ns.InputError, match="give --by genre=a"):
        ns.estimate(RING, attributes=table, by="genre")


def test_a_comma_may_be_part_of_one_value():
    towns = ["Paris, Texas", "Paris, France", "Lyon, France", "New York, New York", "Rye, New York"]
    result = ns.estimate(RING, attributes={"town": dict(enumerate(towns, 1))}, sampler="whole")
    assert result.estimates["attribute-shares:column=town"].categories == sorted(towns)


def test_repeated_rows_fill_each_others_gaps(saved):
    table = saved("id,age,topic / 1,31,a / 1,,b / 2,NA,a / 2,45,a")
    graph = ns.load([(1, 2)], attributes=table)
    assert {k: v.tolist() for k, v in graph.attributes.items()} == {
        "age": [31, 45],
        "topic": ["a|b", "a"],
    }
    assert "different rows for '1', in the column 'topic'" in graph.origin.notes[-1]


def test_shrink_reads_the_table_in_the_graphs_encoding(saved):
    edges = saved("source,target / zoë,bob / bob,cy", "edges.csv", "cp1252")
    table = saved("who,id,town / zoë,bob,Ávila / bob,cy,Bath", encoding="cp1252")
    read = {"encoding": "cp1252", "join_column": "who"}
    small = ns.shrink(edges, nodes=3, attributes=table, metrics=[], read=read).reconstruction
    assert values_of(small, "town") == {"zoë": "Ávila", "bob": "Bath", "cy": None}


@pytest.mark.parametrize("ids_in", ["a column", "the index"])
def test_a_table_of_nodes_may_be_parquet(tmp_path, ids_in):
    zips = ["02134"] * 2 + ["00501"] * 4
    frame = pd.DataFrame({"zip": zips}, index=NAMES)
    frame = frame if ids_in == "the index" else frame.reset_index(names="who")
    frame.to_parquet(path := tmp_path / "nodes.parquet")
    graph = ns.load(PEOPLE, attributes=path)
    assert list(graph.attributes) == ["zip"]
    assert values_of(graph, "zip") == dict(zip(NAMES, zips, strict=True))
    assert read_communities(str(path), None, graph, None).on(graph).shape == (6, 2)


def test_parquet_keeps_a_range_as_its_index_and_may_nest_values(tmp_path):
    frame = pd.DataFrame({"age": [2, 2, 3, 3, 4, 4], "at": [{"x": 1}] * 6}, pd.RangeIndex(1, 7))
    frame.to_parquet(path := tmp_path / "nodes.parquet")
    assert values_of(ns.load(RING, attributes=path), "age") == frame["age"].to_dict()


def test_numbers_of_rows_do_not_silently_beat_a_column_of_ids(saved):
    path = saved("X,user,team / " + rows("{},{},{}", range(6), range(5, -1, -1), TEAMS))
    with pytest.raises(ns.InputError) as error:
        ns.load(FROM_0, attributes=path)
    joins = [ns.load(FROM_0, attributes=path, **options) for options in advice(error)]
    assert [graph.attributes["team"].tolist() for graph in joins] == [TEAMS[::-1], TEAMS]


def test_pandass_heading_0_does_not_shift_the_labels(saved):
    path = saved("0 / 1 / 1 / 0 / 0 / 0 / 0")
    with pytest.raises(ns.InputError, match="If pandas wrote that") as error:
        ns.load(FROM_0, attributes=path)
    graph = ns.load(FROM_0, attributes=path, **advice(error)[0])
    assert graph.attributes["label"].tolist() == [0, 1, 1, 0, 0, 0]
