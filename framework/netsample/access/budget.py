"""The limits that a user sets on a sampler, from the forms in which they are typed."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction

from pydantic import BeforeValidator

from netsample.data.graph import FULL_ACCESS, Access
from netsample.errors import InputError, unknown
from netsample.runtime.journal import note

DEFAULT_SHARE = Fraction(3, 100)
DEFAULT_FLOOR = 1000


def parse_amount(amount: object, name: str) -> int | Fraction:
    """A count such as ``5000``, or the share that a percentage such as ``3%`` stands for."""
    text = str(amount).strip()
    if re.fullmatch(r"(\d{1,18}|\d{1,3}([,_]\d{3})+)(\.0)?", text):
        if count := int(re.sub(r"[,_]|\.0$", "", text)):
            return count
    elif percent := re.fullmatch(r"(\d+\.?\d*|\.\d+) ?%", text):
        share = Fraction(percent[1]) / 100
        if 0 < share <= 1:
            return share
    raise InputError(
        f"{text!r} is not a valid {name}. Give a whole number from 1 up, such as 5000, "
        "or a percentage above 0 and up to 100, such as 3%."
    )


def as_amount(name: str) -> BeforeValidator:
    """Marks a field as a count or a percentage, so that a bad one is refused before any work."""

    def checked(value: object) -> object:
        parsed = parse_amount(value, name)
        return parsed if isinstance(parsed, int) else value

    return BeforeValidator(checked)


def resolve_amount(amount: object, total: int | None, name: str, unit: str) -> int:
    """How many of ``total`` things an amount means. It is capped, with a note, at all of them."""
    parsed = parse_amount(amount, name)
    if isinstance(parsed, Fraction):
        if total is None:
            raise InputError(
                f"A {name} of {amount} needs the number of {unit}, which this source does not "
                "tell. Give a whole number, such as 2000."
            )
        return max(1, round(parsed * total))
    if total is not None and parsed > total:
        note(f"The {name} of {parsed:,} is capped at the graph's {total:,} {unit}.")
        return total
    return parsed


def default_budget(nodes: int | None) -> int:
    """3% of the nodes, but at least 1,000 or half of a small graph."""
    if nodes is None:
        return DEFAULT_FLOOR
    return max(round(DEFAULT_SHARE * nodes), min(math.ceil(nodes / 2), DEFAULT_FLOOR))


def access_words(text: str) -> set[str]:
    """The parts of an access such as ``nodes,edges``. A ``crawl`` has none."""
    return {word.strip() for word in text.split(",")} - {"crawl"}


def resolve_access(asked: Iterable[str] | None, offered: frozenset[Access]) -> frozenset[Access]:
    """What a sampler may use: all that the source offers, or the part that the user names."""
    if asked is None:
        return offered
    words = access_words(",".join(asked))
    for word in sorted(words):
        if word not in FULL_ACCESS:
            raise unknown("access", word, [*FULL_ACCESS, "crawl"])
        if word not in offered:
            choices = ", ".join(["crawl", *sorted(offered)])
            raise InputError(f"This source does not offer {word!r} access. It offers: {choices}.")
    return offered if "whole" in words else frozenset(word for word in offered if word in words)
