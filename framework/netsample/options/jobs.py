"""A class for each job. Its docstring is the command's help, and its fields are the options."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from os import PathLike
from typing import Annotated, Any, ClassVar

from netsample.options.flags import Flag, Flags, Heading, options_of
from netsample.options.groups import (
    Amount,
    Clustering,
    Communities,
    Crawling,
    Estimating,
    Loading,
    Reconstructing,
    Refining,
    RunOptions,
    Sampled,
    Sampling,
    Scoring,
    Seeded,
    Spec,
    component,
)
from netsample.options.reading import Joining, Reading, SurveyColumns
from netsample.options.stored import RecipeLike, stored_options
from netsample.runtime.guard import inputs_in

_SOURCE = Flag(Heading.ARGUMENTS, "SOURCE", required=True, is_input=True)
_OUTPUT = Flag(Heading.ARGUMENTS, "OUTPUT", required=True)


@dataclass(frozen=True, kw_only=True)
class Job(Loading):
    """A request, as it was typed or called. ``Recipe`` checks the values."""

    command: ClassVar[str]

    jobs: Annotated[int | None, Flag(Heading.OTHER, "N")] = None
    """Threads to use. Default: one a core."""

    def __post_init__(self) -> None:
        for option in options_of(type(self)):  # an iterator could be read only once
            if option.flag.repeated and isinstance(items := getattr(self, option.name), Iterator):
                object.__setattr__(self, option.name, list(items))

    @property
    def stored(self) -> dict[str, Any]:
        """The options that come from a recipe."""
        return {}

    @property
    def given(self) -> dict[str, Any]:
        """The options that were set, in the job itself or in its recipe."""
        own = ((each.name, getattr(self, each.name)) for each in fields(self))
        values = (*self.stored.items(), *own)
        return {name: value for name, value in values if value is not None}

    @property
    def inputs(self) -> list[object]:
        """All that may name a file which the job reads. No output may replace one."""
        names = [option.name for option in options_of(type(self)) if option.flag.is_input]
        named = map(self.given.get, names)
        return [*named, *inputs_in(self.read), *inputs_in(self.stored.get("read"))]


@dataclass(frozen=True, kw_only=True)
class _Scored(Scoring, Job):
    score: Annotated[bool | None, Flag(Heading.OUTPUT, "", "--score/--no-score")] = None
    """Whether to run the default metrics."""

    @property
    def given(self) -> dict[str, Any]:
        """``--no-score`` is how the command line says ``metrics=[]``."""
        given = super().given
        unscored = self.score is False or given.get("metrics") in ([], ())
        return given | {"metrics": self.metrics or [], "score": False} if unscored else given


@dataclass(frozen=True, kw_only=True)
class _Writing(Job):
    source: Annotated[Any, _SOURCE] = field(kw_only=False)
    """A graph file, a database, a web API, a dataset or a generator."""
    output: Annotated[str | PathLike[str] | None, _OUTPUT] = field(default=None, kw_only=False)
    """The file to write, in the format that its name shows."""


@dataclass(frozen=True, kw_only=True)
class RunJob(_Scored, RunOptions):
    """Sample a network, then cluster, estimate and score with any methods.

        netsample run
        netsample run edges.csv --budget 10% --report report.html
        netsample run edges.csv --refine --out communities
        netsample run edges.csv --sampler random-walk:walkers=4 --metric ami

    A component is NAME or NAME:option=value,... (see `netsample plugins list`). Name any stages,
    and those they need get defaults. Name none, and the whole flow runs.
    """

    command = "run"

    recipe: Annotated[RecipeLike | None, Flag(Heading.OTHER, "FILE", is_input=True)] = None
    """Take the options that are not given from a TOML file or a result.json.

    Or from an earlier ``result.recipe``.
    """

    @cached_property  # a pipe can be read only once
    def stored(self) -> dict[str, Any]:
        return stored_options(self.recipe)


@dataclass(frozen=True, kw_only=True)
class ClusterJob(Job, Scoring, Communities, Sampled, Crawling):
    """Find a network's communities, and which of them to believe.

        netsample cluster edges.csv --attributes nodes.csv --out communities
        netsample cluster edges.csv --access crawl --budget 3000
        netsample cluster edges.csv --around 7 --around 12

    A file is clustered whole, a store from a sample that is refined to every node, and any other
    source from a crawl.
    """

    command = "cluster"

    around: Annotated[
        Hashable | list[Hashable] | None, Flag(Heading.QUESTION, "ID", repeated=True)
    ] = None
    """Find only the community of this node."""
    budget: Annotated[Amount | None, Flag(Heading.SAMPLING, "N|P%")] = None
    """The most nodes to query. Default: all of a file's, 3% of others, and 300 with --around."""
    sampler: Annotated[Spec | None, component("sampler")] = None
    """Chooses which nodes to query."""


@dataclass(frozen=True, kw_only=True)
class RankJob(Job, Seeded, Sampled, Crawling):
    """Find the most central nodes, and how sure their order is.

        netsample rank edges.csv --centrality betweenness
        netsample rank edges.csv --directed --centrality pagerank --top 50 --out ranks
        netsample rank edges.csv --centrality degree --access crawl --budget 1000

    A file or a store is ranked whole: exactly if that is cheap, and otherwise with intervals. Any
    other source is crawled, and what was seen is ranked.
    """

    command = "rank"

    centrality: Annotated[Spec | None, Flag(Heading.QUESTION, "NAME", kind="metric")] = None
    """degree, followers, pagerank, betweenness, closeness or a plugin's. Default: pagerank."""
    top: Annotated[Amount | None, Flag(Heading.QUESTION, "N|P%")] = None
    """How many nodes to list. Default: 20."""
    target_error: Annotated[float | str | None, Flag(Heading.SAMPLING, "P%")] = None
    """Sample paths until each of their values is known to this share. Default: 5%."""
    budget: Annotated[Amount | None, Flag(Heading.SAMPLING, "N|P%")] = None
    """The most nodes to query. Default: all of a file's or a store's, and 3% of others."""
    sampler: Annotated[Spec | None, component("sampler")] = None
    """Chooses which nodes to query."""


