"""What a column of text stands for: gaps, quantities or codes. The text itself is kept as it is."""

import re
from collections.abc import Callable

import polars as pl

from netsample.data.attributes import BETWEEN_VALUES
from netsample.errors import InputError
from netsample.runtime.journal import note

NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?")
FAILED_FORMULA = re.compile(r"#N/A|#[A-Z/0]+[!?]")
"""What a spreadsheet shows in place of a value, such as #DIV/0!."""
GAP_AMONG_WORDS = re.compile(
    rf"|NA|N/A|n/a|<NA>|NaN|nan|NaT|NULL|null|\\N|\.[a-z]?|{FAILED_FORMULA.pattern}"
)
"""Missing values as programs write them. In a column of words, "none" or "-" may be a value."""
GAP = re.compile(rf"{GAP_AMONG_WORDS.pattern}|none|-+|\?", re.IGNORECASE)
MOST_SLIPS = 0.05
"""If one cell of a column, or up to this share, is no number, that is taken for a typing error."""

_LOOKALIKES = {"NA": "[A-Z]{2}", r"\.[a-z]?": r"\.\w+"}
"""Marks that are values among others of their shape: NA beside DE and ZA, or .c beside .py."""
_CODE = r"[-+]?0[0-9]+|\+[0-9]{7,}|-?[0-9]{16,}"
"""Digits that name something: a postcode, a telephone number, or an id too long for a float."""
_THOUSANDS = {".": r",\s'", ",": r".\s'"}
"""What may group the digits, for each decimal mark."""


def matches(texts: pl.Series, pattern: str) -> pl.Series:
    """Which texts are the pattern, whole."""
    return texts.str.contains(rf"\A(?:{pattern})\z")


def tidied(texts: pl.Series) -> pl.Series:
    """Texts that look alike, spelt alike: with composed accents, and no spaces around them."""
    spaced = texts.str.replace_all("[\u00a0\u202f]", " ").str.strip_chars(" \t\r\n\u200b\ufeff")
    return spaced.str.normalize("NFC")


def without_gaps(texts: pl.Series) -> pl.Series:
    """The texts, with null for each mark of a missing value.

    >>> without_gaps(pl.Series(["7", "NA", "-"])).to_list()
    ['7', None, None]
    >>> without_gaps(pl.Series(["DE", "NA", ""])).to_list()
    ['DE', 'NA', None]
    """
    bare = texts.str.strip_chars()
    gaps = matches(bare, f"(?i){GAP.pattern}")
    if not gaps.any():
        return texts
    if not are_numerals(others := bare.filter(~gaps)):
        gaps, distinct = matches(bare, GAP_AMONG_WORDS.pattern), others.unique()
        for mark, shape in _LOOKALIKES.items():
            if 2 * matches(distinct, shape).sum() > len(distinct):
                gaps &= ~matches(bare, mark)
    return texts.set(gaps.fill_null(False), None)


def are_numerals(texts: pl.Series) -> bool:
    """Whether there are texts, and each is a number in some style."""
    return texts.count() > 0 and bool(numerals(texts).all())


def numerals(texts: pl.Series) -> pl.Series:
    """Which texts are numbers, with a decimal point or a decimal comma."""
    return matches(texts, "|".join(map(_numeral, _THOUSANDS)))


def are_codes(texts: pl.Series) -> bool:
    """Whether some of these digits would be changed by taking them for a quantity."""
    return bool(matches(texts, _CODE).any())


def quantities(texts: pl.Series) -> pl.Series | None:
    """The texts as ``float`` takes them, or ``None`` unless all are quantities in one style.

    There are none in a column such as 1,234 and 567, whose comma may be of either kind.

    >>> quantities(pl.Series(["1.070,50", "2"])).to_list()
    ['1070.50', '2']
    """
    marks = [mark for mark in _THOUSANDS if matches(texts, _numeral(mark)).all()]
    if not marks or not texts.count() or are_codes(texts):
        return None
    if len(marks) > 1 and len(_with_doubtful_mark(texts)):
        return None
    ungrouped = texts.str.replace_all(f"[{_THOUSANDS[marks[0]]}]", "")
    return ungrouped.str.replace(",", ".", literal=True)


