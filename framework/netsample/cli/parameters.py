"""From options, as they are declared, to typer's parameters."""

import inspect
import os
import sys
from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeVar

import typer

from netsample.options.flags import Heading, Option, options_of
from netsample.registry.catalog import catalog

Group = TypeVar("Group")


def parameter_of(option: Option) -> inspect.Parameter:
    flag, about = option.flag, {"help": option.help, "show_default": False}
    if flag.heading is Heading.ARGUMENTS:
        declared = typer.Argument(metavar=flag.metavar, **about)  # type: ignore[call-overload]
    else:
        declared = typer.Option(  # type: ignore[call-overload]
            option.spelling,
            metavar=flag.metavar,
            rich_help_panel=flag.heading,
            autocompletion=completer(flag.kind) if flag.kind else None,
            callback=_limit_polars if option.name == "jobs" else None,
            **about,
        )
    return inspect.Parameter(
        _key(option),
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if flag.required else None,
        annotation=Annotated[_typed_as(option), declared],
    )


def group_from(group: type[Group], typed: Mapping[str, Any]) -> Group:
    """A group of options with the values that typer parsed."""
    values: dict[str, Any] = {}
    for option in options_of(group):
        if (value := typed[_key(option)]) is not None:
            holder = values.setdefault(option.within, {}) if option.within else values
            holder[option.name] = value
    return group(**values)


def completer(kind: str | None) -> Callable[[str], list[str]]:
    """Offers the shell the names of one kind of component, or of all."""

    def names(incomplete: str) -> list[str]:
        return [e.name for e in catalog().entries(kind) if e.name.startswith(incomplete)]

    return names


def _key(option: Option) -> str:
    return f"{option.within}_{option.name}" if option.within else option.name


def _typed_as(option: Option) -> Any:
    """Anything but a plain number or a switch stays text, for the job to check."""
    if option.flag.repeated:
        return list[str] | None
    plain = bool | None, int | None, float | None
    return option.annotation if option.annotation in plain else str | None


def _limit_polars(jobs: int | None) -> int | None:
    """Limit polars's threads. It reads this variable on import, which comes after the options."""
    if jobs and jobs > 0 and "polars" not in sys.modules:
        os.environ["POLARS_MAX_THREADS"] = str(jobs)
    return jobs
