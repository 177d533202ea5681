"""What a column of text stands for: gaps, quantities or codes. The text itself is kept as it is."""

import re

import polars as pl

NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?")
FAILED_FORMULA = re.compile(r"#N/A|#[A-Z/0]+[!?]")
"""What a spreadsheet shows in place of a value, such as #DIV/0!."""
GAP_AMONG_WORDS = re.compile(
    rf"|NA|N/A|n/a|<NA>|NaN|nan|NaT|NULL|null|\\N|\.[a-z]?|{FAILED_FORMULA.pattern}"
)
"""Missing values as programs write them. In a column of words, "none" or "-" may be a value."""
GAP = re.compile(rf"{GAP_AMONG_WORDS.pattern}|none|-+|\?", re.IGNORECASE)

_LOOKALIKES = {"NA": "[A-Z]{2}", r"\.[a-z]?": r"\.\w+"}
"""Marks that are values among others of their shape: NA beside DE and ZA, or .c beside .py."""
_CODE = r"[-+]?0[0-9]+|\+[0-9]{7,}|-?[0-9]{16,}"
"""Digits that name something: a postcode, a telephone number, or an id too long for a float."""
_THOUSANDS = {".": r",\s'", ",": r".\s'"}
"""What may group the digits, for each decimal mark."""


def matches(texts: pl.Series, pattern: str) -> pl.Series:
    """Which texts are the pattern, whole."""
    return texts.str.contains(rf"\A(?:{pattern})\z")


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
    if len(marks) > 1 and texts.str.contains(",", literal=True).any():
        return None
    ungrouped = texts.str.replace_all(f"[{_THOUSANDS[marks[0]]}]", "")
    return ungrouped.str.replace(",", ".", literal=True)


def _numeral(mark: str) -> str:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{_THOUSANDS[mark]}][0-9]{{3}})+"
    digits = rf"(?:[0-9]+|{grouped})(?:[{mark}][0-9]*)?|[{mark}][0-9]+"
    return rf"[-+]?(?:{digits})(?:[eE][-+]?[0-9]+)?"
