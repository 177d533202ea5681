"""Edge tables in SQLite and, where NETSAMPLE_POSTGRES names a scratch server, in PostgreSQL."""

import sqlite3
import uuid
from pathlib import Path

import pytest
import sqlalchemy as sa

import netsample as ns
from databases import (
    INDEXES,
    ROWS,
    assert_same_graph,
    assert_uniform_nodes,
    execute,
    in_memory,
    write_table,
)
from helpers import cli


@pytest.mark.parametrize("options", [{}, {"mutual": True}, {"weight": "none"}])
@pytest.mark.parametrize("kind", [int, str])
def test_lists_and_draws_are_those_of_the_graph_in_memory(database, kind, options):
    write_table(database, ROWS[kind])
    assert_same_graph(ns.load(database, **options), in_memory(ROWS[kind], **options))


@pytest.mark.parametrize("scan", [True, False])
def test_directions_are_those_of_the_graph_in_memory(database, scan):
    write_table(database, ROWS[str])
    graph, network = (
        in_memory(ROWS[str], directed=True),
        ns.load(database, directed=True, scan=scan),
    )
    network.fetch(nodes := network.handles(graph.ids))
    for name in "in-degree", "out-degree", "mutual":
        assert (
            network.values_of(name, nodes).tolist() == ns.Sample.census(graph).values(name).tolist()
        )


def test_the_databases_collation_does_not_order_the_ids(postgres):
    write_table(postgres, ROWS[str], sa.Text(collation="en-x-icu"))
    assert_same_graph(ns.load(postgres), in_memory(ROWS[str]))


def test_uuids_are_text(postgres):
    ids = [str(uuid.UUID(int=7**power)) for power in range(30, 34)]
    rows = [(ids[0], other, 1.0) for other in ids[1:]]
    write_table(postgres, rows, sa.Uuid(as_uuid=False))
    assert_same_graph(ns.load(postgres), in_memory(rows))
    with pytest.raises(ns.InputError, match="no-uuid"):
        ns.run(postgres, start="no-uuid")


CASES = [("Ann", "bob", 1), ("ann", "bob", 2), ("cy", "ANN", 3), ("Bob", "cy", 4), ("cy", "dee", 0)]
WIDE = [(2**40, 1, 1), (1, 2, 2), (2, 3, 3), (-(2**40), 3, 0)]
LONG = [(2**64 - 1, 1, 1), (1, 10, 2), (10, 2**63, 3), (2, 10, 0)]


@pytest.mark.parametrize(
    ("database", "types", "rows"),
    [
        ("sqlite", ("text COLLATE NOCASE", "text COLLATE NOCASE", "text"), CASES),
        ("sqlite", ("real", "integer", "text"), WIDE),
        ("postgres", ("citext", "citext", "text"), CASES),
        ("postgres", ("char(8)", "text", "numeric"), CASES),
        ("postgres", ("varchar(3)", "char(8)", "int"), CASES),
        ("postgres", ("bigint", "int", "text"), WIDE),
        ("postgres", ("numeric(20)", "numeric(20)", "real"), WIDE),
        ("postgres", ("numeric(20)", "numeric(22, 2)", "real"), LONG),
    ],
    indirect=["database"],
)
def test_columns_of_any_type_give_the_graph_of_the_same_csv(database, types, rows):
    if "citext" in types:
        execute(database, "CREATE EXTENSION citext")
    values = ", ".join(str(tuple(map(str, row))) for row in rows)
    execute(
        database,
        "CREATE TABLE edges (source {}, target {}, weight {})".format(*types),
        f"INSERT INTO edges VALUES {values}",
        *INDEXES,
    )
    graph = in_memory(rows)
    assert_same_graph(ns.load(database), graph)
    assert_uniform_nodes(ns.load(database, scan=False), graph)


def test_names_are_quoted(database):
    names = 'from"; DROP TABLE x; --', "Order :by %s", "select"
    write_table(database, ROWS[int], name='my "edges"', columns=names)
    options = dict(zip(("source", "target", "weight"), names, strict=True))
    assert_same_graph(ns.load(database, table='my "edges"', **options), in_memory(ROWS[int]))


def test_a_missing_index_is_noted_with_the_statement_that_makes_it(database):
    write_table(database, ROWS[int])
    advice = [note for note in ns.load(database).origin.notes if "no index" in note]
    assert len(advice) == 2
    with sa.create_engine(database, poolclass=sa.NullPool).begin() as connection:
        for note in advice:
            connection.exec_driver_sql(note[note.index("CREATE") : note.index(" would")])
    assert not any("no index" in note for note in ns.load(database).origin.notes)


@pytest.mark.parametrize(
    ("database", "index"),
    [
        ("sqlite", "(lower(target))"),
        ("sqlite", "(target COLLATE NOCASE)"),
        ("postgres", "(lower(target))"),
        ("postgres", '(target COLLATE "en-x-icu")'),
        ("postgres", "USING brin (target)"),
        ("postgres", "(target); UPDATE pg_index SET indisvalid = false WHERE {}"),
    ],
    indirect=["database"],
)
def test_an_index_that_cannot_find_an_id_does_not_count(database, index):
    write_table(database, ROWS[str])
    index = index.format("indexrelid = CAST('useless' AS regclass)")
    execute(database, INDEXES[0], *f"CREATE INDEX useless ON edges {index}".split(";"))
    network = ns.load(database)
    (advice,) = (note for note in network.origin.notes if "no index" in note)
    assert "'target'" in advice and not network._edges.indexed
    assert_same_graph(network, in_memory(ROWS[str]))
    execute(database, advice[advice.index("CREATE") : advice.index(" would")])
    assert ns.load(database)._edges.indexed


