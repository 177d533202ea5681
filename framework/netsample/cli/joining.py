"""The options that say how a table of nodes is joined to the graph."""

from dataclasses import asdict, dataclass
from typing import Annotated, Any

from netsample.cli.options import option


@dataclass
class Joining:
    """More keywords of ``load``, for ``--attributes`` and ``--truth``."""

    join_column: Annotated[
        str | None,
        option(
            "--join-column",
            "COLUMN",
            "A node table's ids, or row-from-0 or row-from-1. Default: where they match.",
        ),
    ] = None
    join_attribute: Annotated[
        str | None,
        option("--join-attribute", "NAME", "The graph's attribute that those ids refer to."),
    ] = None
    join_side: Annotated[
        str | None,
        option("--join-side", "SIDE", "The side of a two-mode graph that the table describes."),
    ] = None
    keep_isolated: Annotated[
        bool | None,
        option("--keep-isolated", "", "Add the ids of --attributes that are in no edge, as nodes."),
    ] = None

    def given(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value is not None}
