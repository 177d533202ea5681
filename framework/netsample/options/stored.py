"""The options that a recipe file holds."""

import json
import tomllib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from netsample.errors import InputError
from netsample.options.groups import RunOptions

FORMAT = 1
"""The version of recipes and of the results that hold them."""

RecipeLike = RunOptions | Mapping[str, Any] | str | PathLike[str]


def stored_options(recipe: RecipeLike | None) -> dict[str, Any]:
    """A recipe's values, unchecked, as other options may yet replace them."""
    if isinstance(recipe, str | PathLike):
        return _read(Path(recipe))
    return dict(vars(recipe) if isinstance(recipe, RunOptions) else recipe or {})


def _read(path: Path) -> dict[str, Any]:
    """The recipe in a TOML file, or in an earlier run's ``result.json``."""
    parse = json.loads if path.suffix.lower() == ".json" else tomllib.loads
    try:
        values = dict(parse(path.read_text("utf-8-sig")))
        recipe = dict(values.get("recipe", values))
    except (OSError, ValueError, TypeError) as error:
        raise InputError(
            f"Cannot read the recipe {path}: {error}. Give a UTF-8 TOML file, or a result.json."
        ) from error
    if (version := values.get("format", FORMAT)) != FORMAT:
        raise InputError(
            f"{path} has format {version!r}, and this netsample reads {FORMAT}. Upgrade netsample. "
            "(A graph file's format goes in the [read] table.)"
        )
    if "recipe" in values:  # earlier releases left a hold-back of 0 out of their results
        recipe.setdefault("hold_back", 0)
    if not recipe.keys() - {"format"}:
        raise InputError(f"The recipe {path} sets nothing. Give it a source, or leave it out.")
    return {key: value for key, value in recipe.items() if key != "format"}
