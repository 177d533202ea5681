"""Numbers from text, against Python's own."""

import re

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import netsample as ns

EDGES = [0, 10**8 - 1, 10**8, 2**53, 2**53 + 1, 10**18, 2**63 - 1, 2**63, 2**64 + 5, 10**20]
texts = st.lists(st.text("0019-+.eE/: é", max_size=10), max_size=30)


def as_integer(text):
    plain = re.fullmatch(r"0|-?[1-9]\d*", text) and abs(int(text)) < 2**63
    return int(text) if plain else -(2**63)


def as_float(text):
    try:
        return float(text)
    except ValueError:
        return np.nan


@given(texts)
@settings(max_examples=200)
def test_any_text_is_read_as_python_reads_it(texts):
    texts += [f"{sign}{number}" for number in EDGES for sign in ("", "-", "0")]
    fields = ns.Fields.of(texts)
    assert fields.texts() == texts
    assert fields.integers().tolist() == list(map(as_integer, texts))
    np.testing.assert_array_equal(fields.numbers(), list(map(as_float, texts)))


def test_long_decimals_are_rounded_correctly():
    rng = np.random.default_rng(0)
    values = rng.lognormal(sigma=12, size=20_000).tolist()
    texts = [format(value, style) for value in values for style in ("", ".16e", ".17E", ".9f")]
    halfway = rng.integers(2**52, 2**53, 1000).tolist()
    texts += [f"{number}.{rest}" for number in halfway for rest in ("5", "49", "51")]
    assert ns.Fields.of(texts).numbers().tolist() == list(map(float, texts))
