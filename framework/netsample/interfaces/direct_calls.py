"""A component's methods as a program calls them itself, outside a run."""

from collections.abc import Callable
from functools import wraps
from inspect import get_annotations
from numbers import Integral
from typing import Any

from netsample.errors import InputError

MAIN_METHODS = {
    "sample", "sparsify", "reconstruct", "cluster", "improve", "measure", "estimate", "exact",
    "values",
}  # fmt: skip


def callable_directly(
    method: Callable[..., Any], declared: Callable[..., Any]
) -> Callable[..., Any]:
    """``method``, taking a seed as its ``rng``, and saying what to give if its input is wrong.

    ``declared`` is the interface's method, whose annotations say what it takes.
    """
    parameters = [pair for pair in get_annotations(declared).items() if pair[0] != "return"]
    names, (first, wanted) = [name for name, _ in parameters], parameters[0]

    @wraps(method)
    def call(self: Any, *values: Any, **named: Any) -> Any:
        values = (*map(_with_seed, names, values), *values[len(names) :])
        named = {name: _with_seed(name, value) for name, value in named.items()}
        try:
            return method(self, *values, **named)
        except (AttributeError, TypeError) as error:
            # Only now, so that an object that acts like the wanted one can stand in for it.
            given = values[0] if values else named.get(first)
            if given is None or isinstance(given, wanted):
                raise
            raise InputError(
                f"{type(self).__name__}.{method.__name__} takes an ns.{wanted.__name__}, not "
                f"this {type(given).__name__}. {_remedy(first, self.kind)}"
            ) from error

    return call


def _with_seed(name: str, value: Any) -> Any:
    if name != "rng" or not isinstance(value, Integral | None):
        return value
    import numpy as np  # not at the top, as listing the components should not need it

    return np.random.default_rng(None if value is None else int(value))


def _remedy(parameter: str, kind: str) -> str:
    if parameter == "graph":
        return "Make one with ns.load(data).whole()."
    keyword = f"{kind}s=[component]" if kind in ("metric", "estimator") else f"{kind}=component"
    return f"A run makes that, so call ns.run(data, {keyword})."
