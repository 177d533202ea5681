"""GML as a tree: names with values, of which some are lists of more."""

import html
import re
from collections.abc import Iterator

import numpy as np
import polars as pl

from netsample.data.arrays import Bytes, IntArray, byte_at
from netsample.errors import InputError
from netsample.io.files import USE_A_TABLE, File
from netsample.io.formats.trees.attributes import Given
from netsample.io.text.fields import Fields
from netsample.runtime.compiler import kernel, kernel_helper

LF, CR, SPACE, QUOTE, HASH, OPEN, CLOSE = b'\n\r "#[]'
TOP = -1
"""The owner of the entries that are in no list."""
MAX_BYTES = 4 * 10**9
"""polars holds no longer text as one value."""
_WORD = re.compile(rb'[^\0- \["]+')
_ENTITY = re.compile(r"&#?\w{1,32};")


class Tree:
    """A document's entries, numbered in their order, without a Python object for each."""

    def __init__(self, file: File) -> None:
        text = _text(file)
        self._data, self._text = np.frombuffer(text, np.uint8), pl.lit(pl.Series([text]))
        # There is room for an entry in every two bytes. Only what gets filled takes memory.
        table = np.zeros((6, len(text) // 2 + 1), np.int64)
        count, unclosed, fault = _scan(self._data, tuple(table))
        hashes, names, self._starts, self._ends, self._owners, self.lines = table[:, :count]
        if fault:
            raise InputError(f"line {fault} is not GML, or the file is cut short there.")
        if unclosed != TOP:
            line = self.lines[unclosed]
            raise InputError(f"line {line} opens a list that never ends. Is it cut short?")
        alike = pl.DataFrame({"hash": hashes}).with_row_index().group_by("hash").agg("index")
        self._named = {
            _name_at(text, names[entries[0]]): entries.to_numpy() for entries in alike["index"]
        }

    def lists(self, name: str, owner: int) -> IntArray:
        """The lists within ``owner`` that have this name, in any case."""
        parts = [entries for each, entries in self._named.items() if each.lower() == name]
        entries = np.sort(np.concatenate([np.empty(0, np.int64), *parts]))
        are_lists = self._data[self._starts[entries]] == OPEN
        return np.asarray(entries[are_lists & (self._owners[entries] == owner)])

    def given(self, lists: IntArray) -> Iterator[Given]:
        """The plain values in these lists, each of which is a row. Names come in their order."""
        rows = np.full(len(self.lines) + 1, -1, np.int32)  # the last is for ``TOP``
        rows[lists] = np.arange(len(lists))
        held = {name: each[rows[self._owners[each]] >= 0] for name, each in self._named.items()}
        for name in sorted(held, key=lambda name: held[name][:1].tolist()):
            entries = held[name]
            marks = self._data[self._starts[entries]]
            quoted, bare = entries[marks == QUOTE], entries[(marks != QUOTE) & (marks != OPEN)]
            if len(quoted):
                yield Given(name, "string", rows[self._owners[quoted]], self._unquoted(quoted))
            if len(bare):
                yield Given(name, "double", rows[self._owners[bare]], self._values(bare))

    def _values(self, entries: IntArray, margin: int = 0) -> Fields:
        starts, ends = self._starts[entries] + margin, self._ends[entries] - margin
        pieces = self._text.bin.slice(pl.Series(starts), pl.Series(ends - starts))
        return Fields(pl.select(pieces.cast(pl.String)).to_series(), self.lines[entries])

    def _unquoted(self, entries: IntArray) -> Fields:
        texts, lines = self._values(entries, margin=1)
        escaped = texts.str.contains("&", literal=True).arg_true()
        decoded = [_ENTITY.sub(_character, text) for text in texts[escaped]]
        return Fields(texts.scatter(escaped, decoded), lines)


def _text(file: File) -> bytes:
    """The text, and then a NUL to stop every scan."""
    chunks, size = [], 0
    for chunk in file.chunks():
        chunks.append(chunk)
        if (size := size + len(chunk)) > MAX_BYTES:
            raise InputError(f"this format's limit is {MAX_BYTES:,} bytes. {USE_A_TABLE}")
    return b"".join([*chunks, b"\0"])


def _name_at(text: bytes, start: int) -> str:
    name = _WORD.match(text, start)
    return name[0].decode() if name else ""


def _character(entity: re.Match[str]) -> str:
    # html.unescape follows browsers, which drop or replace control characters.
    code = int(entity[0][2:-1]) if re.fullmatch(r"&#\d{1,5};", entity[0]) else 0
    return chr(code) if 0 < code < 0xD800 or code > 0xDFFF else html.unescape(entity[0])


@kernel(borrow=True)
def _scan(data: Bytes, table: tuple[IntArray, ...]) -> tuple[int, int, int]:
    """Returns the number of entries, any list that is left open, and any faulty line.

    Each entry fills a column of ``table``: its name's hash and start, its value's start and end,
    the list that owns it, and its line.
    """
    hashes, names, starts, ends, owners, lines = table
    i, count, owner, line, has_name = 0, 0, TOP, 1, False
    while i < len(data) - 1:
        byte, start, i = byte_at(data, i), i, i + 1
        if byte <= SPACE:
            line += byte == LF
        elif byte == HASH:
            while data[i] and data[i] != LF and data[i] != CR:
                i += 1
        elif byte == CLOSE and not has_name and owner != TOP:
            owner = owners[owner]
        elif byte == CLOSE or not (has_name or _begins_a_name(byte)):
            return count, owner, line
        elif not has_name:
            i, hashes[count] = _word(data, start)
            names[count], owners[count], lines[count], has_name = start, owner, line, True
        else:
            if byte == OPEN:
                owner = count
            elif byte == QUOTE:
                while byte_at(data, i) != QUOTE:
                    if i == len(data) - 1:
                        return count, owner, lines[count]
                    i, line = i + 1, line + (byte_at(data, i) == LF)
                i += 1
            else:
                i = _word(data, start)[0]
            starts[count], ends[count] = start, i
            count, has_name = count + 1, False
    return count, owner, line if has_name else 0


@kernel_helper
def _begins_a_name(byte: int) -> bool:
    return ord("a") <= byte | 32 <= ord("z") or byte == ord("_")


@kernel_helper
def _word(data: Bytes, i: int) -> tuple[int, int]:
    """The end of the word at ``i``, and its hash, which is unsigned so that it may overflow."""
    mixed = np.uint64(0)
    while _is_in_a_word(byte_at(data, i)):
        i, mixed = i + 1, (mixed + np.uint64(byte_at(data, i))) * np.uint64(0x9E3779B97F4A7C15)
    return i, int(np.int64(mixed))


@kernel_helper
def _is_in_a_word(byte: int) -> bool:
    return (byte > SPACE) & (byte != OPEN) & (byte != CLOSE) & (byte != QUOTE)
