"""How a plugin announces its components."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

import pluggy

if TYPE_CHECKING:
    from netsample.interfaces.component import Component, Kind

GROUP = "netsample"
API_VERSION = 1
"""Rises when a plugin written for the last version could break. Plugins set ``NETSAMPLE_API``."""
KINDS: tuple[Kind, ...] = ("source", "sampler", "reconstructor", "clusterer", "metric", "estimator")

hookimpl = pluggy.HookimplMarker(GROUP)
"""Marks a package's ``netsample_components`` function, which lists its components."""
_hookspec = pluggy.HookspecMarker(GROUP)


Task = Literal["estimates", "edges", "structure", "out-links", "attributes", "rationed"]


class Preference(NamedTuple):
    """When a sampler is the default: for this access or more, and for this task.

    The tasks are ``estimates``; ``edges``, for estimates that need those; ``structure``, for
    communities and hubs; ``out-links``, where only those can be read; ``attributes``, where no list
    is read; and ``rationed``, where requests may run out at any moment.
    """

    access: str
    task: Task = "estimates"
    options: str = ""
    """The sampler's options in that case, as in ``"neighbors=true"``."""


@dataclass(frozen=True)
class Entry:
    """A component's name and where to find it, for a package's ``netsample_components`` hook.

    The class is imported only when it is used, so an installed plugin does not slow the start.
    """

    kind: Kind
    name: str
    target: str | type[Component]
    """``"module:Class"``, or the class itself."""
    summary: str = ""
    opens: tuple[str, ...] = ()
    """For a source: lower-case glob patterns of what it opens, such as ``*.gml`` or
    ``github:*``. A Python object is matched as ``<package>``. The longest match wins."""
    preferred_for: str | tuple[Preference, ...] | None = None
    """For a sampler: the access, such as ``"crawl"``, for which ``estimate`` should pick it. For
    other tasks, give a ``Preference`` each."""

    @classmethod
    def of(cls, component: type[Component]) -> Entry:
        """The entry for a class: ``ForestFire`` is named ``forest-fire``."""
        name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", component.__name__).lower()
        summary = inspect.cleandoc(component.__doc__ or "").partition("\n")[0]
        preferred_for = getattr(component, "preferred_for", None)
        return cls(component.kind, name, component, summary, preferred_for=preferred_for)

    @property
    def preferences(self) -> tuple[Preference, ...]:
        """``preferred_for``, spelt out."""
        given = self.preferred_for or ()
        return (Preference(given),) if isinstance(given, str) else given

    @cached_property
    def path(self) -> str:
        """Where the class is, as ``module:name``."""
        target = self.target
        return target if isinstance(target, str) else f"{target.__module__}:{target.__qualname__}"


@_hookspec
def netsample_components() -> Iterable[Entry | type[Component]]:
    """Return the components that this plugin provides."""
    return ()
