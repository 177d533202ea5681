"""The splitting and parsing of text, against Python's own parsers."""

import csv
import io
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netsample as ns
from netsample.data import collecting, merging
from netsample.io import files
from netsample.io.text.fields import Fields
from netsample.io.text.splitting import split

cells = st.text('ab é,;"\n\r\t', min_size=1, max_size=5)


@given(
    st.lists(st.lists(cells, min_size=1, max_size=4)), st.sampled_from(",;\t "), st.integers(1, 9)
)
@settings(max_examples=100)
def test_rows_come_back_however_the_text_is_cut(rows, separator, size):
    csv.writer(text := io.StringIO(), delimiter=separator, quoting=csv.QUOTE_ALL).writerows(rows)
    data = text.getvalue().encode()
    blocks = split([data[i : i + size] for i in range(0, len(data), size)], separator, quotes=True)
    assert [row for block in blocks for row in block.texts()] == rows


@given(
    st.lists(
        st.lists(st.sampled_from(["", "0", "07", "12", "a", " b", "c d", 'e"', "f,g"]), max_size=3)
    ),
    st.sampled_from(["\n", "\r\n"]),
)
@settings(max_examples=300)
def test_regular_and_ragged_rows_are_split_as_the_csv_module_does(rows, ending):
    csv.writer(text := io.StringIO(), lineterminator=ending).writerows(rows)
    found = [row for block in split([text.getvalue().encode()], ",") for row in block.texts()]
    assert ["|".join(row) for row in found] == [
        "|".join(map(str.strip, row)).rstrip("|") for row in rows
    ]


@given(st.lists(st.integers(-(2**65), 2**65).map(str) | st.text("-0123+ .", max_size=4)))
@settings(max_examples=100)
def test_only_lossless_integers_are_integers(texts):
    for text, value in zip(texts, Fields.of(texts).integers().tolist(), strict=True):
        digits = text.removeprefix("-")
        lossless = digits.isdigit() and str(int(text)) == text and abs(int(text)) < 2**63
        assert value == (int(text) if lossless else -(2**63))


@given(st.lists(st.floats(allow_nan=False).map(repr) | st.decimals(0, 10**9, places=6).map(str)))
def test_numbers_round_as_python_does(texts):
    assert Fields.of(texts).numbers().tolist() == list(map(float, texts))


@pytest.mark.parametrize("suffix", ["", ".nsg"])
@pytest.mark.parametrize("spelling", ["{}", "9000000000{}", "user {}"])
@pytest.mark.parametrize("mutual", [False, True])
def test_many_blocks_batches_and_buckets(tmp_path, monkeypatch, suffix, spelling, mutual):
    monkeypatch.setattr(files, "CHUNK_BYTES", 1000)
    monkeypatch.setattr(collecting, "BATCH_EDGES", 300)
    monkeypatch.setattr(merging, "BUCKET_EDGES", 20)
    rng = np.random.default_rng(0)
    ends = [[spelling.format(end) for end in pair] for pair in rng.zipf(1.3, (2000, 2)) % 997]
    weights, sums = rng.random(len(ends)).tolist(), Counter()
    for (source, target), weight in zip(ends, weights, strict=True):
        sums[source, target] += weight
    path = tmp_path / "edges.csv"
    path.write_text("".join(f"{u},{v},{w}\r\n" for (u, v), w in zip(ends, weights, strict=True)))
    if suffix:
        ns.convert(path, path := path.with_suffix(suffix), mutual=mutual)
    graph = ns.load(path, **({} if suffix else {"mutual": mutual})).whole()

    expected = {
        frozenset(pair): max(sums[pair], sums[pair[::-1]])
        for pair in list(sums)
        if pair[0] != pair[1] and (sums[pair[::-1]] or not mutual)
    }
    edges = graph.to_networkx().edges(data="weight")
    assert {frozenset([str(u), str(v)]): weight for u, v, weight in edges} == expected
    assert graph.ids.tolist() == sorted(graph.ids.tolist())
    assert set(map(str, graph.ids)) == {end for pair in ends for end in pair}


def test_an_id_with_stray_quotes_is_one_node_in_every_piece(read, monkeypatch):
    monkeypatch.setattr(files, "CHUNK_BYTES", 200)
    song, rows = '"Heroes" / "Helden"', [f"n{v}\tn{v + 1}" for v in range(100)]
    for place in 0, 50:  # in the first piece, or only in later ones
        lines = [*rows[:place], f"{song}\tn0", *rows[place:], f"n9\t{song}", 'n3\t5" disk']
        graph = read("\n".join(lines).encode())
        assert graph.degrees[graph.ids == song].tolist() == [2] and graph.node_count == 103


def test_stray_quotes_take_in_no_rows(read):
    text = 'Ann\tBob\t12\nBob\t"Open\t30\nCy\tDee\t11\nDee\tTwelve_12"\t15\nEli\tCy\t19\n'
    with pytest.raises(ns.InputError, match=r"line 2 opens a quote.*--no-quotes"):
        read(text)
    graph = read(text, quotes=False)
    assert (graph.node_count, graph.edge_count) == (7, 5)


@pytest.mark.parametrize("header", ["", "source,target\n"])
def test_a_first_row_may_be_longer_than_a_piece(read, header):
    graph = read(f"{header}{'x' * 5_000_000},b\nb,c\n".encode())
    assert sorted(map(len, graph.ids)) == [1, 1, 5_000_000]


FORKING = """
import multiprocessing, sys
import netsample as ns

def count(path):
    return ns.load(path).edge_count

count(sys.argv[1])
with multiprocessing.get_context("fork").Pool(1) as pool:
    try:
        print(pool.apply_async(count, sys.argv[1:]).get(30))
    except ns.InputError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
def test_a_forked_worker_is_told_to_spawn(tmp_path):
    (path := tmp_path / "edges.csv").write_text("a,b\nb,c\n")
    done = subprocess.run([sys.executable, "-c", FORKING, path], capture_output=True, text=True)
    assert "spawn" in done.stdout, done.stderr
