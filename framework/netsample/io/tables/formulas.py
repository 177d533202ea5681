"""The apostrophe that keeps a spreadsheet from running a text such as ``=1+1`` as a formula."""

import polars as pl

_SIGNED = r"^[=+\-@\t\r]"
_HARMLESS = r"^([+\-][\w.]*([eE][+\-]\d+)?|\+[\d ()\-]+|@[\w.@\-]*)\z"
"""Numbers, words, telephone numbers and handles."""


def guarded(texts: pl.Series) -> pl.Series:
    """The texts, with an apostrophe before any formula. ``unguarded`` restores them all."""
    return ("'" + texts).zip_with(_are_formulas(texts), texts)


def unguarded(texts: pl.Series) -> pl.Series:
    """A column's texts without the apostrophes that guard them.

    If some formula has none, the column was not guarded, and its apostrophes are part of the texts.
    """
    if not (marked := texts.str.starts_with("'")).any():
        return texts
    formulas = _are_formulas(texts)
    return texts if (formulas & ~marked).any() else texts.str.slice(1).zip_with(formulas, texts)


def _are_formulas(texts: pl.Series) -> pl.Series:
    """Which texts a spreadsheet would run, were it not for any apostrophes before them."""
    inner = texts.str.strip_chars_start("'")
    return inner.str.contains(_SIGNED) & ~inner.str.contains(_HARMLESS)
