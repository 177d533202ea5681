"""The command line that gives a result again."""

import re
import shlex
from collections.abc import Iterator, Mapping
from os import PathLike
from typing import Any

from netsample.options.flags import Heading, Option, options_of
from netsample.options.jobs import Job
from netsample.pipeline.locations import source_for
from netsample.registry.specs import create, label_of, name_of, recorded_name
from netsample.registry.stand_ins import is_stand_in, stand_in
from netsample.results.recipe import listed

WIDTH = 90
UNSPELT = "recipe", "jobs"
"""A recipe's options are spelt out, and the threads change no result."""
PLACEHOLDERS: dict[str, Any] = {"source": "<Python Graph>", "output": "smaller.csv"}


def command_line(job: type[Job], values: Mapping[str, Any]) -> str:
    """``source`` and ``read`` must be as the network's origin records them, without secrets."""
    values = PLACEHOLDERS | {key: value for key, value in values.items() if value is not None}
    options = [option for option in options_of(job) if option.name not in UNSPELT]
    read = _reading(values["source"], values["read"], options)
    lines = [f"netsample {job.command}"]
    for option in options:
        # A survey's population and a table of nodes may have been given to either.
        own = None if option.name == "source" else read.get(option.name)
        value = read.get(option.name) if option.within else values.get(option.name, own)
        for words in _spelt(option, value):
            if len(lines[-1]) + len(words) > WIDTH and option.flag.heading is not Heading.ARGUMENTS:
                lines.append("   ")
            lines[-1] += f" {words}"
    return " \\\n".join(lines)


def _reading(source: str, read: Mapping[str, Any], options: list[Option]) -> dict[str, Any]:
    """A generator's options are in its name already. Those without a flag follow the format's."""
    spelt = source.partition(":")[2].replace("-", "_")
    read = {key: value for key, value in read.items() if f"{key}=" not in spelt}
    unflagged = [key for key in read if key not in (option.name for option in options)]
    if unflagged and not is_stand_in(source):
        name = read.get("format") or source_for(source)
        pairs = ",".join(f"{key}={read[key]}" for key in unflagged)
        read["format"] = f"{name}{',' if ':' in name else ':'}{pairs}"
    return read


def _spelt(option: Option, given: Any) -> Iterator[str]:
    flag = option.flag
    if given is None:
        return
    if not flag.metavar:
        on, _, off = option.spelling.partition("/")
        yield from filter(None, [on if given else off])
    elif flag.heading is Heading.ARGUMENTS:
        yield shlex.quote(re.sub(r"^-", "./-", str(given)))
    else:
        for value in (listed(given) or ()) if flag.repeated else [given]:
            yield f"{option.spelling} {shlex.quote(_word(option, value))}"


def _word(option: Option, value: Any) -> str:
    if option.flag.kind and not option.within:
        component = create(option.flag.kind, value)
        changed = label_of(component).removeprefix(name_of(component))
        # A list, such as a stored recipe may hold, has no place in a spec.
        return stand_in(component) if ", " in changed else recorded_name(component) + changed
    if option.flag.is_input and not isinstance(value, str | PathLike):
        return stand_in(value)
    return ",".join(map(str, listed(value) or ()))
