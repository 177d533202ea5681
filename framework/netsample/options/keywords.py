"""A job as a Python function, whose keywords are the job's fields."""

import inspect
import textwrap
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from netsample.errors import InputError, unknown
from netsample.options.flags import options_of
from netsample.runtime.docstrings import field_docstrings

Keywords = ParamSpec("Keywords")
AnyJob = TypeVar("AnyJob")
Output = TypeVar("Output")


def keywords_of(
    job: Callable[Keywords, AnyJob],
) -> Callable[[Callable[[AnyJob], Output]], Callable[Keywords, Output]]:
    """Give a function of a job that job's signature, for editors too, and its fields' help."""
    assert isinstance(job, type)
    signature = inspect.signature(job)

    def decorate(perform: Callable[[AnyJob], Output]) -> Callable[Keywords, Output]:
        @wraps(perform, assigned=("__module__", "__name__", "__qualname__"))
        def call(*arguments: Keywords.args, **keywords: Keywords.kwargs) -> Output:
            for name in keywords:
                if name not in signature.parameters:
                    raise _unknown_keyword(name, keywords[name], job)
            return perform(job(*arguments, **keywords))

        bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
        returned = inspect.signature(perform).return_annotation
        vars(call)["__signature__"] = inspect.Signature(bare, return_annotation=returned)
        call.__doc__ = f"{inspect.getdoc(perform)}\n\n{_listed(job)}"
        return call

    return decorate


def _unknown_keyword(name: str, value: Any, job: type) -> InputError:
    for option in options_of(job):
        if option.name == name and option.within:
            return InputError(f"Give {name} as {option.within}={ {name: value}!r}.")
    return unknown("keyword", name, inspect.signature(job).parameters)


def _listed(job: type) -> str:
    docstrings = dict(field_docstrings(job))
    for option in options_of(job):
        if option.flag.repeated:
            docstrings[option.name] += " May be a list."
    items = (f"- ``{name}``: {docstrings[name]}" for name in inspect.signature(job).parameters)
    return "\n".join(textwrap.fill(" ".join(x.split()), 96, subsequent_indent="  ") for x in items)
