"""The errors that reach users."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

_PASSWORD = re.compile(r"(?<=://)([^:/]*):.*(?=@)|(?<=[?&])\w*password=[^&]*&?", re.IGNORECASE)


class NetsampleError(Exception):
    """An error whose message is all that a user needs to see."""


class InputError(NetsampleError, ValueError):
    """Bad input. The message names the cause and the remedy."""


class ExhaustedError(InputError):
    """A source may be asked no more, so a sampler's budget ends early."""


class PluginError(NetsampleError):
    """A component failed or broke its contract. The message names it."""


def unknown(what: str, name: str, known: Iterable[str], where: str = "") -> InputError:
    """The error for a name that is not among ``known``, with the nearest match."""
    choices = sorted(known)
    if nearest := get_close_matches(name.lower(), choices, n=1):
        remedy = f"Did you mean {nearest[0]!r}?"
    else:
        remedy = f"Choose from: {', '.join(choices)}." if choices else "It takes none."
    return InputError(f"Unknown {what} {name!r}{where}. {remedy}")


def without_password(typed: str) -> str:
    """What a message or a result may show of a word that could be a URL."""
    return _PASSWORD.sub(r"\1", typed).rstrip("?&")
