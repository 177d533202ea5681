from dataclasses import dataclass
from functools import partial
from typing import Annotated

import netsample as ns
from netsample.cli import options
from netsample.cli.deliver import deliver
from netsample.cli.joining import Joining


@dataclass
class Survey:
    """How to read a respondent-driven survey."""

    population: Annotated[
        str | None, options.option("--population", "N", "How many people a survey was drawn from.")
    ] = None
    id: Annotated[str | None, options.option("--id", "COLUMN", "A survey's respondents.")] = None
    degree: Annotated[str | None, options.option("--degree", "COLUMN", "Their network sizes.")] = (
        None
    )
    recruiter: Annotated[
        str | None, options.option("--recruiter", "COLUMN", "Their recruiters' ids.")
    ] = None
    own_coupon: Annotated[
        str | None, options.option("--own-coupon", "COLUMN", "The coupon that each came with.")
    ] = None
    coupons: Annotated[
        str | None, options.option("--coupons", "A,B,C", "The columns of coupons handed out.")
    ] = None


@dataclass
class Keywords:
    """The options that ``ns.estimate`` takes under the same names."""

    target_error: Annotated[
        str | None,
        options.option(
            "--target-error",
            "ERROR",
            "Sample until the error is this small: a KS error such as 0.01, or an estimator's, as "
            "in mean-degree=0.5 or mean-degree=2%.",
        ),
    ] = None
    estimators: options.EstimatorNames = None
    attributes: Annotated[
        str | None,
        options.option("--attributes", "FILE", "A table of nodes, whose columns to estimate."),
    ] = None
    by: Annotated[
        str | None,
        options.option("--by", "COLUMN", "Estimate for each value of this attribute, and compare."),
    ] = None
    sampler: options.SamplerName = None
    metrics: options.MetricNames = None
    budget: options.Budget = None
    draws: options.Draws = None
    access: options.Access = None
    start: options.Start = None
    seed: options.Seed = None
    jobs: options.Jobs = None


def estimate(
    *,
    location: options.Location = None,
    keywords: Keywords,
    output: options.Output,
    survey: Survey,
    reading: options.Reading,
    joining: Joining,
) -> None:
    """Estimate the mean degree and the degree distribution, with error bars.

    It uses the best design that the source's access allows, and says when a result should not be
    trusted. SOURCE may also be a respondent-driven survey or a crawl's log, with a degree column.
    """
    read = reading.given() | joining.given()
    read |= {k: v for k, v in vars(survey).items() if v is not None}
    deliver(partial(ns.estimate, location, **vars(keywords), read=read), output)
