"""The installed components."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import entry_points
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, TypeVar

import pluggy

from netsample.errors import InputError, PluginError, unknown
from netsample.registry import entry as hooks
from netsample.registry.entry import API_VERSION, GROUP, KINDS, Entry
from netsample.runtime.journal import logger

if TYPE_CHECKING:
    from netsample.interfaces.component import Component

BUILTIN = "netsample"
UNPACKAGED = "register()"

Registered = TypeVar("Registered", bound="type[Component]")


class Catalog:
    """Entries by kind and name. A faulty plugin becomes a line in ``problems``, and no more."""

    def __init__(self) -> None:
        self._entries: dict[tuple[str, str], Entry] = {}
        self.providers: dict[Entry, str] = {}
        self.versions: dict[str, str] = {}
        self.problems: list[str] = []

    def add_plugin(self, provider: str, load: Callable[[], object]) -> None:
        # A manager for each plugin, because pluggy lets one plugin's error end the whole call.
        manager = pluggy.PluginManager(GROUP)
        manager.add_hookspecs(hooks)
        try:
            plugin = load()
            if (wanted := getattr(plugin, "NETSAMPLE_API", API_VERSION)) != API_VERSION:
                self.problems.append(
                    f"The plugin {provider} is written for plugin API {wanted}, and this netsample "
                    f"has {API_VERSION}. Upgrade the older of the two."
                )
                return
            manager.register(plugin)
            manager.check_pending()
            answers = manager.hook.netsample_components()
            if not answers:
                raise TypeError("it has no netsample_components hook that returns components")
            for item in [item for answer in answers for item in answer]:
                self.add(item if isinstance(item, Entry) else Entry.of(item), provider)
        except (Exception, SystemExit) as error:
            self.problems.append(f"The plugin {provider} failed to load: {error!r}.")

    def add(self, entry: Entry, provider: str) -> None:
        if entry.kind not in KINDS:
            raise unknown("kind", entry.kind, KINDS)
        if earlier := self._entries.get((entry.kind, entry.name)):
            self.problems.append(
                f"The plugin {provider} also names a {entry.kind} {entry.name!r}. "
                f"The one from {self.providers[earlier]} is used."
            )
        else:
            self._entries[entry.kind, entry.name] = entry
            self.providers[entry] = provider

    def replace(self, entry: Entry, provider: str) -> None:
        """Add an entry, in place of one of that name from the same provider."""
        earlier = self._entries.get((entry.kind, entry.name))
        if earlier and self.providers[earlier] != provider:
            raise InputError(
                f"{self.providers[earlier]} has a {entry.kind} named {entry.name!r} already. "
                "Rename your class."
            )
        self._entries[entry.kind, entry.name] = entry
        self.providers[entry] = provider

    def entries(self, kind: str | None = None) -> list[Entry]:
        if kind is not None and kind not in KINDS:
            raise unknown("kind", kind, KINDS)
        chosen = [entry for entry in self._entries.values() if kind in (None, entry.kind)]
        return sorted(chosen, key=lambda entry: (KINDS.index(entry.kind), entry.name))

    def find(self, kind: str | None, name: str) -> Entry:
        """The entry of that name, and of that kind if one is given."""
        candidates = self.entries(kind)
        for entry in candidates:
            if entry.name == name:
                return entry
        for entry in self.entries():
            if entry.name == name:
                raise InputError(f"{name!r} is no {kind}: use it as the {entry.kind}.")
        raise unknown(kind or "component", name, {entry.name for entry in candidates})

    def names_that(self, kind: str, fit: Callable[[Any], bool]) -> str:
        """Those whose classes fit, for a message. Any that cannot be imported is left out."""
        names = []
        for entry in self.entries(kind):
            with suppress(PluginError):
                if fit(self.load(entry)):
                    names.append(entry.name)
        return ", ".join(names)

    def load(self, entry: Entry) -> type[Component]:
        """Import an entry's class."""
        try:
            loaded = resolve_name(entry.target) if isinstance(entry.target, str) else entry.target
            if getattr(loaded, "kind", None) != entry.kind:
                raise TypeError(f"{entry.path} is not a {entry.kind.title()}")
        except Exception as error:
            raise PluginError(
                f"The {entry.kind} {entry.name!r} from {self.providers[entry]} failed to load: "
                f"{error!r}."
            ) from error
        return loaded

    def entry_of(self, component: Component) -> Entry:
        """The entry that a component came from, or a made-up one if it is not registered."""
        own = Entry.of(type(component))
        return next((entry for entry in self._entries.values() if entry.path == own.path), own)


@cache
def catalog() -> Catalog:
    """The components of every installed plugin. Built-ins come first, so they keep their names."""
    found = Catalog()
    points = [(point.dist, point) for point in entry_points(group=GROUP) if point.dist]
    for package, point in sorted(points, key=lambda pair: (pair[0].name != BUILTIN, pair[1].name)):
        found.add_plugin(package.name, point.load)
        found.versions[package.name] = package.version
    for problem in found.problems:
        logger.warning("%s", problem)
    return found


def register(component: Registered) -> Registered:
    """Make a class usable by name in this process, with no packaging. It works as a decorator.

    ``ForestFire`` is named ``forest-fire``. Registering it again replaces it, as a notebook needs.
    """
    catalog().replace(Entry.of(component), UNPACKAGED)
    return component
