"""The job for central nodes. It is a run whose one metric is a centrality."""

from typing import cast

from netsample.errors import InputError
from netsample.interfaces.centrality import Centrality
from netsample.options.jobs import RankJob
from netsample.options.keywords import keywords_of
from netsample.pipeline import defaults
from netsample.pipeline.jobs.performing import performed, result_of
from netsample.pipeline.planning.facts import SourceFacts
from netsample.pipeline.planning.plan import require_followers
from netsample.pipeline.planning.samplers import can_read_all
from netsample.registry.catalog import catalog
from netsample.registry.specs import create, name_of, parse_spec
from netsample.results.recipe import Recipe, request_of
from netsample.results.result import Result


@keywords_of(RankJob)
def rank(job: RankJob) -> Result:
    """Find a network's most central nodes, and how sure their order is.

    A graph in memory or in a store is ranked whole, unless you give a ``budget``. Any other source
    is crawled. ``to_frame()`` has every node, the most central first.

    >>> rank("karate", centrality="betweenness").to_frame()["node"].head(2).to_list()
    [1, 34]
    """
    request = request_of(job, target_error=None, metrics=[_centrality(job)])
    return performed(job, lambda: result_of(request, job.source, _for_ranking))


def _centrality(job: RankJob) -> Centrality:
    spec = job.centrality or defaults.CENTRALITY
    name = parse_spec(spec)[0] if isinstance(spec, str) else None
    is_listed = name is None or name in (entry.name for entry in catalog().entries("metric"))
    if not (is_listed and isinstance(found := create("metric", spec), Centrality)):
        known = catalog().names_that("metric", lambda each: issubclass(each, Centrality))
        raise InputError(f"{name or spec!r} is no centrality. Choose from: {known}.")
    asked = {key: job.given[key] for key in ("top", "target_error") if key in job.given}
    return cast(Centrality, create("metric", found, **asked))


def _for_ranking(request: Recipe, source: SourceFacts) -> Recipe:
    (centrality,) = cast(list[Centrality], request.metrics)
    if centrality.needs_directions:
        require_followers(source, name_of(centrality))
    if source.sampled:
        return request
    sampler = defaults.WHOLE if can_read_all(request, source) else None
    return Recipe.of(request, sampler=request.sampler or sampler or defaults.RANKING_CRAWLER)
