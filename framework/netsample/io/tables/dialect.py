"""Works out from a table's first rows how it is separated, and where its data begins."""

import re
from dataclasses import dataclass
from itertools import takewhile
from statistics import mode
from typing import NamedTuple

from netsample.data.arrays import BoolArray
from netsample.errors import InputError
from netsample.io.tables import headings
from netsample.io.tables.cells import (
    FAILED_FORMULA,
    MANY_ROWS,
    NUMBER,
    are_distinct,
    column_of,
    is_counting,
)
from netsample.io.tables.head import HEAD_CELLS, HEAD_ROWS
from netsample.io.tables.header import has_numbers, is_header, is_standard
from netsample.io.tables.separators import (
    SAMPLE_BYTES,
    SEPARATORS,
    TITLE_LINES,
    likely_separator,
    separator_mark,
)
from netsample.io.text.blocks import Block
from netsample.io.text.splitting import split

_RULE = re.compile(r"(:?-{3,}+:?\+?)+")
_STRAY_QUOTE = re.compile(rb'(?:\A|[\t\n])"[^"\t\n]++" *+[^"\t\r\n]')
"""A field such as "Heroes" / "Helden", which no program that quotes its fields would write."""


class Row(NamedTuple):
    line: int
    cells: list[str]
    marked: bool
    """Whether it begins with ``#`` or ``%``, and so may be a comment."""
    quoted: bool


@dataclass(frozen=True)
class Dialect:
    separator: str
    quotes: bool | None
    names: list[str]
    """The columns' names, from a header or a comment. Empty if there are none."""
    header: bool
    titles: int
    """How many rows above the data are neither comments nor the header."""
    start: int
    """The first line that may hold data."""
    first_row: int
    """The line of the header or of the first row of data. Comments above it are not reported."""
    sample: list[list[str]]
    """The first rows of data."""
    last_comment: str = ""
    """The comment just above the rows, if they have no header."""

    def describe(self) -> str:
        names = {mark: name for name, mark in SEPARATORS.items()}
        separator = names.get(self.separator, repr(self.separator))
        without = "its columns named in a comment" if self.names else "no header"
        header = "a header" if self.header else without
        titles = f" below {self.titles} skipped title line(s)" if self.titles else ""
        return f"{separator}-separated with {header}{titles}"


def sniff(
    head: bytes, is_complete: bool, separator: str | None, header: bool | None, quotes: bool | None
) -> Dialect:
    """The dialect of a text that begins with ``head``. A ``None`` option is worked out."""
    separator = separator_mark(separator) if separator else likely_separator(head)
    if quotes is None and separator == "\t" and b'"' in head and _STRAY_QUOTE.search(head):
        quotes = False
    rows = _rows(head[:SAMPLE_BYTES], is_complete and len(head) <= SAMPLE_BYTES, separator, quotes)
    if len(head) > SAMPLE_BYTES and sum(not row.marked for row in rows) < HEAD_ROWS // 5:
        rows = _rows(head, is_complete, separator, quotes)
    data = [row for row in rows if not row.marked] or list(filter(_may_be_data, rows))
    if not data:
        raise InputError(
            "it is empty." if is_complete else "its first row is too long for a table."
        )
    if header is not False and _lacks_a_corner(data[0], [row.cells for row in data[1:]]):
        data[0].cells.insert(0, "")
    titles = _count_titles([row.cells for row in data], spaced=separator == " ")
    top, below = data[titles], [row.cells for row in data[titles + 1 :]]
    comments = [row for row in rows if row.line < top.line and row.marked]
    names = _commented_names(comments[-1], separator, [top.cells, *below]) if comments else []
    if header is None or (header and names and not _may_be_remark(comments[-1])):
        header = is_header(top.cells, below)
    if header:
        last = top.line
        if below and _RULE.fullmatch("".join(below[0])):  # as Markdown and databases draw one
            last, below = data[titles + 1].line, below[1:]
        sample = below or [row.cells for row in rows if row.line > top.line and _may_be_data(row)]
        return Dialect(separator, quotes, top.cells, True, titles, last + 1, top.line, sample)
    start = top.line if names or titles else 1
    sample = [top.cells, *below]
    comment = _text_of(comments[-1], separator) if comments else ""
    return Dialect(separator, quotes, names, False, titles, start, top.line, sample, comment)


