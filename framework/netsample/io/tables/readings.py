"""The refusal of a table that can be read in more than one way."""

from typing import NamedTuple

from netsample.errors import InputError


class Offer(NamedTuple):
    """One way to read a table, and the options that choose it."""

    meaning: str
    options: str


def ambiguous(doubt: str, *readings: Offer, rows: object = None) -> InputError:
    """The error that states a doubt, shows any ``rows``, and offers each reading."""
    offers = [f"For {meaning}, add {options}." for meaning, options in readings]
    if rows is None:
        return InputError(" ".join([f"{doubt}.", *offers]))
    return InputError("\n".join([f"{doubt}. It begins:\n\n{rows}\n", *offers]))


def shown(cell: str) -> str:
    """A cell, short and printable enough for a message."""
    short = cell if len(cell) <= 30 else cell[:29] + "…"
    return short if short.isprintable() else repr(short)
