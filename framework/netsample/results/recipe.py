"""Everything that decides a run's answer."""

import json
import tomllib
from collections.abc import Hashable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationInfo,
    field_validator,
)

from netsample.access.budget import as_amount, parse_amount
from netsample.data.truth import Truth
from netsample.errors import InputError
from netsample.interfaces.clusterer import Clusterer
from netsample.interfaces.estimator import Estimator
from netsample.interfaces.metric import Metric
from netsample.interfaces.reconstructor import Reconstructor
from netsample.interfaces.sampler import Sampler
from netsample.registry.specs import create, table_of, validated
from netsample.registry.stand_ins import refuse_stand_in, stand_in
from netsample.runtime.guard import inputs_in

FORMAT = 1
"""The version of recipes and of the results that hold them."""
MOST_DRAWS = 100_000_000
"""Every draw is kept, and this many take gigabytes."""


def _made_by_name(kind: str) -> BeforeValidator:
    return BeforeValidator(lambda spec: create(kind, spec))


def _path_or_stand_in(given: Any) -> str:
    return str(given) if isinstance(given, str | PathLike) else stand_in(given)


_AS_TEXT = PlainSerializer(_path_or_stand_in, when_used="unless-none")
_AS_TABLE = PlainSerializer(table_of)
_Sampler = Annotated[Sampler, _made_by_name("sampler"), _AS_TABLE]
_Reconstructor = Annotated[Reconstructor, _made_by_name("reconstructor"), _AS_TABLE]
_Clusterer = Annotated[Clusterer, _made_by_name("clusterer"), _AS_TABLE]
_Metric = Annotated[Metric, _made_by_name("metric"), _AS_TABLE]
_Estimator = Annotated[Estimator, _made_by_name("estimator"), _AS_TABLE]
_KsError = Annotated[float, Field(ge=1e-6, lt=1)]
_NamedError = Annotated[str, Field(pattern="[=%]")]


class Recipe(BaseModel):
    """A run's options, under the names of ``run``'s keywords. ``None`` leaves one to its default.

    ``result.recipe`` has the defaults filled in. Give it to ``run(recipe=...)`` to repeat the run,
    with other keywords to change parts of it.
    """

    model_config = ConfigDict(frozen=True, arbitrary_types_allowed=True)

    source: str | None = None
    read: dict[str, Any] = {}
    """The keywords of ``load``."""
    sampler: _Sampler | None = None
    reconstructor: _Reconstructor | None = None
    clusterer: _Clusterer | None = None
    refine: bool | None = None
    """Whether to extend the communities to the full graph, and improve them there."""
    metrics: list[_Metric] | None = None
    estimators: list[_Estimator] | None = None
    truth: Annotated[str | Truth | None, _AS_TEXT] = None
    attributes: Annotated[Any, _AS_TEXT] = None
    by: str | None = None
    """The attribute whose values are the groups to estimate and compare."""
    hubs_by: Literal["degree", "followers"] | None = None
    """What ranks the top nodes."""
    target_error: _KsError | _NamedError | None = None
    budget: Annotated[int | str, as_amount("budget")] | None = None
    hold_back: int | str | None = None
    """The part of the budget that checks the communities: a count, a percentage or 0."""
    draws: int | None = Field(None, ge=1, le=MOST_DRAWS)
    access: list[str] | None = None
    start: list[Hashable] = []
    seed: int = Field(0, ge=0)

    @field_validator("metrics", "estimators", "access", mode="before")
    @classmethod
    def _listed(cls, value: Any) -> Any:
        return listed(value)

    @field_validator("hold_back", mode="before")
    @classmethod
    def _amount_or_zero(cls, value: Any) -> Any:
        if value is None or str(value).strip(" %") in ("0", "0.0"):
            return None if value is None else 0
        return parsed if isinstance(parsed := parse_amount(value, "hold-back"), int) else value

    @field_validator("start", mode="before")
    @classmethod
    def _ids(cls, value: Any) -> Any:
        """A tuple is one id, as in networkx's grids. A stored recipe holds it as a list."""
        ids = [value] if isinstance(value, tuple) else listed(value) or []
        return [tuple(each) if isinstance(each, list) else each for each in ids]

    @field_validator("truth", "attributes")
    @classmethod
    def _at_hand(cls, value: Any, field: ValidationInfo) -> Any:
        refuse_stand_in(value, str(field.field_name))
        return value

    @field_validator("truth", mode="before")
    @classmethod
    def _named_or_held(cls, value: Any) -> Any:
        if isinstance(value, PathLike):
            return str(Path(value))
        return value if isinstance(value, str | Truth | None) else Truth.of(value)

    @classmethod
    def of(cls, base: "RecipeLike | None" = None, /, **changes: Any) -> "Recipe":
        """A recipe from a file, a mapping or another recipe, with the changes that are not None."""
        given = {key: value for key, value in changes.items() if value is not None}
        return validated(cls, stored(base) | given, "the run")

    @property
    def names_no_stage(self) -> bool:
        """Whether every stage is left to its default, so that the whole flow runs."""
        stages = self.sampler, self.reconstructor, self.clusterer, self.metrics, self.estimators
        return not any(stages)

    @property
    def inputs(self) -> tuple[object, ...]:
        """All that may name a file which the run reads."""
        return self.source, self.truth, self.attributes, *inputs_in(self.read)

    def to_dict(self) -> dict[str, Any]:
        """The recipe as plain values, as a result stores it."""
        return self.model_dump(mode="json", exclude_none=True, fallback=_plain)


RecipeLike = Recipe | Mapping[str, Any] | str | PathLike[str]


def stored(recipe: RecipeLike | None) -> dict[str, Any]:
    """A recipe's values, unchecked, as other options may yet replace them."""
    return _read(Path(recipe)) if isinstance(recipe, str | PathLike) else dict(recipe or {})


def listed(value: Any) -> list[Any] | None:
    """A repeatable option as a list, whether it was given once or many times."""
    single = isinstance(value, str | Mapping | BaseModel) or not isinstance(value, Iterable)
    return None if value is None else [value] if single else list(value)


def _plain(value: Any) -> Any:
    return value.item() if hasattr(value, "item") else repr(value)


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
    if "recipe" in values:  # a result spells out all that its run did
        recipe.setdefault("hold_back", 0)
    if not recipe.keys() - {"format"}:
        raise InputError(f"The recipe {path} sets nothing. Give it a source, or leave it out.")
    return {key: value for key, value in recipe.items() if key != "format"}