@pytest.mark.parametrize("early_rows", [10, 1000])
def test_a_guessed_weight_removes_no_edge(database, monkeypatch, early_rows):
    monkeypatch.setattr("netsample_plugins.sources.databases.columns.EARLY_ROWS", early_rows)
    rows, names = [(v, v + 1, float(v < 200)) for v in range(201)], ("source", "target", "value")
    write_table(database, rows, name="late", columns=names)
    write_table(database, [*rows[-2:], (1, 2, 5.0)], name="early", columns=names)
    assert ns.load(database, table="early").edge_count == 3
    with pytest.raises(ns.InputError, match=r"--weight value\..*--weight none"):
        (network := ns.load(database, table="late")).fetch(network.handles([201]))
    assert ns.load(database, table="late", weight="value").edge_count == 200
    assert ns.load(database, table="late", weight="none").edge_count == 201


def test_the_connection_cannot_write(database):
    write_table(database, ROWS[int])
    connected = ns.load(database)._edges.database.connected
    with pytest.raises(ns.InputError, match=r"read-?only"), connected() as connection:
        connection.exec_driver_sql("DELETE FROM edges")


def test_a_batch_is_one_query(database):
    write_table(database, [(v, (v + 1) % 500, 1.0) for v in range(500)] + [(0, 250, 1.0)])
    network, sent = ns.load(database, scan=False), []
    sa.event.listen(
        network._edges.database._engine, "before_execute", lambda *call: sent.append(call)
    )
    probe = ns.Probe(network)
    assert probe.degrees(network.handles(range(300))).sum() == 602
    assert len(sent) == 1 and network.node_count is None and not network.offers


@pytest.mark.parametrize("secret", ["tester:hunter2@", "tester:hun@ter2@", "?password=hunter2&"])
def test_passwords_reach_no_result_or_error(postgres, secret):
    write_table(postgres, ROWS[int])
    address = postgres.replace("?" if "?" in secret else "tester@", secret)
    good = cli("run", address, "--sampler", "node", "--out", "out")
    bad = cli("run", address.replace("/postgres?", "/absent?"))
    assert (good.exit_code, bad.exit_code) == (2 if "hun@" in secret else 0, 2)
    saved = "".join(path.read_text() for path in Path("out").glob("*"))
    assert "ter2" not in good.output + bad.output + saved


@pytest.mark.parametrize("secret", ["ann:hunter2@/db", "a:my hunter2@/db", "/db?password=hunter2"])
def test_an_address_in_the_wrong_place_does_not_show_its_password(secret):
    for command in ("info", f"oracle://{secret}"), ("convert", "planted", f"postgresql://{secret}"):
        outcome = cli(*command)
        assert outcome.exit_code == 2
        assert "hunter2" not in outcome.output and not list(Path().iterdir())


@pytest.mark.parametrize(
    ("script", "options", "message"),
    [
        ("CREATE TABLE a (x, y); CREATE TABLE b (x, y)", [], "--table: a, b"),
        ("CREATE TABLE e (x, y)", [], "is empty"),
        ("CREATE TABLE e AS SELECT 1 x, 'a' y", [], "int and str"),
        ("CREATE TABLE e AS SELECT 'a' x, 'b' y UNION SELECT 'c', ''", [], "'y' has rows with an"),
        ("CREATE TABLE e AS SELECT 1 x, 2 y UNION SELECT '', 3", [], "'x' has rows with an empty"),
        ("CREATE TABLE e AS SELECT 1.5 x, 2.0 y", [], "float values"),
        ("CREATE TABLE e AS SELECT 1 x, 2 y, 'high' weight", [], "--weight none"),
        ("CREATE TABLE e AS SELECT 1 x, 2 y, -1 weight", [], "--weight none"),
        ("CREATE TABLE e AS SELECT 1 x, 2 y", ["--start", "ann"], "'ann' is not in"),
        ("CREATE TABLE e AS SELECT 1 x, 2 y", ["--start", 10**30], "is not in"),
        ("CREATE TABLE e AS SELECT 1 x, 2 y", ["--source", "z"], "column 'z'"),
    ],
)
def test_bad_tables_are_refused_with_the_cause(script, options, message):
    sqlite3.connect("my edges?.db").executescript(script).connection.close()
    outcome = cli("run", "my edges?.db", "--sampler", "random-walk", *options)
    assert outcome.exit_code == 2 and message in outcome.stderr


def test_a_key_that_numbers_the_rows_is_no_end_of_an_edge():
    script = "CREATE TABLE e (id INTEGER PRIMARY KEY, x, y); INSERT INTO e VALUES (1, 7, 8)"
    sqlite3.connect("edges.db").executescript(script).connection.close()
    assert_same_graph(ns.load("edges.db"), ns.load([(7, 8)]))


def test_a_file_that_is_absent_or_no_database_is_named_and_left_as_it_was():
    Path("text.db").write_text("a,b\n" * 100)
    for name, message in {"absent.db": "absent.db", "text.db": "not a database"}.items():
        with pytest.raises(ns.InputError, match=message):
            ns.load(name)
    assert [path.name for path in Path().iterdir()] == ["text.db"]


def test_two_kinds_of_node_never_merge_silently(database):
    write_table(database, [(1, 1), (1, 2), (3, 2)], columns=("userId", "movieId"))
    with pytest.raises(ns.InputError, match=r"prefix.*--one-mode"):
        ns.load(database)
    with pytest.raises(ns.InputError, match="prefix"):
        ns.load(database, two_mode=True)
    assert ns.load(database, two_mode=False).node_count == 3
    execute(database, 'UPDATE edges SET "movieId" = "movieId" + 10')
    assert ns.load(database).node_count == 4
