"""Splits text into rows and fields, by one rule for every piece of it.

``read_csv`` has no notion of aligned columns, rows of any length, or a quote inside a field. So
the separators and line breaks outside quoted fields are marked, and it reads the fields as one
column.
"""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from netsample.data.arrays import BoolArray, Bytes, IntArray
from netsample.errors import InputError
from netsample.io.text.blocks import Block

MAX_ROW_BYTES = 32 << 20
LF, CR, ZERO, NINE = b"\n\r09"
COLONS = "::"
"""MovieLens's separator, and the only one of two characters. Such files quote nothing."""

_UNIT_SEPARATOR = "\x1f"
_OPENED = r'"[^"]*+(?:""[^"]*+)*+'
_DICTIONARY = r"\{'[^\r\n]*\}"
"""networkx writes an edge's attributes so, without quotes."""
_HEADING = b"0\n"
"""Stands before each piece, so that polars takes none for compressed data."""
_NO_QUOTES = "For quotes that are part of the text, add --no-quotes."


def split(
    chunks: Iterable[bytes], separator: str, *, quotes: bool | None = None, is_complete: bool = True
) -> Iterator[Block]:
    """Split UTF-8 text into rows. A space as ``separator`` means any run of spaces and tabs.

    Fields are trimmed, and may be quoted as in CSV unless ``quotes`` is false. Between spaces, a
    lone ``#`` or ``%`` begins a comment, which is the row's only field or is dropped. Unless the
    text ``is_complete``, an unfinished last row is left out.
    """
    if has_colons := separator == COLONS:
        separator, quotes = _UNIT_SEPARATOR, False
    splitter, rest = _Splitter(separator, quotes), b""
    for chunk in _ending_in_a_break(chunks) if is_complete else chunks:
        text = b"".join([_HEADING, rest, chunk])
        if has_colons:
            text = text.replace(COLONS.encode(), separator.encode())
        # A carriage return at the very end may be half of a line break.
        size = used = max(text.rfind(b"\n"), text.rfind(b"\r", 0, -1)) + 1
        if size > len(_HEADING):
            block, used = splitter.rows(text[:size])
            yield block
        rest = text[used:]
        cause = f", or opens a quote that is never closed. {_NO_QUOTES}" if used < size else "."
        _check_length(rest, splitter.line, cause)
    if rest and is_complete:
        raise InputError(f"line {splitter.line} opens a quote that is never closed. {_NO_QUOTES}")


