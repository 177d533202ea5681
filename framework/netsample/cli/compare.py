from dataclasses import dataclass
from functools import partial
from typing import Annotated

import netsample as ns
from netsample.cli import options
from netsample.cli.deliver import deliver
from netsample.cli.joining import Joining
from netsample.cli.options import component, option


@dataclass
class Keywords:
    """The options that ``ns.compare`` takes under the same names."""

    samplers: Annotated[list[str] | None, component("sampler", "A sampler to try. Repeatable.")] = (
        None
    )
    budgets: Annotated[
        list[str] | None, option("--budget", "N|P%", "A number of queries to try. Repeatable.")
    ] = None
    draws: Annotated[
        list[int] | None, option("--draws", "N", "Or a number of draws to try. Repeatable.")
    ] = None
    repeats: Annotated[
        int | None, option("--repeats", "N", "Runs of each sampler at each size. Default: 10.")
    ] = None
    reconstructor: options.ReconstructorName = None
    clusterer: options.ClustererName = None
    estimators: Annotated[
        list[str] | None,
        component(
            "estimator", "Score its error, and its intervals' coverage and width. Repeatable."
        ),
    ] = None
    metrics: options.MetricNames = None
    truth: options.Truth = None
    attributes: options.Attributes = None
    target_error: Annotated[
        float | None, option("--target-error", "E", "Advise the cheapest way to get this close.")
    ] = None
    access: options.Access = None
    start: options.Start = None
    seed: options.Seed = None
    jobs: options.Jobs = None


def compare(
    *,
    location: options.Location = None,
    keywords: Keywords,
    output: options.Output,
    reading: options.Reading,
    joining: Joining,
) -> None:
    """Find out which sampler to use, and how large a sample.

    Runs each sampler at each size several times, and scores every run against the whole graph.
    If it is interrupted, the same command goes on where it stopped.
    """
    from netsample.comparison.result import FILES

    read = reading.given() | joining.given()
    scheduler = read.pop("scheduler", None)
    work = partial(
        ns.compare, location, **vars(keywords), read=read, scheduler=scheduler, out=output.out
    )
    deliver(work, output, names=FILES)
