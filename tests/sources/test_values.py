"""A value is never changed: what a column's type is, and what its text means."""

import numpy as np
import polars as pl
import pytest

import netsample as ns
from netsample.io.tables.cells import as_written


@pytest.mark.parametrize(
    ("texts", "kind"),
    [
        ("7 -2 1234567890123456789", pl.Int64),
        ("1.5 2.0 -0.25", pl.Float64),
        *[(f"1 {odd}", pl.String) for odd in ["02134", "+47", "-0", "1e3", "9" * 20, "NA"]],
        *[(f"1.5 {odd}", pl.String) for odd in ["1.10", "inf", "NaN", "0.00001", "1e-05", ".5"]],
    ],
)
def test_a_column_holds_numbers_only_if_each_cell_reads_back(texts, kind):
    column = as_written(pl.Series([*texts.split(), ""]))
    assert column.dtype == kind
    assert [str(value) for value in column] == [*texts.split(), "None"]


@pytest.mark.parametrize("mark", ["NA", r"\N", ".", ".a", "NULL", "None", "-", "?", "#N/A", " "])
def test_a_mark_among_numbers_is_a_gap(mark):
    np.testing.assert_equal(ns.typed("x", ["1.50", mark, "2"]), [1.5, np.nan, 2])


@pytest.mark.parametrize(
    ("texts", "kept"),
    [
        (r"yes no NA \N .a None -", "yes no None -"),
        ("DE ZA NA Kosovo NULL", "DE ZA NA Kosovo"),
        (".py .rs .c NA", ".py .rs .c"),
        ("02134 2134 NA", "02134 2134"),
        ("1234567890123456789 1234567890123456788", "1234567890123456789 1234567890123456788"),
        ("1.10 1.1", "1.10 1.1"),
    ],
)
def test_words_and_codes_stay_text(texts, kept):
    assert list(filter(None, ns.typed("x", texts.split()))) == kept.split()


@pytest.mark.parametrize("texts", ["1,200 31", "1.200 31 1.234"])
def test_a_mark_that_may_group_thousands_is_refused(texts):
    with pytest.raises(ns.InputError, match="thousands or decimals"):
        ns.typed("x", texts.split())


@pytest.mark.parametrize("texts", ["1.200 31.000 0", "1.234 31", "1.200 31 0.5", "1200 31"])
def test_a_point_that_can_only_be_decimal_is(texts):
    assert ns.typed("x", texts.split()).tolist() == list(map(float, texts.split()))
