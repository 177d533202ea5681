"""What all components have in common."""

from abc import ABC
from inspect import isfunction
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict

from netsample.interfaces.direct_calls import MAIN_METHODS, callable_directly

Kind = Literal["source", "sampler", "reconstructor", "clusterer", "metric", "estimator"]
"""The name of one of the six kinds of component, such as ``"sampler"``."""


class Component(BaseModel, ABC):
    """The base of every plugin: an immutable pydantic model, which keeps no state between runs.

    Subclass one of the six kinds, such as ``Sampler``. The fields are its options: on the command
    line, in its help and in the recipe. A field's docstring is its help text.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    kind: ClassVar[Kind]
    retired_options: ClassVar[tuple[str, ...]] = ()
    """Options that it no longer has. A stored recipe that names one still opens, with a note."""

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        super().__pydantic_init_subclass__(**options)
        interfaces = [base for base in cls.__mro__ if base.__module__.startswith(f"{__package__}.")]
        for name in MAIN_METHODS:
            declared = [vars(base)[name] for base in interfaces if name in vars(base)]
            if declared and isfunction(method := vars(cls).get(name)):
                setattr(cls, name, callable_directly(method, declared[-1]))
