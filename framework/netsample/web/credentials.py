"""Which address is asked, whether it is given a token, and how to keep that out of all else."""

import os
import re
from urllib.parse import quote

import httpx

from netsample.errors import InputError
from netsample.runtime.journal import note

LOOPBACK = "localhost", "127.0.0.1", "::1"
MARK = "{token}"


def checked_address(address: str) -> httpx.URL:
    """An API's address, which results record and which therefore must hold no secret."""
    try:
        url = httpx.URL(address.rstrip("/"))
    except httpx.InvalidURL:
        url = httpx.URL()
    extras = url.userinfo or url.query or url.fragment
    if url.scheme not in ("http", "https") or not url.host or extras:
        raise InputError(
            "The API's address must look like https://host or https://host/path, with no "
            "password or query. A token goes in the environment."
        )
    return url


def authorization(variable: str, issuer: str | None, api: httpx.URL) -> dict[str, str]:
    """The header for the token in ``variable``, if ``api`` is a place where it belongs.

    The address may come from someone else's recipe, so only the environment can vouch for it.
    """
    if not (token := os.environ.get(variable, "").strip()):
        return {}
    if not re.fullmatch(r"[!-~]+", token):
        raise InputError(f"{variable} holds a space or a character that no token has. Correct it.")
    host = os.environ.get(f"{variable}_HOST", issuer or "").lower()
    if api.host in LOOPBACK or (api.scheme == "https" and api.host == host):
        return {"Authorization": f"Bearer {token}"}
    note(f"{variable} is not sent. It needs https, and {variable}_HOST={api.host}.")
    return {}


def concealed(text: str, token: str) -> str:
    """The text with a mark in place of the token, which a server may have echoed in a URL."""
    spellings = (f"(?:{re.escape(char)}|(?i:%{ord(char):02x}))" for char in token)
    return re.sub("".join(spellings), MARK, text) if token else text


def revealed(path: str, token: str) -> str:
    """The path to send for a concealed one. The token may have been renewed in between."""
    return path.replace(MARK, quote(token, safe=""))
