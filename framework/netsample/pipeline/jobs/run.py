"""The general job: any combination of stages."""

from dataclasses import replace

from netsample.data.graph import Network
from netsample.io.joining.options import join_keywords
from netsample.options.jobs import RunJob
from netsample.options.keywords import keywords_of
from netsample.pipeline import defaults
from netsample.pipeline.jobs.performing import performed, result_of
from netsample.results.recipe import Recipe, request_of
from netsample.results.result import Result

SHOWN_ALIKE = {"budget", "seed", "jobs", "read"}
"""With no other options than these, ``run`` gives its demonstration."""


@keywords_of(RunJob)
def run(job: RunJob) -> Result:
    """Sample a network, then estimate, reconstruct, cluster and score as asked.

    A component is a name, ``"name:option=value"`` or an instance. A stage that is not named gets a
    default only if a named one needs it; with none named, the whole flow runs.

    >>> run("planted", sampler="random-walk", budget=500).sample.cost.queries
    500
    """
    if job.given.keys() <= SHOWN_ALIKE:
        job = replace(job, source=defaults.DEMONSTRATION, access="crawl")
    request = request_of(job, read=None)
    # A loaded graph is not read again.
    stored = join_keywords(request.read) if isinstance(job.source, Network) else request.read
    request = Recipe.of(request, read={**stored, **(job.read or {})})
    return performed(job, lambda: result_of(request, job.source))
