"""The job that thins out a known graph's edges, and scores what is left."""

from netsample.errors import InputError
from netsample.interfaces.sampler import Sampler
from netsample.interfaces.sparsifier import Sparsifier
from netsample.options.jobs import SparsifyJob
from netsample.options.keywords import keywords_of
from netsample.pipeline import defaults
from netsample.pipeline.jobs.performing import performed, result_of
from netsample.pipeline.planning.samplers import samplers_that
from netsample.registry.specs import Spec, create, name_of
from netsample.results.recipe import request_of
from netsample.results.result import Result


@keywords_of(SparsifyJob)
def sparsify(job: SparsifyJob) -> Result:
    """Keep every node and exactly ``keep`` edges: a count, or a percentage.

    The smaller graph is the result's ``reconstruction``, and is written to ``output`` if that is
    given. It has the user's own arcs and attributes.

    >>> sparsify("planted", keep=5000, metrics=[]).reconstruction.edge_count
    5000
    """
    request = request_of(
        job,
        sampler=_sparsifier(job.sampler or defaults.SPARSIFIER, job.keep),
        reconstructor=defaults.OBSERVED,
        metrics=job.given.get("metrics", defaults.SPARSIFY_METRICS),
        read={"edge_attributes": True, **(job.read or {})},
    )
    return performed(job, lambda: result_of(request, job.source))


def _sparsifier(spec: Spec, keep: int | str | None) -> Sampler:
    sampler = create("sampler", spec)
    if not isinstance(sampler, Sparsifier):
        raise InputError(
            f"The sampler {name_of(sampler)!r} cannot keep an exact number of edges. Use it with "
            f"`run`, or choose from: {samplers_that(lambda other: issubclass(other, Sparsifier))}."
        )
    return sampler if keep is None else create("sampler", sampler, keep=keep)
