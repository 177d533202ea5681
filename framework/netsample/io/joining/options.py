"""What the user may say of a join. These are keywords of ``load``, and so part of a recipe."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict

from netsample.registry.specs import validated


class JoinOptions(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    join_column: str | None = None
    """The table's column of ids, or ``row-from-0`` or ``row-from-1`` for the rows' numbers."""
    join_attribute: str | None = None
    """The graph's attribute that those are matched with, in place of its ids."""
    join_side: str | None = None
    """The side of a two-mode graph that the table describes."""
    keep_isolated: bool = False
    """Whether an id that is in no edge becomes an isolated node."""

    @classmethod
    def among(cls, read: Mapping[str, Any]) -> "JoinOptions":
        return validated(cls, join_keywords(read), "the join")


def join_keywords(read: Mapping[str, Any]) -> dict[str, Any]:
    """Those of ``load``'s keywords that concern the join."""
    return {key: value for key, value in read.items() if key in JoinOptions.model_fields}
