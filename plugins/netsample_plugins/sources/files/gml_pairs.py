"""GML's syntax: keys with values, of which some are lists of more."""

from __future__ import annotations

import html
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

import netsample as ns
from netsample_plugins.sources.files.records import number_or_text

LF, CR, SPACE, QUOTE, HASH, OPEN, CLOSE = b'\n\r "#[]'
TOP, FINE = -1, -1
_ENTITY = re.compile(r"&#?\w+;")


@dataclass(frozen=True)
class Pairs:
    """Pair ``i`` is in the list that pair ``owners[i]`` opens, or else at the ``TOP``."""

    keys: ns.Fields
    values: ns.Fields
    """Without their quotes."""
    owners: ns.IntArray
    words: ns.IntArray
    """Each short key's bytes as one number, to compare at once."""

    @classmethod
    def of(cls, file: ns.File) -> Pairs:
        data = np.frombuffer(bytearray().join([*file.chunks(), b"\n"]), np.uint8)
        # Every key ends at a space, a bracket or a quote.
        stops = (data <= SPACE) | (data == OPEN) | (data == CLOSE) | (data == QUOTE)
        table = np.empty((7, np.count_nonzero(stops[1:] > stops[:-1]) + 1), np.int64)
        count, owner, line = _scan(data, table)
        key_starts, key_ends, starts, ends, lines, owners, words = table[:, :count]
        if line != FINE:
            raise ns.InputError(f"line {line} is not GML, or the file is cut short there.")
        if owner != TOP:
            raise ns.InputError(
                f"line {lines[owner]} opens a list that never ends. Is it cut short?"
            )
        keys = ns.Fields(data, key_starts, key_ends, lines)
        return cls(keys, ns.Fields(data, starts, ends, lines), owners, words)

    def are(self, key: str) -> ns.BoolArray:
        return np.asarray(self.words == int.from_bytes(key.encode()))

    def within(self, lists: ns.BoolArray) -> ns.BoolArray:
        return np.asarray(lists[self.owners] & (self.owners != TOP))

    def open_lists(self) -> ns.BoolArray:
        return np.asarray(self.values.starts == 0)

    def texts(self, which: Any) -> list[str]:
        texts = self.values.take(which).texts()
        return [_ENTITY.sub(_character, text) if "&" in text else text for text in texts]

    def typed(self, which: Any) -> list[Any]:
        quoted = (self.values.data[self.values.starts[which] - 1] == QUOTE).tolist()
        pairs = zip(self.texts(which), quoted, strict=True)
        return [text if is_text else number_or_text(text) for text, is_text in pairs]


def _character(entity: re.Match[str]) -> str:
    # html.unescape follows browsers, which drop or replace control characters.
    code = int(entity[0][2:-1]) if re.fullmatch(r"&#\d{1,5};", entity[0]) else 0
    return chr(code) if 0 < code < 0xD800 or code > 0xDFFF else html.unescape(entity[0])


@ns.kernel
def _scan(data: Any, table: ns.IntArray) -> tuple[int, int, int]:
    """Fill a column for each pair. Returns their count, the list left open and a faulty line."""
    i = count = 0
    owner, line, has_key = TOP, 1, False
    while i < len(data):
        byte, start = data[i], i
        i += 1
        if byte <= SPACE:
            line += byte == LF
        elif byte == HASH:
            while data[i] != LF and data[i] != CR:
                i += 1
        elif byte == CLOSE and not has_key and owner != TOP:
            owner = table[5, owner]
        elif byte == CLOSE or not (
            has_key or ord("a") <= byte | 32 <= ord("z") or byte == ord("_")
        ):
            return count, owner, line
        elif byte == OPEN:
            table[2, count] = table[3, count] = 0
            owner, count, has_key = count, count + 1, False
        elif byte == QUOTE:
            while i < len(data) and data[i] != QUOTE:
                line += data[i] == LF
                i += 1
            if i == len(data):
                return count, owner, table[4, count]
            table[2, count], table[3, count] = start + 1, i
            i, count, has_key = i + 1, count + 1, False
        else:
            word = np.int64(byte | 32)
            while data[i] > SPACE and data[i] != OPEN and data[i] != CLOSE and data[i] != QUOTE:
                word = word << 8 | data[i] | 32
                i += 1
            if has_key:
                table[2, count], table[3, count] = start, i
                count += 1
            else:
                table[0, count], table[1, count], table[4, count] = start, i, line
                table[5, count], table[6, count] = owner, word if i - start <= 8 else 0
            has_key = not has_key
    return count, owner, line if has_key else FINE
