"""The keywords of ``load`` that have flags. Each source checks those that it takes."""

from dataclasses import dataclass
from typing import Annotated

from netsample.options.flags import Flag, Heading

_COLUMN = Flag(Heading.FILES, "COLUMN")
_SWITCH = Flag(Heading.FILES)


@dataclass(frozen=True, kw_only=True)
class Reading:
    format: Annotated[str | None, Flag(Heading.FILES, "NAME", kind="source")] = None
    """How to read SOURCE, if its name does not show it."""
    source: Annotated[str | None, _COLUMN] = None
    """Where edges start: a name, or a number from 1."""
    target: Annotated[str | None, _COLUMN] = None
    """Where edges end."""
    neighbors: Annotated[str | None, Flag(Heading.FILES, "A,B|A..C")] = None
    """The columns that list each source's neighbours."""
    weight: Annotated[str | None, _COLUMN] = None
    """The weights, or none to ignore them."""
    directed: Annotated[bool | None, Flag(Heading.FILES, "", "--directed/--undirected")] = None
    """Keep directions. Default: if the format has them."""
    mutual: Annotated[bool | None, _SWITCH] = None
    """Keep only edges given in both directions."""
    largest_component: Annotated[bool | None, _SWITCH] = None
    """Keep only the largest component."""
    matrix: Annotated[bool | None, _SWITCH] = None
    """Read a table as a matrix, and not as edges."""
    two_mode: Annotated[bool | None, Flag(Heading.FILES, "", "--two-mode/--one-mode")] = None
    """Whether edges join two kinds of node, or one."""
    drop_negative: Annotated[bool | None, _SWITCH] = None
    """Drop the edges whose weights are negative."""
    skip_incomplete: Annotated[bool | None, _SWITCH] = None
    """Skip the rows that lack an end or a weight."""
    separator: Annotated[str | None, Flag(Heading.FILES, "MARK")] = None
    """One character, or tab or space."""
    quotes: Annotated[bool | None, Flag(Heading.FILES, "", "--quotes/--no-quotes")] = None
    """Whether quotes may enclose a field."""
    header: Annotated[bool | None, Flag(Heading.FILES, "", "--header/--no-header")] = None
    """Whether the first row names the columns."""
    decimal: Annotated[str | None, Flag(Heading.FILES, ".|,")] = None
    """The weights' decimal mark."""
    sheet: Annotated[str | None, Flag(Heading.FILES, "NAME")] = None
    """A workbook's sheet."""
    encoding: Annotated[str | None, Flag(Heading.FILES, "NAME")] = None
    """Such as cp1252. Default: UTF-8."""
    api_url: Annotated[str | None, Flag(Heading.REMOTE, "URL")] = None
    """A web source's address, if not the usual one."""
    cache: Annotated[str | None, Flag(Heading.REMOTE, "FILE")] = None
    """Where a crawl keeps its answers, to resume from."""
    offline: Annotated[bool | None, Flag(Heading.REMOTE)] = None
    """Read only the crawl's cache."""
    max_requests: Annotated[int | None, Flag(Heading.REMOTE, "N")] = None
    """The most requests to send to a web source."""
    max_list: Annotated[int | None, Flag(Heading.REMOTE, "N")] = None
    """Leave out accounts with longer lists than this."""
    table: Annotated[str | None, Flag(Heading.REMOTE, "NAME")] = None
    """The database table that holds the edges."""
    scheduler: Annotated[str | None, Flag(Heading.REMOTE, "ADDRESS")] = None
    """The Dask cluster that holds dask:FOLDER."""


@dataclass(frozen=True, kw_only=True)
class Joining:
    """How a table of nodes is joined to the graph."""

    join_column: Annotated[str | None, Flag(Heading.NODES, "COLUMN")] = None
    """A node table's ids, or row-from-0 or row-from-1. Default: where they match."""
    join_attribute: Annotated[str | None, Flag(Heading.NODES, "NAME")] = None
    """The graph's attribute that those ids refer to."""
    join_side: Annotated[str | None, Flag(Heading.NODES, "SIDE")] = None
    """The side of a two-mode graph that the table describes."""
    keep_isolated: Annotated[bool | None, Flag(Heading.NODES)] = None
    """Add the ids of --attributes that are in no edge, as nodes."""


@dataclass(frozen=True, kw_only=True)
class SurveyColumns:
    """How to read a respondent-driven survey."""

    id: Annotated[str | None, Flag(Heading.SURVEYS, "COLUMN")] = None
    """The respondents."""
    degree: Annotated[str | None, Flag(Heading.SURVEYS, "COLUMN")] = None
    """Their network sizes."""
    recruiter: Annotated[str | None, Flag(Heading.SURVEYS, "COLUMN")] = None
    """Their recruiters' ids."""
    own_coupon: Annotated[str | None, Flag(Heading.SURVEYS, "COLUMN")] = None
    """The coupon that each came with."""
    coupons: Annotated[str | None, Flag(Heading.SURVEYS, "A,B,C")] = None
    """The columns of coupons handed out."""