@dataclass(frozen=True, kw_only=True)
class EstimateJob(Job, Scoring, Estimating, Sampled, Crawling, Sampling):
    """Estimate degrees, attributes and more, with error bars.

        netsample estimate edges.csv --budget 2000
        netsample estimate edges.csv --attributes nodes.csv --by group
        netsample estimate edges.csv --estimator triangles --target-error triangles=20%
        netsample estimate edges.csv --sampled edges=10% --population 200000

    It uses the best design that the source's access allows, and says when a result should not be
    trusted. SOURCE may also be a respondent-driven survey or a crawl's log, with a degree column.
    """

    command = "estimate"

    attributes: Annotated[Any, Flag(Heading.QUESTION, "FILE", is_input=True)] = None
    """A table of nodes, whose columns to estimate.

    Or a mapping from names to functions of a node's id.
    """
    read: Annotated[Mapping[str, Any] | None, Flags(Reading, Joining, SurveyColumns)] = None


@dataclass(frozen=True, kw_only=True)
class ShrinkJob(_Writing, _Scored, Crawling):
    """Write a small graph that looks like the whole, and score how alike they are.

        netsample shrink edges.csv small.csv --nodes 200
        netsample shrink edges.csv small.graphml --attributes nodes.csv --include 7

    It has exactly that many nodes, and the edges among them.
    """

    command = "shrink"

    nodes: Annotated[Amount | None, Flag(Heading.QUESTION, "N|P%")] = None
    """The nodes to keep. Default: 2,000, or half of fewer."""
    include: Annotated[
        Hashable | Iterable[Hashable] | None, Flag(Heading.QUESTION, "ID", repeated=True)
    ] = None
    """A node to keep."""
    budget: Annotated[Amount | None, Flag(Heading.SAMPLING, "N|P%")] = None
    """The most nodes to read. Default: all of a file's, and otherwise a multiple of the size."""
    sampler: Annotated[Spec | None, component("sampler")] = None
    """Chooses the nodes. Any sampler may be named, for comparison. Default: miniature."""


@dataclass(frozen=True, kw_only=True)
class SparsifyJob(_Writing, _Scored, Refining, Clustering):
    """Keep every node and fewer edges, and score what survived.

        netsample sparsify edges.csv sparse.csv --keep 40%
        netsample sparsify edges.csv sparse.csv --sampler local-degree --no-score

    It writes exactly that many edges.
    """

    command = "sparsify"

    keep: Annotated[Amount | None, Flag(Heading.QUESTION, "N|P%")] = None
    """The edges to keep. Default: 30%."""
    sampler: Annotated[Spec | None, component("sampler")] = None
    """The sparsifier. Default: the best of several."""


@dataclass(frozen=True, kw_only=True)
class CompareJob(Job, Scoring, Clustering, Reconstructing, Crawling):
    """Find out which sampler to use, and how large a sample.

        netsample compare edges.csv --target-error 0.05
        netsample compare edges.csv --access crawl --estimator mean-degree
        netsample compare edges.csv --sampler node --sampler tours --budget 100 --budget 200

    Runs each sampler at each size several times, and scores every run against the whole graph.
    If it is interrupted, the same command goes on where it stopped.
    """

    command = "compare"

    samplers: Annotated[
        Iterable[Spec] | None, component("sampler", Heading.QUESTION, repeated=True)
    ] = None
    """A sampler to try."""
    estimators: Annotated[
        Iterable[Spec] | None, component("estimator", Heading.QUESTION, repeated=True)
    ] = None
    """Score its error against its own exact value, and its intervals' coverage and width."""
    target_error: Annotated[float | None, Flag(Heading.QUESTION, "ERROR")] = None
    """Advise the cheapest sampler and size that get this close."""
    budgets: Annotated[
        Iterable[Amount] | Amount | None, Flag(Heading.SAMPLING, "N|P%", "--budget", repeated=True)
    ] = None
    """A number of queries to try."""
    draws: Annotated[Iterable[int] | int | None, Flag(Heading.SAMPLING, "N", repeated=True)] = None
    """Or a number of draws to try."""
    repeats: Annotated[int | None, Flag(Heading.SAMPLING, "N")] = None
    """Runs of each sampler at each size. Default: 10."""
    out: Annotated[str | PathLike[str] | None, Flag(Heading.OUTPUT, "DIR")] = None
    """Write result.json, CSV tables and the plot to this folder."""
    scheduler: Annotated[str | None, Flag(Heading.REMOTE, "ADDRESS")] = None
    """A Dask cluster to send the runs to, in place of joblib."""


@dataclass(frozen=True, kw_only=True)
class InfoJob(Job):
    """Count a graph's nodes, edges and components.

        netsample info edges.csv

    Reciprocity is the share of a directed graph's arcs that are returned.
    """

    command = "info"


@dataclass(frozen=True, kw_only=True)
class ConvertJob(_Writing):
    """Write a graph in another format, or as a store that opens at once.

        netsample convert edges.csv edges.nsg
        netsample convert edges.csv graph.graphml --attributes nodes.csv

    OUTPUT ends in .nsg (the store), .csv, .tsv, .txt, .edges, .parquet, .adjlist, .mtx, .graph,
    .gr, .dimacs, .net, .gml, .graphml, .gexf or .npz. Add .gz, .bz2 or .xz to compress it.
    """

    command = "convert"
