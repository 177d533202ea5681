from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import netsample as ns
from netsample.cli import options
from netsample.cli.deliver import deliver
from netsample.cli.joining import Joining
from netsample.runtime.guard import inputs_in


@dataclass
class Keywords:
    """The options that ``ns.run`` takes under the same names."""

    sampler: options.SamplerName = None
    reconstructor: options.ReconstructorName = None
    clusterer: options.ClustererName = None
    metrics: options.MetricNames = None
    estimators: options.EstimatorNames = None
    refine: Annotated[
        bool | None,
        options.option("--refine", "", "Extend the communities to every node of the graph."),
    ] = None
    hubs_by: Annotated[
        str | None,
        options.option("--hubs-by", "WHAT", "Rank the top nodes by degree, or by followers."),
    ] = None
    truth: options.Truth = None
    attributes: options.Attributes = None
    budget: options.Budget = None
    hold_back: Annotated[
        str | None,
        options.option(
            "--hold-back",
            "N|P%",
            "The part of the budget that checks the communities. Default: 33% on a crawl, a store "
            "or over 5M edges. With 0, a graph is scored whole.",
        ),
    ] = None
    draws: options.Draws = None
    access: options.Access = None
    start: options.Start = None
    seed: options.Seed = None
    jobs: options.Jobs = None


def run(
    *,
    location: options.Location = None,
    keywords: Keywords,
    recipe: Annotated[
        Path | None,
        options.option("--recipe", "FILE", "Take options from a TOML file or a result.json."),
    ] = None,
    output: options.Output,
    reading: options.Reading,
    joining: Joining,
) -> None:
    """Sample a graph, find its communities, and score them.

    A component is NAME or NAME:option=value,... (see `netsample plugins list`). Name any stages,
    and those they need get defaults. Name none, and the whole flow runs.
    """
    from netsample.results.recipe import stored

    base = stored(recipe)  # once, as a pipe cannot be read again
    read = reading.given() | joining.given()
    read |= {"edge_attributes": True} if output.out else {}
    work = partial(ns.run, location, **vars(keywords), read=read, recipe=base)
    deliver(work, output, recipe, *base.values(), *inputs_in(base.get("read")))
