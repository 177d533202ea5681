"""Ids that a spreadsheet or Unicode has changed, so that one node would become two."""

import re

import numpy as np
import polars as pl

from netsample.errors import InputError
from netsample.io.tables.cells import GAP
from netsample.io.text.fields import NOT_INTEGER, Fields
from netsample.runtime.journal import note

REMEDY = "Correct the file or, if that is a node's name, add --format table:as_typed=true."
SKIP = "For a graph without such rows, add --skip-incomplete."
_AS_FLOAT = re.compile(r"\d{1,9}(\.0+|(\.\d+)?[eE]\+0?\d)")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.\s']\d{3})+")
ROUNDED = r"^\d[.,]\d{1,5}E\+1\d$"


def check_strays(ids: pl.Series) -> None:
    """Refuse ids such as n/a, 7.0 or 1.2E+17 among integers, and note any other text among them."""
    numbers = Fields.of(ids).integers()
    integers, others = numbers[numbers != NOT_INTEGER], ids.filter(numbers == NOT_INTEGER)
    if len(rounded := others.filter(others.str.contains(ROUNDED))):
        raise InputError(f"the id {rounded.sort()[0]} looks rounded by a spreadsheet. {REMEDY}")
    if not len(integers) or not len(others):
        return
    texts = others.sort().to_list()
    if all(_AS_FLOAT.fullmatch(text) or _GROUPED.fullmatch(text) for text in texts):
        values = [float(t if _AS_FLOAT.fullmatch(t) else re.sub(r"\D", "", t)) for t in texts]
        if (alike := np.isin(values, integers)).any():
            value, text = values[alike.argmax()], texts[alike.argmax()]
            raise InputError(f"it has both {value:.0f} and {text} as ids. {REMEDY}")
    if 5 * len(texts) > len(integers):
        return
    if gaps := [text for text in texts if GAP.fullmatch(text)]:
        raise InputError(f"{gaps[0]!r} looks like a gap among its integer ids. {SKIP} {REMEDY}")
    examples = ", ".join(map(repr, texts[:3]))
    note(f"All ids are read as text, since {len(texts):,} are not integers: {examples}.")


def unicode_twins(ids: pl.Series) -> pl.Series:
    """The ids, with those that look the same and differ only in Unicode given one spelling."""
    odd = (ids.str.len_bytes() != ids.str.len_chars()).arg_true()
    spaced = ids[odd].str.replace_all("[\u00a0\u202f]", " ").str.strip_chars(" \u200b\ufeff")
    has_invisible = ids[odd].str.contains("[\u00a0\u202f\u200b\ufeff]")
    plain = spaced.zip_with(has_invisible, ids[odd]).str.normalize("NFC")
    if (apart := plain != ids[odd]).any() and (twins := apart & plain.is_in(ids.implode())).any():
        note(
            f"Merged {twins.sum():,} id(s) with others that differ only in how Unicode stores them."
        )
        return ids.clone().scatter(odd.filter(twins), plain.filter(twins))
    return ids
