"""What the user may say of a join. These are keywords of ``load``, and so part of a recipe."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from pydantic import ConfigDict
from pydantic.dataclasses import dataclass

from netsample.options.reading import Joining
from netsample.registry.specs import validated


@dataclass(frozen=True, kw_only=True, config=ConfigDict(coerce_numbers_to_str=True))
class JoinOptions(Joining):
    @classmethod
    def among(cls, read: Mapping[str, Any]) -> "JoinOptions":
        return validated(cls, join_keywords(read), "the join")


def join_keywords(read: Mapping[str, Any]) -> dict[str, Any]:
    """Those of ``load``'s keywords that concern the join."""
    return {each.name: read[each.name] for each in fields(Joining) if each.name in read}
