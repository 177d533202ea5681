"""What all components have in common."""

from abc import ABC
from typing import ClassVar, Literal

from pydantic import BaseModel, ConfigDict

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
