"""A run's budget, and how its stages share it."""

from dataclasses import dataclass, field
from math import ceil

import numpy as np

from netsample.access.budget import default_budget, resolve_access, resolve_amount
from netsample.data.graph import Access
from netsample.errors import InputError
from netsample.pipeline import defaults
from netsample.pipeline.planning.facts import SourceFacts
from netsample.registry.specs import name_of
from netsample.results.recipe import Recipe

WITH_NEIGHBORS = 3
"""With the queries of the draws' neighbours, a run makes this many times the sampler's."""
SAMPLED_EDGES, NODES_PER_EXTRA_EDGE = 1_000_000, 8
"""For ``--refine``, the default budget is cut so that the sample has at most this many edges, plus
one for each so many nodes. A larger sample costs more than it saves."""
FEWEST_TO_REFINE = 200


@dataclass(frozen=True)
class Limits:
    """Budgets are in queries. One that is ``None`` sets no limit."""

    access: frozenset[Access] = field(default_factory=frozenset)
    budget: int | None = None
    """That of the whole run."""
    sampler_budget: int | None = None
    draws: int | None = None
    hold_back: int | str = 0
    queries_neighbors: bool = False
    """Whether an estimator needs the degrees of the draws' neighbours, and they are not free."""

    def with_neighbors(self, spent: int) -> int:
        """The most queries of a sampler that ``spent`` so many, and of its draws' neighbours."""
        if self.budget:
            return self.budget - _held_back(self.hold_back, self.budget)
        return WITH_NEIGHBORS * spent

    def with_check(self, spent: int) -> int:
        """The queries of both samples. After ``draws``, the second is in proportion."""
        if self.budget and not self.draws:
            return self.budget
        if isinstance(self.hold_back, int):
            total = spent + self.hold_back
        else:
            total = ceil(spent * 1000 / (1000 - _held_back(self.hold_back, 1000)))
        return min(total, self.budget or total)


def limits_for(recipe: Recipe, source: SourceFacts) -> Limits:
    if (sampler := recipe.sampler) is None:
        return Limits()
    access, hold_back = resolve_access(recipe.access, source.offers), recipe.hold_back or 0
    neighbors = "degrees" not in access and any(e.needs_neighbors for e in recipe.estimators or ())
    if recipe.target_error and (recipe.draws or not sampler.budgeted):
        raise InputError(
            "--target-error decides how much to sample. Leave out --draws, and any sampler that "
            "reads every node. --budget sets a limit."
        )
    if recipe.target_error and neighbors:
        raise InputError(
            "--target-error cannot plan the queries that an estimator makes of the draws' "
            "neighbours. Give --budget instead."
        )
    if not sampler.budgeted and (recipe.budget or recipe.draws):
        raise InputError(
            f"The sampler {name_of(sampler)!r} reads every node, so it cannot keep to a "
            "budget. Leave out --budget and --draws, or choose another sampler."
        )
    budget = own = budget_of(recipe, source) if sampler.budgeted else None
    if budget:
        own = budget - _held_back(hold_back, budget)
        own = max(own // WITH_NEIGHBORS, 1) if neighbors else own
    if recipe.draws and not sampler.repeats:
        most = resolve_amount(recipe.draws, source.nodes, "number of draws", "nodes")
        own = min(own or most, most)
    return Limits(access, budget, own, recipe.draws, hold_back, neighbors)


def budget_of(recipe: Recipe, source: SourceFacts) -> int | None:
    """The most queries of the whole run, if they are limited."""
    if recipe.budget:
        return resolve_amount(recipe.budget, source.nodes, "budget", "nodes")
    if recipe.target_error:
        return source.nodes or defaults.OPEN_ENDED_BUDGET
    return None if recipe.draws else default_budget(source.nodes)


def budget_to_refine(request: Recipe, source: SourceFacts) -> int | None:
    """A budget below the usual one, if ``--refine`` would start from too many edges with that."""
    budgeted = request.sampler is None or request.sampler.budgeted
    if not (request.refine and budgeted and source.degrees) or request.draws:
        return None
    degrees = source.degrees()
    if degrees.sum() <= (room := SAMPLED_EDGES + len(degrees) // NODES_PER_EXTRA_EDGE):
        return None
    usual = default_budget(len(degrees))
    longest = np.sort(np.partition(degrees, -usual)[-usual:])[::-1]
    fitting = max(int(np.searchsorted(np.cumsum(longest), room)), FEWEST_TO_REFINE)
    return fitting if fitting < usual else None


def _held_back(hold_back: int | str, budget: int) -> int:
    """How many of a budget's queries the sampler does not get."""
    if isinstance(amount := hold_back, str):
        amount = resolve_amount(amount, budget, "hold-back", "queries")
    if amount >= budget > 1:
        raise InputError(
            f"A hold-back of {hold_back} leaves nothing of the budget of {budget:,} to find "
            f"communities with. Lower it, or leave it out for {defaults.HOLD_BACK}."
        )
    return min(amount, budget - 1)
