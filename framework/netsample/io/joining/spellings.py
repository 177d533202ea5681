"""Which cell of a table means which node."""

import re
from difflib import get_close_matches
from functools import cached_property

import numpy as np
import polars as pl

from netsample.data.arrays import IntArray
from netsample.data.meanings import matches, tidied

NEARLY_ALL = 0.9
CLOSE_ROWS, CLOSE_NODES = 20, 2000
"""How many of the unmatched are compared letter by letter, in search of a near miss."""


class Spellings:
    """Ids as text. A null stands for a row or a node that has none."""

    def __init__(self, texts: pl.Series) -> None:
        self.texts = texts
        self._found: dict[Spellings, IntArray] = {}

    @cached_property
    def distinct(self) -> pl.Series:
        return self.texts.drop_nulls().unique(maintain_order=True)

    @cached_property
    def plain(self) -> pl.Series:
        """The distinct ids without what programs change: case, spaces, and 7 to 7.0 or 007."""
        if _are_plain_integers(self.distinct):
            return self.distinct
        texts = tidied(self.distinct).str.to_lowercase()
        rows = texts.str.contains(r"\A[+0-9]").arg_true()
        return texts.scatter(rows, _as_integers(texts[rows]))

    @property
    def are_integers(self) -> bool:
        return _are_plain_integers(self.plain)

    @property
    def are_distinct(self) -> bool:
        """Whether nearly all differ from each other."""
        return len(self.distinct) > NEARLY_ALL * self.texts.count()

    def node_of_each(self, nodes: "Spellings") -> IntArray:
        """``nodes_among`` for every text, repeats and nulls included."""
        if len(found := self.nodes_among(nodes)) == len(self.texts):
            return found
        return np.append(found, -1)[places(self.texts, self.distinct)]

    def count_among(self, nodes: "Spellings") -> int:
        """How many of the distinct ids are nodes."""
        return int(np.count_nonzero(self.nodes_among(nodes) >= 0))

    def overlap(self, nodes: "Spellings") -> float:
        """How alike the sets of ids and of nodes are, from 0 to 1: their Jaccard index."""
        shared = self.count_among(nodes)
        return shared / max(len(self.distinct) + len(nodes.distinct) - shared, 1)

    def nodes_among(self, nodes: "Spellings") -> IntArray:
        """For each distinct id, the position of its node, or -1.

        Another spelling counts only where one node can be meant, and only one id can mean it.
        """
        if nodes in self._found:
            return self._found[nodes]
        found = self._found[nodes] = places(self.distinct, nodes.texts)
        unmatched = np.flatnonzero(found < 0)
        if len(unmatched) and len(found) - len(unmatched) < len(nodes.distinct):
            alike = places(_unless_repeated(self.plain)[unmatched], nodes.plain)
            found[unmatched[alike >= 0]] = places(nodes.distinct[alike[alike >= 0]], nodes.texts)
        return found


def places(wanted: pl.Series, known: pl.Series) -> IntArray:
    """Where each text stands among the ``known``, or -1 unless it is there exactly once."""
    index = _unless_repeated(known).to_frame("text").with_row_index("place")
    found = wanted.to_frame("text").join(index, "text", "left", maintain_order="left")
    return found["place"].cast(pl.Int64).fill_null(-1).to_numpy(writable=True)


def near_miss(ids: pl.Series, nodes: pl.Series) -> tuple[str, str] | None:
    """An unmatched id and an unmatched node that look alike, and have the same digits."""
    if ids.is_empty() or nodes.is_empty():
        return None
    found = places(_letters(ids), _letters(nodes))
    if len(rows := np.flatnonzero(found >= 0)):
        return ids[int(rows[0])], nodes[int(found[rows[0]])]
    by_digits: dict[str, dict[str, str]] = {}
    for node in nodes.head(CLOSE_NODES):
        by_digits.setdefault(re.sub(r"\D", "", node), {})[node.lower()] = node
    for text in ids.head(CLOSE_ROWS):
        candidates = by_digits.get(re.sub(r"\D", "", text), {})
        for close in get_close_matches(text.lower(), candidates, n=1, cutoff=0.75):
            return text, candidates[close]
    return None


def _unless_repeated(texts: pl.Series) -> pl.Series:
    return texts if texts.n_unique() == len(texts) else texts.set(texts.is_duplicated(), None)


def _are_plain_integers(texts: pl.Series) -> bool:
    return texts.cast(pl.Int64, strict=False).cast(pl.String).equals(texts)


def _as_integers(texts: pl.Series) -> pl.Series:
    """007, 7.0, 1,007 and R's 1e+05 as the integers that they spell. Other texts stay."""
    grouped = matches(texts, r"[1-9][0-9]{0,2}([, '][0-9]{3})+")
    texts = texts.str.replace_all("[, ']", "").zip_with(grouped, texts)
    short = texts.cast(pl.Float64, strict=False).cast(pl.Int64, strict=False).cast(pl.String)
    texts = short.zip_with(matches(texts, r"[1-9]e\+[01][0-9]") & short.is_not_null(), texts)
    return texts.str.replace(r"\A\+?0*([0-9]+?)([.,]0{1,2})?\z", "$1")


def _letters(texts: pl.Series) -> pl.Series:
    """Without case, accents, spaces or punctuation."""
    bare = texts.str.normalize("NFKD").str.to_lowercase().str.replace_all(r"[^\pL\pN]", "")
    return bare.replace("", None)