class _Splitter:
    """Splits the pieces of one text, in their order."""

    def __init__(self, separator: str, quotes: bool | None) -> None:
        self.line, self._spaced, self._quotes = 1, separator == " ", quotes is not False
        self._doubts_quotes = quotes is None and separator == "\t"
        self._separators = " \t\r" if self._spaced else separator
        self._padding = " " if separator == "\t" else " \t"
        pad, end = f"[{self._padding}]*+", re.escape(self._separators) + r"\r\n"
        closed = f"(?=[{end}])" if self._spaced else f"(?={pad}[{end}])"
        fields = [_DICTIONARY + closed]
        if self._quotes:  # the look ahead passes over the many that enclose no separator
            fields.append(rf'(?!"[^"{end}]*+"[^"]){_OPENED}(?:"{closed}|\Z)')
        if self._spaced:
            fields.append(r"[#%] [^\r\n]*")
        before = f"[{end}]" if self._spaced else f"[{end}]{pad}"
        self._enclosing = re.compile(f"{before}({'|'.join(fields)})".encode())

    def rows(self, text: bytes) -> tuple[Block, int]:
        """The rows after ``_HEADING`` and before any quote that is still open, and their end."""
        data = np.frombuffer(text, np.uint8)
        is_break = data == LF
        if b"\r" in text:
            is_break |= (data == CR) & (np.append(data[1:], np.uint8(0)) != LF)
        ends = np.flatnonzero(is_end := self._field_ends(text, is_break))
        bounds = np.flatnonzero(is_break.take(ends))
        lines = np.arange(self.line, self.line + len(bounds))
        if np.count_nonzero(is_break) > len(bounds):  # some field holds a line break
            lines = self.line + np.searchsorted(np.flatnonzero(is_break), ends[bounds])
        self.line, size = int(lines[-1]), int(ends[bounds[-1]]) + 1

        marked = data * ~is_end  # with 0 for each end, as no text holds that byte
        cells, initials = self._cells(marked[: ends[-1] + 1], ends)
        if self._spaced and cells.has_nulls():
            filled = cells.is_not_null().to_numpy()
            cells, initials = cells.drop_nulls(), initials[filled]
            bounds = np.append(0, filled.cumsum())[bounds]
        marks = np.append(initials, np.uint8(0)).take(bounds[:-1])
        if cells.has_nulls():
            cells = cells.cast(pl.String).fill_null("")
        if self._spaced and (b"#" in text or b"%" in text):
            remarks = cells.cast(pl.String).str.contains("^[#%] ").arg_true()
            cells = cells.cast(pl.String).scatter(np.setdiff1d(remarks, bounds), "")
        if self._quotes and cells.dtype == pl.String and b'"' in text:
            inside = cells.str.slice(1).str.head(-1).str.replace_all('""', '"', literal=True)
            cells = inside.zip_with(cells.str.contains(r'^"(?:[^"]|"")*"\z'), cells)
        block = Block(cells, bounds[:-1], _widths(cells, bounds), lines[:-1], marks)
        return block, size

    def _field_ends(self, text: bytes, is_break: BoolArray) -> BoolArray:
        """Which bytes are separators or line breaks, outside any field that encloses them."""
        is_end = is_break.copy()
        for mark in filter(text.__contains__, self._separators.encode()):
            is_end |= np.frombuffer(text, np.uint8) == mark
        if not any(mark in text for mark in b'"{#%'):
            return is_end
        for match in self._enclosing.finditer(text):
            start, stop = match.span(1)
            is_end[start:stop] = False
            # Many programs write tabs and quote nothing, so two stray quotes can seem a pair.
            is_doubted = self._doubts_quotes and stop < len(text) and b"\t" in match[1]
            if is_doubted and is_break[start:stop].any():
                raise InputError(
                    f"line {self.line + is_break[:start].sum() - 1} opens a quote that takes in "
                    f"the next line. {_NO_QUOTES} For tabs and line breaks in a cell, add --quotes."
                )
        return is_end

    def _cells(self, data: Bytes, ends: IntArray) -> tuple[pl.Series, Bytes]:
        """The trimmed fields that lie between the ``ends``, and the first byte of each."""
        column, initials = data.tobytes(), data[1:].take(ends[:-1])
        # Integers make every later step faster, but must have no zero in front and fit 64 bits.
        are_integers = (
            data.max() <= NINE
            and ((data >= ZERO) | (data == 0) | (data == CR)).all()
            and (data[2:].take(ends[:-1][initials == ZERO]) < ZERO).all()
            and np.diff(ends).max(initial=0) < 20
        )
        schema = {"0": pl.Int64 if are_integers else pl.String}
        frame = pl.read_csv(column, separator="\0", eol_char="\0", quote_char=None, schema=schema)
        cells = frame.to_series().rechunk()
        if any(mark in column for mark in self._padding.encode()):
            unpadded = cells.str.strip_chars_start(self._padding)
            indents = (cells.str.len_bytes() - unpadded.str.len_bytes()).fill_null(0)
            initials = data[1:].take(ends[:-1] + indents.to_numpy())
            cells = unpadded.str.strip_chars_end(self._padding)
        return cells, initials


def _widths(cells: pl.Series, bounds: IntArray) -> IntArray:
    """Each row's number of fields, without the empty ones at its end."""
    if cells.dtype == pl.Int64 or (filled := (cells != "").to_numpy()).all():
        return np.diff(bounds)
    last_filled = np.maximum.accumulate(np.append(0, filled * np.arange(1, len(cells) + 1)))
    return (last_filled[bounds[1:]] - bounds[:-1]).clip(0)


def pieces(chunks: Iterable[bytes]) -> Iterator[tuple[bytes, int]]:
    """Runs of whole lines, each with the number of its first."""
    rest, line = b"", 1
    for chunk in _ending_in_a_break(chunks):
        if b"\n" not in chunk:  # so that lines which end in CR alone are counted too
            chunk = chunk.replace(b"\r", b"\n")
        if size := max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + 1:
            yield rest + memoryview(chunk)[:size], line
            rest, line = b"", line + int(np.count_nonzero(np.frombuffer(chunk, np.uint8) == LF))
        _check_length(rest := rest + chunk[size:], line)


def _check_length(row: bytes, line: int, cause: str = ".") -> None:
    if len(row) > MAX_ROW_BYTES:
        raise InputError(f"line {line} is over the limit of {MAX_ROW_BYTES >> 20} MiB{cause}")


def _ending_in_a_break(chunks: Iterable[bytes]) -> Iterator[bytes]:
    last = b"\n"
    for chunk in chunks:
        yield chunk
        last = chunk[-1:] or last
    yield b"" if last == b"\n" else b"\n"
