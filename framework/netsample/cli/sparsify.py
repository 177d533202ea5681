from dataclasses import dataclass
from functools import partial
from typing import Annotated

import typer

import netsample as ns
from netsample.cli import options
from netsample.cli.deliver import deliver
from netsample.cli.joining import Joining


@dataclass
class Keywords:
    """The options that ``ns.sparsify`` takes under the same names."""

    keep: Annotated[
        str | None, options.option("--keep", "N|P%", "The edges to keep. Default: 30%.")
    ] = None
    sampler: Annotated[
        str | None, options.component("sampler", "The sparsifier. Default: the best of several.")
    ] = None
    clusterer: options.ClustererName = None
    refine: Annotated[
        bool, typer.Option("--refine", help="Improve the communities on the full graph.")
    ] = False
    metrics: options.MetricNames = None
    truth: options.Truth = None
    attributes: options.Attributes = None
    seed: options.Seed = None
    jobs: options.Jobs = None


def sparsify(
    *,
    location: options.NamedLocation,
    file: options.GraphFile,
    keywords: Keywords,
    score: options.Score = True,
    output: options.Output,
    reading: options.Reading,
    joining: Joining,
) -> None:
    """Keep every node and an exact number of edges, write them, and score what survived."""
    keywords.metrics = options.metrics_to_run(keywords.metrics, score)
    read = reading.given() | joining.given()
    work = partial(ns.sparsify, location, output=file, **vars(keywords), read=read)
    deliver(work, output)
