"""What a table may know the nodes by: their ids, the ids of one side, or an attribute."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from shlex import quote
from typing import Any, NamedTuple

import polars as pl
from numpy.typing import NDArray

from netsample.data.arrays import IdArray
from netsample.data.values import as_texts
from netsample.errors import InputError, unknown
from netsample.io import sides
from netsample.io.joining.spellings import NEARLY_ALL, Spellings
from netsample.io.tables.headings import plain, stem
from netsample.io.tables.readings import Offer, ambiguous


class Key(NamedTuple):
    """A text for each node, which is null outside the ``side``."""

    spellings: Spellings
    attribute: str | None = None
    side: str | None = None
    prefix: str = ""
    """What the graph puts before this side's ids, to keep them from the other side's."""


@dataclass(frozen=True)
class Nodes:
    """The nodes to join a table to."""

    ids: IdArray
    attributes: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    are_all: bool = True
    """False for a crawl, which has only seen these."""

    @cached_property
    def by_id(self) -> Key:
        return Key(Spellings(as_texts(self.ids)))

    @cached_property
    def by_side(self) -> list[Key]:
        """Each side's ids as the user gave them, if the graph has two sides."""
        if sides.ATTRIBUTE not in self.attributes:
            return []
        side_of, ids = as_texts(self.attributes[sides.ATTRIBUTE]), self.by_id.spellings.texts
        if side_of.has_nulls() or len(names := side_of.unique().sort()) != 2:
            return []
        keys = []
        for name in names:
            inside = side_of == name
            prefix = _prefix(ids.filter(inside), ids.filter(~inside))
            own = ids.str.strip_prefix(prefix).set(~inside, None)
            keys.append(Key(Spellings(own), side=name, prefix=prefix))
        return keys

    def keys(self, side: str | None, attribute: str | None) -> list[Key]:
        """The keys that the user's options leave. There are several if the sides share ids."""
        if attribute is not None:
            if attribute not in self.attributes:
                raise unknown("node attribute", attribute, self.attributes)
            texts = as_texts(self.attributes[attribute])
            if side is not None:
                texts = texts.set(self._side(side).spellings.texts.is_null(), None)
            return [Key(Spellings(texts), attribute, side)]
        if side is not None:
            return [self._side(side)]
        shared = any(key.prefix for key in self.by_side)
        return [self.by_id, *self.by_side] if shared else [self.by_id]

    def other_names(self, headings: list[str]) -> Iterator[Key]:
        """The attributes that tell the nodes apart, as igraph's ``name`` and Gephi's ``label`` do.

        Numbers match by chance, so their name must suggest an id, or be one of the ``headings``.
        """
        for name, values in self.attributes.items():
            spellings = Spellings(as_texts(values))
            named = plain(name) in ("id", "name", "label", *map(plain, headings))
            if spellings.are_distinct and (named or not spellings.are_integers):
                yield Key(spellings, name)

    def _side(self, name: str) -> Key:
        if not self.by_side:
            raise InputError("--join-side needs a graph with two sides. Add --two-mode.")
        for key in self.by_side:
            if plain(str(key.side)) == plain(name):
                return key
        raise unknown("side", name, [str(key.side) for key in self.by_side])


def key_for(ids: Spellings, heading: str, keys: list[Key]) -> Key:
    """Of the keys from ``Nodes.keys``, the one that a column's ids refer to."""
    both, *halves = keys
    if not halves:
        return both
    prefixed = next(key for key in halves if key.prefix).spellings.texts.is_not_null().to_numpy()
    found = ids.nodes_among(both.spellings)
    if prefixed[found[found >= 0]].any():  # the table spells them as the graph does
        return both
    if named := [key for key in halves if stem(str(key.side)) == stem(heading)]:
        return named[0]
    (other_fit, other), (fit, best) = sorted(
        ((ids.overlap(key.spellings), key) for key in halves), key=lambda pair: pair[0]
    )
    if other_fit == 0 or other_fit < NEARLY_ALL <= fit or other_fit < fit == 1:
        return best
    raise ambiguous("its ids are on both sides of the graph", *map(side_reading, (best, other)))


def side_reading(key: Key) -> Offer:
    return Offer(f"the side {key.side}", f"--join-side {quote(str(key.side))}")


def _prefix(ids: pl.Series, others: pl.Series) -> str:
    """The prefix that ``sides.set_apart`` gave these ids, as they clashed with the others."""
    prefixes = ["b"]
    while ids.str.starts_with(prefixes[-1]).all():
        prefixes.append(prefixes[-1] + "b")
    possible = prefixes[:-1]
    clashing = [p for p in possible if ids.str.strip_prefix(p).is_in(others.implode()).any()]
    # In a part of the graph, the ids that clashed may be gone.
    return clashing[-1] if clashing else next(iter(possible), "")