def may_be_comments(block: Block) -> BoolArray:
    """Which rows begin with ``#`` or ``%``, other than with a failed formula such as #N/A."""
    if (marked := block.begins_with("#%")).any():
        firsts = block.take(marked).column(0).text
        marked[marked] = ~firsts.str.contains(f"^({FAILED_FORMULA.pattern})$").to_numpy()
    return marked


def has_number_ids(cells: list[str]) -> bool:
    return len(cells) > 1 and all(NUMBER.fullmatch(cell) for cell in cells[:2])


def _lacks_a_corner(first: Row, rows: list[list[str]]) -> bool:
    """Whether the header is one cell short, because R and pandas put none above row names."""
    top, labels = first.cells, column_of(rows, 0)
    fits = len(top) > 1 and top[0] and all(len(row) == len(top) + 1 for row in rows)
    if not (rows and fits and are_distinct(labels)):
        return False
    if first.quoted or any(map(NUMBER.fullmatch, top)):
        return first.quoted
    many = len(rows) >= MANY_ROWS and not is_counting(rows[:-1], 1)  # not a title above a path
    named = many or headings.ends(top) or headings.key_column(["", *top])
    is_binary = {cell for row in rows for cell in row[1:]} == {"0", "1"}
    return bool(named and is_counting(rows)) or is_binary


def _rows(head: bytes, is_complete: bool, separator: str, quotes: bool | None) -> list[Row]:
    text = head + b"\n" if is_complete else head
    block = next(split([text], separator, quotes=quotes, is_complete=False), None)
    if block is None:
        return []
    block = block.without(block.widths == 0)
    plain = ~block.begins_with("#%")
    early = (plain.cumsum() <= HEAD_ROWS) & ((block.widths * plain).cumsum() <= HEAD_CELLS)
    early |= plain.cumsum() <= 5  # however wide, these tell a matrix from edges
    block = block.take(early)
    marked, quoted = may_be_comments(block).tolist(), block.begins_with('"').tolist()
    return list(map(Row, block.lines.tolist(), block.texts(), marked, quoted))


def _may_be_data(row: Row) -> bool:
    return len(row.cells) > 1 and not _may_be_remark(row)


def _may_be_remark(row: Row) -> bool:
    return row.marked and row.cells[0][1:2] == " "


def _count_titles(table: list[list[str]], *, spaced: bool) -> int:
    """How many of the first rows are certainly neither data nor the header."""
    words = list(takewhile(lambda cells: not has_number_ids(cells), table[:TITLE_LINES]))
    body = table[len(words) :]
    numeric = len(body) > 1 and all(map(has_number_ids, body))
    width = mode(map(len, reversed(table)))

    def is_odd(cells: list[str]) -> bool:
        misfit = len(cells) < width or (spaced and len(cells) > width)
        return misfit and not NUMBER.fullmatch(cells[0])

    for count, cells in enumerate(words):
        named = is_standard(cells) or (numeric and cells is words[-1] and headings.ends(cells))
        is_sentence = spaced and is_odd(cells) and cells[:2] != ["source", "target"]
        if named and not is_sentence:
            return count
    count = len(list(takewhile(is_odd, words)))
    if count == 1 and table[0][0].startswith("sep="):  # a hint for Excel
        return 1
    return count if numeric or is_header(table[count], table[count + 1 :]) else 0


def _text_of(comment: Row, separator: str) -> str:
    return separator.join(comment.cells).lstrip("#% ")


def _commented_names(comment: Row, separator: str, below: list[list[str]]) -> list[str]:
    """The names in a comment such as ``# source target weight``, if it has one for each column."""
    text = _text_of(comment, separator)
    widths = range(max(map(len, below)), len(below[0]) - 1, -1)
    for mark in [separator, None] if separator == "\t" else [separator.strip() or None]:
        names = [name.strip() for name in text.split(mark)]
        if len(names) in widths or (mark and len(names) > widths[0]):
            is_set_out = mark and (len(names) > 3 or mark == "\t" or not _may_be_remark(comment))
            are_nodes = headings.is_node(names[0]) or headings.are_kinds(names[:2])
            known = headings.ends(names) or (mark and are_nodes)
            are_names = known or (is_set_out and has_numbers(below))
            if len(names) > 1 and are_names and not any(map(NUMBER.fullmatch, names)):
                return names
    return []
