"""Everything that decides a run's answer."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import field, fields
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    TypeAdapter,
    ValidationInfo,
    field_validator,
)
from pydantic.dataclasses import dataclass

from netsample.access.budget import as_amount, parse_amount
from netsample.data.truth import Truth
from netsample.inference.elsewhere.part import Method
from netsample.interfaces.clusterer import Clusterer
from netsample.interfaces.estimator import Estimator
from netsample.interfaces.metric import Metric
from netsample.interfaces.reconstructor import Reconstructor
from netsample.interfaces.sampler import Sampler
from netsample.options.groups import RunOptions
from netsample.options.jobs import Job
from netsample.options.stored import RecipeLike, stored_options
from netsample.registry.specs import create, table_of, validated
from netsample.registry.stand_ins import refuse_stand_in, stand_in

MOST_DRAWS = 100_000_000
"""Every draw is kept, and this many take gigabytes."""
MOST_RUNS = 100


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
_Resolution = Annotated[float, Field(ge=0, allow_inf_nan=False)]
_NamedError = Annotated[str, Field(pattern="[=%]")]


@dataclass(frozen=True, kw_only=True, config=ConfigDict(arbitrary_types_allowed=True))
class Recipe(RunOptions):
    """A run's options, checked, under the names of ``run``'s keywords.

    ``result.recipe`` has the defaults filled in. Give it to ``run(recipe=...)`` to repeat the run,
    with other keywords to change parts of it.
    """

    # Only the options that have another type once they are checked are listed again.
    source: str | None = None
    read: dict[str, Any] = field(default_factory=dict)
    sampler: _Sampler | None = None
    reconstructor: _Reconstructor | None = None
    clusterer: _Clusterer | None = None
    metrics: list[_Metric] | None = None
    estimators: list[_Estimator] | None = None
    truth: Annotated[str | Truth | None, _AS_TEXT] = None
    attributes: Annotated[Any, _AS_TEXT] = None
    target_error: _KsError | _NamedError | None = None
    budget: Annotated[int | str, as_amount("budget")] | None = None
    draws: Annotated[int, Field(ge=1, le=MOST_DRAWS)] | None = None
    access: list[str] | None = None
    start: list[Hashable] = field(default_factory=list)
    seed: Annotated[int, Field(ge=0)] = 0
    population: Annotated[int, as_amount("population"), Field(le=10**11)] | None = None
    runs: Annotated[int, Field(ge=1, le=MOST_RUNS)] | None = None
    resolution: Annotated[list[_Resolution], Field(max_length=MOST_RUNS)] | None = None

    @field_validator("metrics", "estimators", "access", "resolution", mode="before")
    @classmethod
    def _listed(cls, value: Any) -> Any:
        return listed(value)

    @field_validator("sampled")
    @classmethod
    def _method(cls, value: str | None) -> str | None:
        if value is not None:
            Method.of(value)
        return value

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
    def of(cls, base: RecipeLike | None = None, /, **changes: Any) -> "Recipe":
        """A recipe from a file, a mapping or another recipe, with the changes that are not None."""
        given = {key: value for key, value in changes.items() if value is not None}
        return validated(cls, stored_options(base) | given, "the run")

    @property
    def names_no_stage(self) -> bool:
        """Whether every stage is left to its default, so that the whole flow runs."""
        stages = self.sampler, self.reconstructor, self.clusterer, self.metrics, self.estimators
        return not any(stages)

    def to_dict(self) -> dict[str, Any]:
        """The recipe as plain values, as a result stores it."""
        return dict(_adapter().dump_python(self, mode="json", exclude_none=True, fallback=_plain))


def request_of(job: Job, **changes: Any) -> Recipe:
    """A job's options, checked. Its own source may be any object, and so stays with the job."""
    given = job.given
    options = {each.name: given.get(each.name) for each in fields(Recipe)}
    return Recipe.of(job.stored, **options | {"source": None} | changes)


def listed(value: Any) -> list[Any] | None:
    """A repeatable option as a list, whether it was given once or many times."""
    single = isinstance(value, str | Mapping | BaseModel) or not isinstance(value, Iterable)
    return None if value is None else [value] if single else list(value)


@cache
def _adapter() -> TypeAdapter[Recipe]:
    return TypeAdapter(Recipe)


def _plain(value: Any) -> Any:
    return value.item() if hasattr(value, "item") else repr(value)