def check_numbers(name: str, texts: pl.Series, place: Callable[[int], str]) -> None:
    """Refuse a column that is meant to hold quantities, and cannot be read so.

    The ``texts`` are tidy and without gaps. ``place`` names a row for the message.
    """
    if are_codes(texts):
        return
    are_numbers = numerals(texts)
    if are_numbers.all() and len(doubtful := _with_doubtful_mark(texts)):
        raise InputError(
            f"The mark in {doubtful[0]!r}, in the column {name!r}, may be for thousands or "
            "decimals. Write every number with a decimal point, or with no mark."
        )
    words = (~are_numbers & ~matches(texts, f"(?i){GAP.pattern}")).arg_true()
    if 0 < len(words) < are_numbers.sum():
        row = words[0]
        cause = f"{place(row)} has {texts[row]!r} in the column {name!r}, among numbers."
        if len(words) <= max(1, MOST_SLIPS * texts.count()):
            raise InputError(f"{cause} Give a number there, or leave the cell blank.")
        note(f"{cause} So that column is read as categories.")


def _with_doubtful_mark(numerals: pl.Series) -> pl.Series:
    """The numerals whose mark may be for thousands or for decimals.

    Those are any with a comma, and one such as 1.200 in a column that also has plain integers. If
    that were a decimal, it would be written 1.2, or else 31 would be written 31.000.
    """
    doubtful = numerals.str.contains(",", literal=True)
    if matches(numerals, "-?[1-9][0-9]*").any():
        doubtful |= matches(numerals, r"-?[1-9][0-9]{0,2}\.[0-9]{2}0")
    return numerals.filter(doubtful)


def _numeral(mark: str) -> str:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{_THOUSANDS[mark]}][0-9]{{3}})+"
    digits = rf"(?:[0-9]+|{grouped})(?:[{mark}][0-9]*)?|[{mark}][0-9]+"
    return rf"[-+]?(?:{digits})(?:[eE][-+]?[0-9]+)?"


def several_values(texts: pl.Series) -> pl.Series | None:
    """Each text as a list of values, or ``None`` unless the column has several for some node.

    A semicolon or a comma may be part of one value, as in "Paris, Texas". It separates values only
    if one that comes first in some cell comes later in another.

    >>> several_values(pl.Series(["a; b", "b"])).to_list(), several_values(pl.Series(["a, b", "c"]))
    ([['a', 'b'], ['b']], None)
    """
    if in_brackets := bool(matches(texts, r"\[.*\]|\{.*\}").all()):
        texts = texts.str.replace_all(r"""\A.\s*['"]?|['"]?\s*.\z""", "")
        texts = texts.str.replace_all(r"""['"]?\s*,\s*['"]?""", BETWEEN_VALUES)
    if texts.count() and (in_brackets or texts.str.contains(r"\S\|\S").any()):
        return _split(texts, BETWEEN_VALUES)
    distinct = texts.drop_nulls().unique()
    for mark in BETWEEN_VALUES, ";", ",":
        if distinct.str.contains(mark, literal=True).any() and not are_numerals(distinct):
            lists = _split(distinct, mark)
            later = lists.list.slice(1).explode(empty_as_null=True).drop_nulls()
            are_fewer = mark != "," or lists.explode(empty_as_null=True).n_unique() < len(distinct)
            if are_fewer and lists.list.first().is_in(later.implode()).any():
                return _split(texts, mark)
    return None


def _split(texts: pl.Series, mark: str) -> pl.Series:
    values = pl.element().str.strip_chars()
    return texts.str.split(mark).list.eval(values.filter(values != ""))
