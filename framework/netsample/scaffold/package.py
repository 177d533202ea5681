"""The files of a new plugin."""

import re
from pathlib import Path
from string import Template

from netsample.errors import InputError, unknown
from netsample.registry.catalog import catalog
from netsample.registry.entry import API_VERSION, KINDS
from netsample.runtime.atomic import atomic_path

TEMPLATES = Path(__file__).with_name("templates")
BASES: dict[str, str] = {kind: kind for kind in KINDS} | {"centrality": "metric"}
"""What has a template, and the kind of component that it is."""


def write_package(directory: Path, base: str) -> str:
    """Write an installable package, and return the name of its component."""
    if base not in BASES:
        raise unknown("kind", base, BASES)
    kind = BASES[base]
    directory = directory.resolve()
    if directory.exists() and (not directory.is_dir() or any(directory.iterdir())):
        raise InputError(f"{directory} is in use. Name a new or empty folder.")
    words = re.findall(r"[a-z0-9]+", directory.name.lower().removeprefix("netsample"))
    if not words or words[0][0].isdigit():
        raise InputError("The folder's name names the component, so begin it with a letter.")
    name, title = "-".join(words), "".join(map(str.title, words)) + base.title()
    if name in {entry.name for entry in catalog().entries(kind)}:
        raise InputError(f"There is a {kind} named {name!r} already. Name the folder otherwise.")

    component = (TEMPLATES / f"{base}.py").read_text("utf-8")
    package = "_".join(["netsample", *words])
    values = {
        "name": name,
        "kind": kind,
        "title": title,
        "package": package,
        "api": API_VERSION,
        "summary": component.split('"""')[1].partition("\n")[0],
        "opens": f', opens=("*.{name}",)' if kind == "source" else "",
    }

    def filled(template: str) -> str:
        return Template((TEMPLATES / f"{template}.txt").read_text("utf-8")).substitute(values)

    files = {
        "pyproject.toml": filled("pyproject"),
        f"{package}/__init__.py": filled("entries"),
        f"{package}/{kind}.py": component.replace("class Example(", f"class {title}("),
        f"{package}/py.typed": "",
        f"tests/test_{kind}.py": filled("test_source" if kind == "source" else "test_stage"),
    }
    for relative, text in files.items():
        with atomic_path(directory / relative) as scratch:
            scratch.write_text(text, "utf-8")
    return name
