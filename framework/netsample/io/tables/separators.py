"""Which character separates a table's fields."""

import re

from netsample.errors import InputError
from netsample.io.tables import headings
from netsample.io.text.splitting import COLONS

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "space": " "}
"""In order of preference: a table that splits on semicolons may well have commas in its cells."""
SAMPLE_BYTES, SAMPLE_LINES, TITLE_LINES = 1 << 16, 200, 20

# A quoted field, or the dictionary that networkx writes after an edge.
_ENCLOSED = re.compile(r"""(?<![^\s,;|])"[^"]*+(""[^"]*+)*+"(?![^\s,;|])| \{'[^\r\n]*""")
_SPACED_TRIPLE = re.compile(r"\d+ +\d+\s+[\d.,]+|([^\s,;|]+ +){2}[\d.]+(,\d+)?")


def separator_mark(separator: str) -> str:
    """The character that the user means by a separator or its name."""
    mark = SEPARATORS.get(separator.lower(), separator.replace("\\t", "\t"))
    if mark != COLONS and (len(mark) != 1 or not mark.isascii() or mark in '"\r\n'):
        raise InputError(f"the separator must be one character, ::, or {', '.join(SEPARATORS)}.")
    return mark


def likely_separator(head: bytes) -> str:
    """The separator that shows a known header, or else the one that is on the most lines."""
    lines = _lines(head)
    if lines and all(re.match(rf"\d+{COLONS}", line) for line in lines[1:] or lines):
        return COLONS
    marks = [mark for mark in SEPARATORS.values() if mark != " "]
    for mark in marks:
        if any(headings.named_ends(line.split(mark, 50)) for line in lines[:TITLE_LINES]):
            return mark
    counts = {mark: sum(mark in line.strip() for line in lines) for mark in marks}
    best = max(marks, key=counts.__getitem__)
    if counts[best] < max(
        sum(best not in line.strip() and len(line.split()) > 1 for line in lines), 1
    ):
        return " "
    if all(_SPACED_TRIPLE.fullmatch(line[:200].strip()) for line in lines[len(lines) // 2 :]):
        return " "  # the mark is a decimal comma, or a tab before the weight
    if best == "\t" and len({len(line.split()) for line in lines}) == 1:
        aligned = any(re.match(r"\S+\t\t", line) for line in lines)
        if aligned or counts[best] < len(lines):
            return " "  # tabs align the columns, or are mixed with spaces
    return best


def _lines(head: bytes) -> list[str]:
    """The first lines that may be data, with no separator left inside quotes."""

    def joined(match: re.Match[str]) -> str:
        return match[0][0] + re.sub(r"[\s,;|]", "_", match[0][1:])

    head = re.sub(rb"\A(\s*[#%] [^\r\n]*)+", b"", head)
    text = head[: max(head.find(b"\n"), 0) + SAMPLE_BYTES].decode(errors="ignore")
    text = _ENCLOSED.sub(joined, text) if '"' in text or "{" in text else text
    lines = re.split(r"[\r\n]+", text, maxsplit=SAMPLE_LINES)
    filled = [line for line in lines[:SAMPLE_LINES] if line.strip(" \t,;|")]
    return [line for line in filled if line.lstrip()[:1] not in "#%"] or filled
