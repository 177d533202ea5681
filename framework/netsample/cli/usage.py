"""Help in groups, and errors for mistakes that typer would accept or show a password in."""

import inspect
from collections import Counter
from typing import Any

from typer.core import TyperCommand, TyperGroup, TyperOption

from netsample.errors import without_password
from netsample.options.flags import Heading


def help_of(job: type) -> str:
    """Its docstring, with a mark that keeps the examples from being rewrapped."""
    return (inspect.getdoc(job) or "").replace("\n\n    ", "\n\n\b\n    ")


class Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        for heading in Heading:
            listed = (each for each in self.get_params(ctx) if heading_of(each) == heading)
            if records := [*filter(None, (each.get_help_record(ctx) for each in listed))]:
                with formatter.section(heading):
                    formatter.write_dl(records)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, surplus, given = self.make_parser(ctx).parse_args(list(args))
        if not ctx.resilient_parsing:  # as it is while the shell completes a word
            if surplus:
                ctx.fail(
                    f"Unexpected argument {without_password(surplus[0])!r}. Quote a value that has "
                    "spaces, and repeat an option for each of its values."
                )
            for option, count in Counter(given).items():
                if count > 1 and _takes_one(option):
                    compared = option.opts[0] in ("--sampler", "--budget", "--draws")
                    several = ", or use `netsample compare` to try several" if compared else ""
                    ctx.fail(f"{option.opts[0]} is given {count} times. Give it once{several}.")
        return super().parse_args(ctx, args)


class Group(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        return super().resolve_command(ctx, [without_password(args[0]), *args[1:]])


def heading_of(parameter: object) -> str:
    if isinstance(parameter, TyperOption):
        return parameter.rich_help_panel or Heading.OTHER
    return Heading.ARGUMENTS


def _takes_one(option: object) -> bool:
    return isinstance(option, TyperOption) and not (option.multiple or option.is_flag)
