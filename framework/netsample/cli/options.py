"""The options that commands share, in groups. Their names are those of the Python keywords."""

import os
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from netsample.registry.catalog import catalog


def option(flag: str, metavar: str, summary: str, **settings: Any) -> Any:
    return typer.Option(flag, metavar=metavar, help=summary, show_default=False, **settings)


def _limit_polars(jobs: int | None) -> int | None:
    """Limit polars's threads. It reads this variable on import, which comes after the options."""
    if jobs and jobs > 0 and "polars" not in sys.modules:
        os.environ["POLARS_MAX_THREADS"] = str(jobs)
    return jobs


def completer(kind: str | None) -> Callable[[str], list[str]]:
    """Offers the shell the names of one kind of component, or of all."""

    def names(incomplete: str) -> list[str]:
        return [e.name for e in catalog().entries(kind) if e.name.startswith(incomplete)]

    return names


def component(kind: str, summary: str) -> Any:
    flag = "--format" if kind == "source" else f"--{kind}"
    return option(flag, "NAME", summary, autocompletion=completer(kind))


Location = Annotated[
    str | None,
    typer.Argument(
        metavar="SOURCE",
        help="A graph file, or a generator such as planted:nodes=5000. Default: planted.",
        show_default=False,
    ),
]
NamedLocation = Annotated[
    str, typer.Argument(metavar="SOURCE", help="A graph file, a dataset or a generator.")
]
GraphFile = Annotated[
    str, typer.Argument(metavar="OUTPUT", help="The file to write, in any format of convert.")
]
SamplerName = Annotated[str | None, component("sampler", "Chooses which nodes to query.")]
ReconstructorName = Annotated[
    str | None, component("reconstructor", "Turns the sample into a graph.")
]
ClustererName = Annotated[str | None, component("clusterer", "Finds communities.")]
MetricNames = Annotated[list[str] | None, component("metric", "Scores the result. Repeatable.")]
EstimatorNames = Annotated[
    list[str] | None, component("estimator", "Infers a property of the network. Repeatable.")
]
Truth = Annotated[
    str | None,
    option("--truth", "NAME|FILE", "Known communities: a node attribute, or a file of them."),
]
Attributes = Annotated[
    str | None,
    option("--attributes", "FILE", "A table of nodes, and their attributes."),
]
Budget = Annotated[
    str | None, option("--budget", "N|P%", "The most distinct nodes to query. Default: 3%.")
]
Draws = Annotated[int | None, option("--draws", "N", "How many draws to keep, with repeats.")]
Access = Annotated[
    str | None,
    option("--access", "LIST", "Rehearse with less: crawl, or some of nodes,edges,degrees."),
]
Start = Annotated[list[str] | None, option("--start", "ID", "The node to crawl from. Repeatable.")]
Seed = Annotated[int | None, option("--seed", "N", "One seed gives one result. Default: 0.")]
Jobs = Annotated[
    int | None,
    option("--jobs", "N", "Threads to use. Default: one a core.", callback=_limit_polars),
]
Score = Annotated[bool, typer.Option("--score/--no-score", help="Whether to print the scorecard.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]


def metrics_to_run(named: list[str] | None, score: bool) -> list[str] | None:
    """``--no-score`` drops only the default metrics, which ``None`` stands for."""
    return named or (None if score else [])


@dataclass
class Reading:
    """The keywords of ``load``."""

    format: Annotated[
        str | None, component("source", "How to read SOURCE, if its name does not show it.")
    ] = None
    source: Annotated[
        str | None, option("--source", "COLUMN", "Where edges start: a name, or a number from 1.")
    ] = None
    target: Annotated[str | None, option("--target", "COLUMN", "Where edges end.")] = None
    neighbors: Annotated[
        str | None,
        option("--neighbors", "A,B|A..C", "The columns that list each source's neighbours."),
    ] = None
    weight: Annotated[
        str | None, option("--weight", "COLUMN", "The weights, or none to ignore them.")
    ] = None
    drop_negative: Annotated[
        bool | None, option("--drop-negative", "", "Drop the edges whose weights are negative.")
    ] = None
    skip_incomplete: Annotated[
        bool | None, option("--skip-incomplete", "", "Skip the rows that lack an end or a weight.")
    ] = None
    separator: Annotated[
        str | None, option("--separator", "MARK", "One character, or tab or space.")
    ] = None
    quotes: Annotated[
        bool | None, option("--quotes/--no-quotes", "", "Whether quotes may enclose a field.")
    ] = None
    header: Annotated[
        bool | None, option("--header/--no-header", "", "Whether the first row names the columns.")
    ] = None
    decimal: Annotated[str | None, option("--decimal", ".|,", "The weights' decimal mark.")] = None
    sheet: Annotated[str | None, option("--sheet", "NAME", "A workbook's sheet.")] = None
    encoding: Annotated[
        str | None, option("--encoding", "NAME", "Such as cp1252. Default: UTF-8.")
    ] = None
    directed: Annotated[
        bool | None,
        option("--directed/--undirected", "", "Keep directions. Default: if the format has them."),
    ] = None
    mutual: Annotated[
        bool | None, option("--mutual", "", "Keep only edges given in both directions.")
    ] = None
    matrix: Annotated[
        bool | None, option("--matrix", "", "Read a table as a matrix, and not as edges.")
    ] = None
    two_mode: Annotated[
        bool | None,
        option("--two-mode/--one-mode", "", "Whether edges join two kinds of node, or one."),
    ] = None
    largest_component: Annotated[
        bool | None, option("--largest-component", "", "Keep only the largest component.")
    ] = None
    api_url: Annotated[
        str | None, option("--api-url", "URL", "A web source's address, if not the usual one.")
    ] = None
    cache: Annotated[
        str | None, option("--cache", "FILE", "Where a crawl keeps its answers, to resume from.")
    ] = None
    offline: Annotated[bool | None, option("--offline", "", "Read only the crawl's cache.")] = None
    max_requests: Annotated[
        int | None, option("--max-requests", "N", "The most requests to send to a web source.")
    ] = None
    max_list: Annotated[
        int | None, option("--max-list", "N", "Leave out accounts with longer lists than this.")
    ] = None
    table: Annotated[
        str | None, option("--table", "NAME", "The database table that holds the edges.")
    ] = None
    scheduler: Annotated[
        str | None, option("--scheduler", "ADDRESS", "A Dask cluster, for compare or dask:FOLDER.")
    ] = None

    def given(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value is not None}


@dataclass
class Output:
    """Where a result goes."""

    details: Annotated[
        bool, typer.Option("--details", help="Print every table, and how the run was made.")
    ] = False
    as_json: AsJson = False
    out: Annotated[
        Path | None, option("--out", "DIR", "Write result.json and CSV tables to this folder.")
    ] = None
    reports: Annotated[
        list[Path] | None,
        option("--report", "FILE", "Write an .html page, or its figures as .png, .svg or .pdf."),
    ] = None
