"""Errors for mistakes that typer would accept, or would report with a URL's password in them."""

from collections import Counter
from typing import Any

from typer.core import TyperCommand, TyperGroup, TyperOption

from netsample.errors import without_password


class Command(TyperCommand):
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
                    several = ", or use `netsample compare` to try several" * compared
                    ctx.fail(f"{option.opts[0]} is given {count} times. Give it once{several}.")
        return super().parse_args(ctx, args)


class Group(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        return super().resolve_command(ctx, [without_password(args[0]), *args[1:]])


def _takes_one(option: object) -> bool:
    return isinstance(option, TyperOption) and not (option.multiple or option.is_flag)
