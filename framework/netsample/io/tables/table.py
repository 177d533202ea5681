"""Delimited tables, as people save them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from os import PathLike
from statistics import mode

import numpy as np

from netsample.data.arrays import BoolArray
from netsample.errors import InputError
from netsample.io.files import File, open_file, suffix_of
from netsample.io.tables import rdsat, workbook
from netsample.io.tables.dialect import has_number_ids, may_be_comments, sniff
from netsample.io.text.blocks import Block
from netsample.runtime.journal import note

_URL_ENCODED = re.compile("%[0-9A-F]{2}")


class TextTable:
    """A file read as a table. What is not given is worked out from its first rows."""

    def __init__(
        self,
        file: File,
        separator: str | None = None,
        header: bool | None = None,
        quotes: bool | None = None,
    ) -> None:
        if rdsat.begins(file.head):
            file, separator, header = rdsat.with_headings(file), ",", True
        self._file = file
        self.dialect = sniff(*file.first_lines(6), separator, header, quotes)
        self.names, self.sample = self.dialect.names, self.dialect.sample
        if not self.sample:
            raise InputError("it has a header and no rows. If that line is data, add --no-header.")
        widths = list(map(len, self.sample))
        self.width = len(self.names) or (max(widths) if self.is_padded else mode(widths))

    @cached_property
    def is_padded(self) -> bool:
        """Whether short rows are filled up with separators, as a spreadsheet saves them."""
        mark = self.dialect.separator.encode()
        text = self._file.head + b"\n" if self._file.is_short else self._file.head
        return mark != b" " and any(mark + end in text for end in (b"\n", b"\r"))

    @property
    def is_ragged(self) -> bool:
        """Whether rows without headings differ in length. A matrix's first may be one short."""
        top, *below = map(len, self.sample)
        uneven = len(set(below)) > 1 or (bool(below) and below[0] - top not in (0, 1))
        return uneven and not (self.names or self.is_padded)

    def blocks(self, *, keep_doubtful: bool = False) -> Iterator[Block]:
        """The rows of data, without blank ones and comments.

        A row such as ``#user,team`` may be either. It is refused, unless ``keep_doubtful``.
        """
        numeric, skipped = all(map(has_number_ids, self.sample)), 0
        for block in self._file.blocks(self.dialect.separator, quotes=self.dialect.quotes):
            block = block.without((block.lines < self.dialect.start) | (block.widths == 0))
            comments = may_be_comments(block)
            if comments.any():
                are_data = self._are_data(block, comments, numeric)
                if not (self.dialect.header or keep_doubtful):
                    self._check_marked(block.take(are_data))
                comments &= ~are_data
                skipped += int((comments & (block.lines > self.dialect.first_row)).sum())
            yield block.without(comments)
        if skipped:
            note(f"Skipped {skipped:,} comment line(s) among the rows.")

    def check_width(self, block: Block) -> None:
        """Refuse a row that is too long, or too short where no separator can mark a gap."""
        if odd := self.odd_row(block):
            raise InputError(f"{odd}. Quote any value that holds the separator.")

    def odd_row(self, block: Block, *, exact: bool = False) -> str | None:
        """What is wrong with the first row that does not fit the table's width."""
        exact |= self.dialect.separator == " " and not self.names
        if not (odd := block.widths != self.width if exact else block.widths > self.width).any():
            return None
        return f"line {block.lines[odd][0]} has {block.widths[odd][0]} fields, not {self.width}"

    def _check_marked(self, rows: Block) -> None:
        first = rows.column(0)
        for line, text in zip(first.lines, first.texts(), strict=True):
            if not _URL_ENCODED.match(text):
                raise InputError(
                    f"line {line} may be a comment, or an id that begins with {text[0]}. "
                    "Put a space after a comment's mark, or give the table a header."
                )

    def _are_data(self, block: Block, marked: BoolArray, numeric: bool) -> BoolArray:
        """Which of the rows that begin with # or % are data, with an id such as #tag."""
        remarks = (block.column(0).text.str.slice(1, 1) == " ").to_numpy()
        shaped: BoolArray = marked & (block.widths == self.width) & (not numeric)
        if self.dialect.header:
            return np.where(remarks, shaped, block.widths > 1)
        return np.asarray(shaped & ~remarks)


@contextmanager
def open_table(
    location: str | PathLike[str],
    *,
    encoding: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
) -> Iterator[TextTable]:
    """Open a table of text, or a workbook's sheet. Its name is added to errors in this block."""
    with open_file(location, encoding) as file:
        if suffix_of(location) in workbook.SUFFIXES:
            yield TextTable(workbook.sheet_as_text(file, sheet), "\t", header, quotes=True)
        else:
            yield TextTable(file, separator, header)
