"""The front that thins out a known graph's edges, and scores what is left."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, cast

from netsample.errors import InputError
from netsample.interfaces.sparsifier import Sparsifier
from netsample.pipeline import defaults
from netsample.pipeline.execute import execute
from netsample.pipeline.fitting import samplers_that
from netsample.pipeline.writing import written
from netsample.registry.specs import Spec, create, name_of
from netsample.results.recipe import Recipe
from netsample.results.result import Result
from netsample.runtime.threads import using_jobs


def sparsify(
    source: Any,
    output: str | PathLike[str] | None = None,
    *,
    keep: int | str | None = None,
    sampler: Spec | None = None,
    clusterer: Spec | None = None,
    refine: bool = False,
    metrics: Iterable[Spec] | None = None,
    truth: Any = None,
    attributes: Any = None,
    seed: int | None = None,
    jobs: int | None = None,
    read: Mapping[str, Any] | None = None,
) -> Result:
    """Keep every node and exactly ``keep`` edges: a count, or a percentage. Default: 30%.

    The smaller graph is the result's ``reconstruction``, and is written to ``output`` if that is
    given. It has the user's own arcs and attributes.

    ``sampler`` names a sparsifier; by default several are tried. ``refine`` improves the
    communities on the full graph. ``metrics=[]`` skips the scorecard. ``read``
    holds keywords for ``load``, and the rest are as in ``run``.

    >>> sparsify("planted", keep=5000, metrics=[]).reconstruction.edge_count
    5000
    """
    recipe = Recipe.of(
        sampler=_sparsifier(sampler or defaults.SPARSIFIER, keep),
        reconstructor=defaults.OBSERVED,
        clusterer=clusterer or (defaults.CLUSTERER if refine else None),
        refine=refine or None,
        metrics=defaults.SPARSIFY_METRICS if metrics is None else metrics,
        truth=truth,
        attributes=attributes,
        seed=seed,
        read={"edge_attributes": True, **(read or {})},
    )
    with using_jobs(jobs):
        return written(lambda: execute(recipe, source), output, source, truth, *recipe.inputs)


def _sparsifier(spec: Spec, keep: int | str | None) -> Sparsifier:
    sampler = create("sampler", spec)
    if not isinstance(sampler, Sparsifier):
        raise InputError(
            f"The sampler {name_of(sampler)!r} cannot keep an exact number of edges. Use it with "
            f"`run`, or choose from: {samplers_that(lambda other: issubclass(other, Sparsifier))}."
        )
    return sampler if keep is None else cast(Sparsifier, create("sampler", sampler, keep=keep))
