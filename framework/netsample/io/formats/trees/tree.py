"""A GML document as flat arrays, without a Python object for each of its parts."""

from __future__ import annotations

from functools import reduce
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from netsample.data.arrays import BoolArray, Bytes, IntArray, NodeArray, unrolled
from netsample.io.text.fields import Fields
from netsample.runtime.compiler import kernel_helper

TOP = 0
"""The entry for the whole document. Its value is empty, so it also stands for a missing one."""


class Tree(NamedTuple):
    """A document's key-value entries, in order. A value is plain, or a list of further entries.

    ``owners`` gives the list that holds each entry.
    """

    data: Bytes
    """The text, which ends in a NUL to stop every scan."""
    keys: IntArray
    """A hash of each entry's name (see ``key_of``), with its bits inverted if the value is a
    list."""
    names: IntArray
    """Where each name starts."""
    starts: IntArray
    """Where each value starts, or 0 if there is none."""
    ends: IntArray
    owners: NodeArray
    lines: NodeArray
    escaped: BoolArray
    """Whether the value is yet to be decoded."""

    @classmethod
    def blank(cls, data: Bytes) -> Tree:
        """Room for an entry in every two bytes. Only the part that gets filled takes memory."""
        kinds = *[np.int64] * 4, np.int32, np.int32, bool
        columns: list[Any] = [np.zeros(len(data) // 2 + 2, kind) for kind in kinds]
        return cls(data, *columns)

    def first(self, count: int) -> Tree:
        columns: list[Any] = [column[:count] for column in self[1:]]
        return Tree(self.data, *columns)

    def lists(self, name: str) -> IntArray:
        return np.flatnonzero(self.keys == ~key_of(name))

    def values(self, entries: IntArray) -> Fields:
        return _spans(self.data, self.starts[entries], self.ends[entries], self.lines[entries])

    def texts(self, entries: IntArray) -> list[str]:
        return self.values(entries).texts()

    def replacing(self, entries: IntArray, texts: list[str]) -> Tree:
        """With these values in place of the entries' own."""
        if not texts:
            return self
        new = np.frombuffer("\0".join([*texts, ""]).encode(), np.uint8)
        ends = np.flatnonzero(new == 0) + len(self.data)
        self.starts[entries], self.ends[entries] = np.append(len(self.data), ends[:-1] + 1), ends
        return self._replace(data=np.concatenate([self.data, new]))


class Records:
    """Some of a tree's lists, as the rows of a table whose columns are the entries they hold."""

    def __init__(self, tree: Tree, entries: IntArray) -> None:
        self.tree, self.entries = tree, entries
        self._rows = np.zeros(len(tree.keys), np.int32)
        self._rows[entries] = np.arange(1, len(entries) + 1)

    def __len__(self) -> int:
        return len(self.entries)

    def rows_of(self, entries: NDArray[np.integer[Any]]) -> NodeArray:
        """The record that holds each entry, or -1."""
        return np.asarray(self._rows.take(self.tree.owners.take(entries)) - 1)

    def held(self, entries: IntArray) -> IntArray:
        return entries[self.rows_of(entries) >= 0]

    def spread(self, entries: IntArray) -> IntArray:
        """For each record, the last of these entries that it holds, or ``TOP``."""
        found = np.zeros(len(self) + 1, np.int64)
        found[self.rows_of(entries)] = entries
        return found[:-1]

    def column(self, name: str) -> IntArray:
        return self.spread(np.flatnonzero(self.tree.keys == key_of(name)))

    def fields(self, name: str) -> Fields:
        """A column's values, which are empty where a record has none."""
        return self.tree.values(self.column(name))._replace(lines=self.tree.lines[self.entries])

    def texts(self, name: str) -> list[str]:
        return self.tree.texts(self.column(name))


def _spans(data: Bytes, starts: IntArray, ends: IntArray, lines: NDArray[Any]) -> Fields:
    """The pieces of a text between ``starts`` and ``ends``."""
    piece, past = unrolled(sizes := ends - starts)
    joined = pl.lit(pl.Series([data[starts[piece] + past].tobytes()]))
    pieces = joined.bin.slice(pl.Series(np.cumsum(sizes) - sizes), pl.Series(sizes))
    return Fields(pl.select(pieces.cast(pl.String)).to_series(), lines)


def key_of(name: str) -> int:
    with np.errstate(over="ignore"):
        return reduce(extended, name.encode(), 0)


@kernel_helper
def extended(key: int, byte: int) -> int:
    """The key of a name that is one byte longer. Only unsigned numbers may overflow in a kernel."""
    mixed = np.uint64(key + byte) * np.uint64(0x9E3779B97F4A7C15)
    return int(np.int64(mixed & np.uint64(2**62 - 1)))


@kernel_helper
def begin(tree: Tree, entry: int, key: int, name: int, owner: int, line: int) -> None:
    tree.keys[entry], tree.names[entry] = key, name
    tree.owners[entry], tree.lines[entry] = owner, line
