"""The apostrophe that keeps a spreadsheet from running a text such as ``=1+1`` as a formula.

netsample 0.1 put one before every text that begins with a sign, even ``-1``. So in reading, an
apostrophe is taken off only if every text of its kind in the column has one.
"""

import polars as pl

_SIGNED = r"^[=+\-@\t\r]"
_HARMLESS = r"^([+\-][\w.]*([eE][+\-]\d+)?|\+[\d ()\-]+|@[\w.@\-]*)\z"
"""Numbers, words, telephone numbers and handles."""


def guarded(texts: pl.Series) -> pl.Series:
    """Distinct texts, with an apostrophe before any formula. ``unguarded`` restores them all."""
    signed, runs, bare = _kinds(texts)
    needed = runs if (signed & bare & ~runs).any() else runs | (signed & ~bare)
    return ("'" + texts).zip_with(needed, texts)


def unguarded(texts: pl.Series) -> pl.Series:
    """A column's texts without the apostrophes that guard them."""
    if not texts.str.starts_with("'").any():
        return texts
    signed, runs, bare = _kinds(texts)
    if (runs & bare).any():
        return texts
    return texts.str.slice(1).zip_with(runs if (signed & bare).any() else signed, texts)


def _kinds(texts: pl.Series) -> tuple[pl.Series, pl.Series, pl.Series]:
    """Three masks: begins with a sign, is a formula (both after any apostrophes), and has none."""
    inner = texts.str.strip_chars_start("'")
    signed = inner.str.contains(_SIGNED)
    return signed, signed & ~inner.str.contains(_HARMLESS), inner == texts
