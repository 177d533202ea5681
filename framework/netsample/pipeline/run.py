"""The general front: any combination of stages."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from netsample.data.network import Network
from netsample.io.joining.options import join_keywords
from netsample.pipeline.execute import execute
from netsample.registry.specs import Spec
from netsample.results.recipe import Recipe, RecipeLike
from netsample.results.result import Result
from netsample.runtime.guard import files_of
from netsample.runtime.threads import using_jobs


def run(
    source: Any = None,
    *,
    sampler: Spec | None = None,
    reconstructor: Spec | None = None,
    clusterer: Spec | None = None,
    metrics: Iterable[Spec] | None = None,
    estimators: Iterable[Spec] | None = None,
    refine: bool | None = None,
    hubs_by: str | None = None,
    truth: Any = None,
    attributes: Any = None,
    budget: int | str | None = None,
    hold_back: int | str | None = None,
    draws: int | None = None,
    access: str | Iterable[str] | None = None,
    start: Hashable | list[Hashable] | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    read: Mapping[str, Any] | None = None,
    recipe: RecipeLike | None = None,
) -> Result:
    """Sample a network, then estimate, reconstruct, cluster and score as asked.

    ``source`` is anything that ``load`` takes or returns, or an ``Oracle``. A component is a
    name, ``"name:option=value"`` or an instance. A stage that is not named gets a default only
    if a named one needs it; with none named, the whole flow runs. ``metrics=[]`` skips scoring.

    ``refine`` extends the sample's communities to every node. ``hold_back`` is the part of the
    budget that checks them on fresh draws: by default a third on a crawl, a store or a graph of
    over 5 million edges, and otherwise 0. ``hubs_by="followers"`` ranks the top nodes of a
    directed network by in-degree.

    ``truth`` gives known communities to score against: a node attribute's name, a file, a mapping
    from node to label, a set of nodes for each community, or a ``Partition``.
    ``attributes`` is a table of nodes, whose columns they take. The keywords of ``load`` that say
    how to join it go in ``read``.

    ``budget`` limits the distinct nodes queried (``5000`` or ``"3%"``), and ``draws`` the draws
    kept. ``access`` narrows what the sampler may use, as in ``"crawl"`` or ``"nodes,edges"``.
    The seed is 0 unless given. ``read`` holds keywords for ``load``. ``recipe`` supplies what the
    keywords do not: a TOML file, a ``result.json``, or an earlier ``result.recipe``.

    >>> run("planted", sampler="random-walk", budget=500).sample.cost.queries
    500
    """
    chosen = Recipe.of(
        recipe,
        sampler=sampler,
        reconstructor=reconstructor,
        clusterer=clusterer,
        metrics=metrics,
        estimators=estimators,
        refine=refine,
        hubs_by=hubs_by,
        truth=truth,
        attributes=attributes,
        budget=budget,
        hold_back=hold_back,
        draws=draws,
        access=access,
        start=start,
        seed=seed,
    )
    # A loaded graph is not read again.
    earlier = join_keywords(chosen.read) if isinstance(source, Network) else chosen.read
    with using_jobs(jobs):
        result = execute(Recipe.of(chosen, read={**earlier, **(read or {})}), source)
    return replace(result, inputs=result.inputs | files_of(recipe))
