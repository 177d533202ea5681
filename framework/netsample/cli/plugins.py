"""``netsample plugins``: what is installed, and tools for those who write plugins."""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Group, RenderableType
from rich.padding import Padding

from netsample.cli import usage
from netsample.cli.command import command, show
from netsample.cli.parameters import completer
from netsample.errors import InputError
from netsample.registry.catalog import BUILTIN, catalog
from netsample.registry.entry import KINDS
from netsample.runtime.terminal import facts, table, text

app = typer.Typer(help="List, describe, check and start components.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="A name from the list.", autocompletion=completer(None))]
Kind = Annotated[
    str | None, typer.Option("--kind", help="Only this kind, such as sampler.", metavar="KIND")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]


@app.command("list", cls=usage.Command)
@command
def list_components(kind: Kind = None, as_json: AsJson = False) -> None:
    """List every installed component."""
    rows = [(e.kind, e.name, e.summary, catalog().providers[e]) for e in catalog().entries(kind)]
    if as_json:
        keys = "kind", "name", "summary", "package"
        show(json.dumps([dict(zip(keys, row, strict=True)) for row in rows], indent=2))
    else:
        shown = [(*row[:3], None if row[3] == BUILTIN else row[3]) for row in rows]
        show(table(("Kind", "Name", "Summary", "Package"), shown))


@app.command("show", cls=usage.Command)
@command
def show_component(
    name: Name,
    kind: Kind = None,
    as_json: AsJson = False,
) -> None:
    """Describe a component and its options."""
    from netsample.registry.describe import describe

    about = describe(catalog().find(kind, name))
    if as_json:
        show(json.dumps(about._asdict(), indent=2))
        return
    parts: list[RenderableType] = [facts(about.facts), "", text(about.description)]
    if about.options:
        rows = [(option["name"], option["default"], option["help"]) for option in about.options]
        parts += ["", table(("Option", "Default", "Meaning"), rows)]
    show(Group(*parts))


@app.command("check", cls=usage.Command)
@command
def check_component(
    name: Name,
    kind: Kind = None,
    location: Annotated[
        str | None, typer.Option(help="For a source: something that it opens.", metavar="SOURCE")
    ] = None,
) -> None:
    """Test a component against the contract. NAME may have options, as in NAME:option=value."""
    from netsample.registry.specs import create, parse_spec
    from netsample.testing import ContractError, checks_for

    entry = catalog().find(kind, parse_spec(name)[0])
    if entry.opens and location is None:
        raise InputError("Name something that this source opens, with --location.")
    failed = False
    for check in checks_for(create(entry.kind, name), location):
        try:
            check()
            show(text(f"ok      {check}", "green"))
        except ContractError as error:
            failed = True
            show(Group(text(f"FAILED  {check}", "bold red"), Padding.indent(text(error), 8)))
    raise typer.Exit(int(failed))


@app.command("new", cls=usage.Command)
@command
def new_plugin(
    directory: Annotated[Path, typer.Argument(help="A new folder. Its name names the component.")],
    kind: Annotated[
        str, typer.Option("--kind", help=f"One of: {', '.join(KINDS)}, centrality.", metavar="KIND")
    ] = "sampler",
) -> None:
    """Write an installable plugin package, with a working component and its tests."""
    from netsample.scaffold.package import write_package

    name = write_package(directory, kind)
    folder = shlex.quote(str(directory.resolve()))
    steps = f"pip install -e {folder} pytest", f"pytest {folder}", f"netsample plugins show {name}"
    show("\n  ".join([f"Wrote the {kind} {name!r}. Next:", *steps]))
