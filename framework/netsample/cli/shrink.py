from dataclasses import dataclass
from functools import partial
from typing import Annotated

import netsample as ns
from netsample.cli import options
from netsample.cli.deliver import deliver
from netsample.cli.joining import Joining


@dataclass
class Keywords:
    """The options that ``ns.shrink`` takes under the same names."""

    nodes: Annotated[
        str | None,
        options.option("--nodes", "N|P%", "The nodes to keep. Default: 2,000, or half of fewer."),
    ] = None
    include: Annotated[
        list[str] | None, options.option("--include", "ID", "A node to keep. Repeatable.")
    ] = None
    sampler: Annotated[
        str | None, options.component("sampler", "Chooses the nodes. Default: miniature.")
    ] = None
    attributes: options.Attributes = None
    metrics: options.MetricNames = None
    budget: Annotated[
        str | None,
        options.option("--budget", "N|P%", "The most nodes to read. Default: all of a file's."),
    ] = None
    access: options.Access = None
    start: options.Start = None
    seed: options.Seed = None
    jobs: options.Jobs = None


def shrink(
    *,
    location: options.NamedLocation,
    file: options.GraphFile,
    keywords: Keywords,
    score: options.Score = True,
    output: options.Output,
    reading: options.Reading,
    joining: Joining,
) -> None:
    """Write a small graph that looks like the whole, and score how alike they are."""
    keywords.metrics = options.metrics_to_run(keywords.metrics, score)
    read = reading.given() | joining.given()
    work = partial(ns.shrink, location, output=file, **vars(keywords), read=read)
    deliver(work, output)
