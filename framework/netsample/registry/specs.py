"""Components as users name them: ``name``, ``name:option=value,...`` or a table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, overload

from pydantic import ValidationError

from netsample.errors import InputError, NetsampleError, PluginError, unknown
from netsample.interfaces.component import Component
from netsample.registry.catalog import catalog
from netsample.registry.stand_ins import refuse_stand_in, stand_in
from netsample.runtime.journal import note

if TYPE_CHECKING:
    from netsample.interfaces.clusterer import Clusterer
    from netsample.interfaces.estimator import Estimator
    from netsample.interfaces.metric import Metric
    from netsample.interfaces.reconstructor import Reconstructor
    from netsample.interfaces.sampler import Sampler
    from netsample.interfaces.source import Source

Spec: TypeAlias = str | Mapping[str, Any] | Component | type[Component]
Model = TypeVar("Model")
Labelled = TypeVar("Labelled", bound=Component)


@overload
def create(kind: Literal["source"], spec: Spec, /, **options: Any) -> Source: ...
@overload
def create(kind: Literal["sampler"], spec: Spec, /, **options: Any) -> Sampler: ...
@overload
def create(kind: Literal["reconstructor"], spec: Spec, /, **options: Any) -> Reconstructor: ...
@overload
def create(kind: Literal["clusterer"], spec: Spec, /, **options: Any) -> Clusterer: ...
@overload
def create(kind: Literal["metric"], spec: Spec, /, **options: Any) -> Metric: ...
@overload
def create(kind: Literal["estimator"], spec: Spec, /, **options: Any) -> Estimator: ...
@overload
def create(kind: str, spec: Spec, /, **options: Any) -> Component: ...
def create(kind: str, spec: Spec, /, **options: Any) -> Component:
    """Make a component of this ``kind``, such as ``"sampler"``, and check its options.

    ``spec`` is a name, ``"name:option=value"``, a mapping with a ``name``, a class or an instance.
    ``options`` override any that it has.

    >>> create("sampler", "random-walk:walkers=1", burn_in=800).burn_in
    800
    """
    if isinstance(spec, str | Mapping):
        name, given = parse_spec(spec)
        refuse_stand_in(name, kind)
        made = catalog().load(catalog().find(kind, name))
        for option in given.keys() & made.retired_options:
            note(f"Ignored {option}={given.pop(option)}, which {name} no longer has.")
    elif getattr(spec, "kind", None) != kind:
        raise InputError(f"{spec!r} is no {kind}. Give a name, or a {kind.title()}.")
    elif isinstance(spec, type):
        name, made, given = spec.__name__, spec, {}
    elif options:
        name, made, given = name_of(spec), type(spec), dict(spec)
    else:
        return spec
    try:
        return validated(made, given | options, f"the {kind} {name!r}")
    except NetsampleError:
        raise
    except Exception as error:  # such as a misspelt method, which leaves the class abstract
        raise PluginError(f"The {kind} {name!r} cannot be made: {error}") from error


def parse_spec(spec: str | Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """A spec's name, and its options as they were typed."""
    if not isinstance(spec, str):
        if "name" not in spec:
            raise InputError(f"The component {dict(spec)} has no name. Add one.")
        return str(spec["name"]), {key: spec[key] for key in spec if key != "name"}
    name, _, listed = spec.partition(":")
    options: dict[str, Any] = {}
    for pair in filter(str.strip, listed.split(",")):
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise InputError(f"{pair!r} in {spec!r} has no value. Write name:option=value,...")
        options[key.replace("-", "_")] = value
    return name.strip(), options


def validated(model: type[Model], values: Mapping[str, Any], owner: str) -> Model:
    """Build a pydantic model or dataclass from a user's values, with errors in a user's terms."""
    known = vars(model)["__pydantic_fields__"]
    for key in values:
        if key not in known:
            raise unknown("option", key, known, f" for {owner}")
    try:
        return model(**values)
    except ValidationError as error:
        fault = error.errors()[0]
        if isinstance(inner := fault.get("ctx", {}).get("error"), InputError):
            raise inner from None
        cause = fault["msg"].removeprefix("Value error, ").rstrip(".")
        key = str(fault["loc"][0]) if fault["loc"] else "options"
        given = f"{key}={values[key]!r}" if key in values else key
        raise InputError(f"Check {given} of {owner}: {cause[0].lower()}{cause[1:]}.") from None


def name_of(component: Component) -> str:
    return catalog().entry_of(component).name


def recorded_name(component: Component) -> str:
    """The name to store in a recipe. An unregistered class gets a placeholder instead."""
    entry = catalog().entry_of(component)
    return entry.name if entry in catalog().providers else stand_in(component)


def table_of(component: Component) -> dict[str, Any]:
    """A spec with every option spelt out, so that it outlives a change of defaults."""
    return {"name": recorded_name(component), **component.model_dump(mode="json", fallback=repr)}


def label_of(component: Component) -> str:
    """The shortest spec: the name, and the options that differ from their defaults."""
    changed = component.model_dump(mode="json", exclude_defaults=True, fallback=repr)
    options = ",".join(f"{key}={value}" for key, value in changed.items())
    return f"{name_of(component)}:{options}" if options else name_of(component)


def by_label(components: Iterable[Labelled] | None) -> dict[str, Labelled]:
    """Components under the labels that a result files their outputs by."""
    return {label_of(component): component for component in components or ()}
