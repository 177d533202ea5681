"""A short way for each folder to list its components without importing them."""

from __future__ import annotations

from collections.abc import Callable

import netsample as ns


def entries_in(package: str, kind: ns.Kind) -> Callable[..., ns.Entry]:
    """A maker of entries whose ``"module:Class"`` is relative to ``package``."""

    def entry(name: str, target: str, summary: str, *uses: str | ns.Preference) -> ns.Entry:
        """``uses`` are what a source opens, or when a sampler is the default."""
        opens = tuple(use for use in uses if isinstance(use, str))
        preferences = tuple(use for use in uses if isinstance(use, ns.Preference))
        return ns.Entry(kind, name, f"{package}.{target}", summary, opens, preferences)

    return entry
