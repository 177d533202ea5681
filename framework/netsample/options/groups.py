"""The options that jobs share. ``None`` leaves one to its default."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, Literal

from netsample.options.flags import Flag, Flags, Heading
from netsample.options.reading import Joining, Reading

if TYPE_CHECKING:
    from netsample.registry.specs import Spec as Spec
else:
    Spec = Any  # which would import pydantic

Amount = int | str
"""A count, or a percentage such as ``"3%"``."""


def component(kind: str, heading: Heading = Heading.METHODS, *, repeated: bool = False) -> Flag:
    return Flag(heading, "NAME", f"--{kind}", repeated=repeated, kind=kind)


@dataclass(frozen=True, kw_only=True)
class Loading:
    source: Annotated[Any, Flag(Heading.ARGUMENTS, "SOURCE", is_input=True)] = field(
        default=None, kw_only=False
    )
    """A graph file, a database, a web API, a dataset or a generator. Default: planted.

    Anything that ``load`` takes or returns, or an ``Oracle``.
    """
    attributes: Annotated[Any, Flag(Heading.NODES, "FILE", is_input=True)] = None
    """A table of nodes, and their attributes.

    Or a mapping from names to functions of a node's id.
    """
    read: Annotated[Mapping[str, Any] | None, Flags(Reading, Joining)] = None
    """Keywords for ``load``, such as ``{"directed": True}``."""


@dataclass(frozen=True, kw_only=True)
class Seeded:
    seed: Annotated[int | None, Flag(Heading.OTHER, "N")] = None
    """One seed gives one result. Default: 0."""


@dataclass(frozen=True, kw_only=True)
class Scoring(Seeded):
    metrics: Annotated[Iterable[Spec] | None, component("metric", repeated=True)] = None
    """A score to give the result.

    ``[]`` skips scoring.
    """


@dataclass(frozen=True, kw_only=True)
class Crawling:
    access: Annotated[str | Iterable[str] | None, Flag(Heading.SAMPLING, "LIST")] = None
    """Rehearse with less: crawl, or some of nodes,edges,degrees."""
    start: Annotated[
        Hashable | list[Hashable] | None, Flag(Heading.SAMPLING, "ID", repeated=True)
    ] = None
    """The node to crawl from."""


@dataclass(frozen=True, kw_only=True)
class Sampled:
    sampled: Annotated[str | None, Flag(Heading.SAMPLING, "HOW")] = None
    """SOURCE is itself a sample, made so: edges=10%, nodes=20% or crawl."""
    population: Annotated[int | str | None, Flag(Heading.SAMPLING, "N")] = None
    """How many nodes or people that sample, or a survey, was drawn from."""


@dataclass(frozen=True, kw_only=True)
class Sampling:
    budget: Annotated[Amount | None, Flag(Heading.SAMPLING, "N|P%")] = None
    """The most distinct nodes to query. Default: 3%."""
    target_error: Annotated[float | str | None, Flag(Heading.SAMPLING, "ERROR")] = None
    """Sample until the error is this small: a KS error such as 0.01, or an estimator's, as in
    mean-degree=0.5 or mean-degree=2%."""
    draws: Annotated[int | None, Flag(Heading.SAMPLING, "N")] = None
    """How many draws to keep, with repeats."""
    sampler: Annotated[Spec | None, component("sampler")] = None
    """Chooses which nodes to query."""


@dataclass(frozen=True, kw_only=True)
class Estimating:
    estimators: Annotated[
        Iterable[Spec] | None, component("estimator", Heading.QUESTION, repeated=True)
    ] = None
    """A property of the network to estimate."""
    by: Annotated[str | None, Flag(Heading.QUESTION, "COLUMN")] = None
    """Estimate for each value of this attribute, and compare.

    Each estimate then has ``groups`` and ``differences``.
    """


@dataclass(frozen=True, kw_only=True)
class Reconstructing:
    reconstructor: Annotated[Spec | None, component("reconstructor")] = None
    """Turns the sample into a graph."""


@dataclass(frozen=True, kw_only=True)
class Clustering:
    clusterer: Annotated[Spec | None, component("clusterer")] = None
    """Finds communities."""
    truth: Annotated[Any, Flag(Heading.NODES, "NAME|FILE", is_input=True)] = None
    """Known communities to score against: a node attribute, or a file of them.

    Or a mapping from node to label, a set of nodes for each community, or a ``Partition``.
    """


@dataclass(frozen=True, kw_only=True)
class Refining:
    refine: Annotated[bool | None, Flag(Heading.QUESTION, "", "--refine/--no-refine")] = None
    """Extend the communities to every node, and improve them on the full graph."""


@dataclass(frozen=True, kw_only=True)
class Communities(Refining, Clustering):
    resolution: Annotated[
        float | Iterable[float] | None, Flag(Heading.QUESTION, "R", repeated=True)
    ] = None
    """Higher gives more and smaller communities. Several give a row each."""
    runs: Annotated[int | None, Flag(Heading.METHODS, "N")] = None
    """Take the consensus of this many runs, and measure its stability. 1 is the plain clusterer.
    `cluster` takes 8 by default."""
    hold_back: Annotated[Amount | None, Flag(Heading.SAMPLING, "N|P%")] = None
    """The part of the budget that checks the communities. Default: 33% on a crawl, a store or over
    5M edges. With 0, a graph is scored whole."""


@dataclass(frozen=True, kw_only=True)
class RunOptions(
    Scoring, Estimating, Communities, Reconstructing, Sampled, Crawling, Sampling, Loading
):
    """All that decides a run's answer, and so all that a recipe stores."""

    hubs_by: Annotated[Literal["degree", "followers"] | None, Flag(Heading.QUESTION, "WHAT")] = None
    """Rank the top nodes by degree, or by followers."""
