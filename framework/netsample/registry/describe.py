"""What a component says about itself, for help and for the reference."""

import inspect
from typing import Literal, NamedTuple, get_args, get_origin

from pydantic.fields import FieldInfo

from netsample.interfaces.metric import Metric
from netsample.interfaces.sampler import Sampler
from netsample.registry.catalog import catalog
from netsample.registry.entry import Entry
from netsample.runtime.docstrings import field_docstrings


class Description(NamedTuple):
    facts: dict[str, str]
    description: str
    options: list[dict[str, str]]


def describe(entry: Entry) -> Description:
    component = catalog().load(entry)
    facts = {"Name": entry.name, "Kind": entry.kind, "Package": catalog().providers[entry]}
    if entry.opens:
        facts["Opens"] = " ".join(entry.opens)
    if issubclass(component, Sampler):
        facts["Access"] = ", ".join(component.needs) or "crawl"
        facts["Draw probabilities"] = "known" if component.known_probabilities else "unknown"
    if issubclass(component, Metric):
        facts["Better"] = component.better
    # Examples are for the tests and for readers of the source.
    prose = inspect.cleandoc(component.__doc__ or entry.summary).partition("\n>>>")[0]
    helps, fields = field_docstrings(component), component.model_fields
    options = [_option(name, field, helps.get(name, "")) for name, field in fields.items()]
    return Description(facts, prose.strip().replace("``", "`"), options)


def _option(name: str, field: FieldInfo, docstring: str) -> dict[str, str]:
    meaning = " ".join((field.description or docstring).split()).replace("``", "`")
    if get_origin(field.annotation) is Literal:
        meaning += f" One of: {', '.join(map(str, get_args(field.annotation)))}."
    default = "required" if field.is_required() else field.get_default(call_default_factory=True)
    return {"name": name, "default": "" if default is None else str(default), "help": meaning}
