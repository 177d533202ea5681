"""The command line that gives a result again. It is built from the recipe, which has no secrets."""

import re
import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from netsample.interfaces.component import Component
from netsample.registry.specs import label_of, name_of, recorded_name
from netsample.results.recipe import listed

WIDTH = 90
NEGATIONS = {"directed": "--undirected", "two-mode": "--one-mode"}
OF_LOAD = "format", "largest_component", "attributes"
"""The keywords of ``load`` that are not options of a source."""


def command_line(verb: str, options: Mapping[str, Any], output: str | None = None) -> str:
    """``options`` are named as in a recipe, with ``source`` and ``read``."""
    source = options["source"] or "<Python Graph>"
    given = {key: value for key, value in options.items() if key not in ("source", "read")}
    if given.get("access"):
        given["access"] = ",".join(given["access"])
    paths = [f"./{source}" if source.startswith("-") else source, *filter(None, [output])]
    lines = [shlex.join(["netsample", verb, *paths])]
    for flag in _flags(_reading(source, options["read"]) | given):
        if len(lines[-1]) + len(flag) > WIDTH:
            lines.append("   ")
        lines[-1] += f" {flag}"
    return " \\\n".join(lines)


def _reading(source: str, read: Mapping[str, Any]) -> dict[str, Any]:
    """The reading options as flags. A generator's are in its name already."""
    spelt = source.partition(":")[2].replace("-", "_")
    flags = {key: value for key, value in read.items() if f"{key}=" not in spelt}
    # Some options of a source have no flag, but any plain value can follow the source's name.
    own = [key for key in flags if key not in OF_LOAD and not re.search(r"[,\s]", str(flags[key]))]
    if own and "format" in flags:
        flags["format"] += ":" + ",".join(f"{key}={flags.pop(key)}" for key in own)
    return flags


def _flags(options: Mapping[str, Any]) -> Iterator[str]:
    for key, given in options.items():
        repeatable = key in ("samplers", "budgets", "metrics", "estimators")
        name = key.removesuffix("s" * repeatable).replace("_", "-")
        for value in listed(given) or ():
            if isinstance(value, bool):
                yield f"--{name}" if value else NEGATIONS.get(name, f"--no-{name}")
            else:
                word = _spec(value) if isinstance(value, Component) else str(value)
                yield f"--{name} {shlex.quote(word)}"


def _spec(component: Component) -> str:
    return recorded_name(component) + label_of(component).removeprefix(name_of(component))
