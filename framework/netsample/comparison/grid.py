"""What a comparison runs: each sampler, at each size, for each repeat."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from netsample.comparison.calibration import EstimateError
from netsample.comparison.cell import Cell
from netsample.data.node_set import Origin
from netsample.interfaces.metric import Metric
from netsample.registry.specs import by_label
from netsample.results.recipe import Recipe

MOST_RUNS = 1_000_000
OWN = {"read", "truth", "estimators"}
"""Keywords that the grid keeps as the user gave them, while the recipes hold more."""


@dataclass(frozen=True)
class Grid:
    recipes: Mapping[str, Recipe]
    """Each sampler's complete recipe, but for the size and the repeat's seed."""
    swept: Literal["budget", "draws"]
    sizes: list[int]
    repeats: int
    target_error: float | None
    truth: str | None
    """As the user named it. The recipes hold what was read from there."""
    origin: Origin
    nodes: int
    edges: int
    estimators: tuple[str, ...] = ()
    """The labels of the estimators that are scored against their exact values."""

    @property
    def shared(self) -> Recipe:
        """A recipe in which to read what all samplers have in common."""
        return next(iter(self.recipes.values()))

    @property
    def metrics(self) -> dict[str, Metric]:
        """What is scored: each estimator's error, under its label, and then the metrics."""
        return dict.fromkeys(self.estimators, EstimateError()) | by_label(self.shared.metrics)

    @property
    def unit(self) -> str:
        return "queries" if self.swept == "budget" else "draws"

    def seed_of(self, repeat: int) -> int:
        """A repeat's seed: the same at all sizes, which smooths the curves.

        Comparisons with different seeds have no repeat in common.
        """
        return self.shared.seed * MOST_RUNS + repeat

    def cells(self) -> list[Cell]:
        cells = []
        for repeat in range(self.repeats):
            for name, recipe in self.recipes.items():
                for size in self.sizes if recipe.sampler and recipe.sampler.budgeted else [None]:
                    own = Recipe.of(recipe, seed=self.seed_of(repeat), **{str(self.swept): size})
                    cells.append(Cell(name, size, repeat, own, self.estimators))
        return cells

    def keywords(self) -> dict[str, Any]:
        """The keywords of ``compare`` that give this grid again."""
        shared = "reconstructor", "clusterer", "metrics", "access", "start", "seed"
        return {
            "source": self.origin.location,
            "read": dict(self.origin.options),
            "samplers": [recipe.sampler for recipe in self.recipes.values()],
            "budgets" if self.swept == "budget" else "draws": self.sizes,
            "repeats": self.repeats,
            "estimators": [by_label(self.shared.estimators)[label] for label in self.estimators],
            "truth": self.truth,
            "target_error": self.target_error,
        } | {key: getattr(self.shared, key) for key in shared}

    def to_dict(self) -> dict[str, Any]:
        """The keywords, as JSON holds them."""
        samplers = [recipe.to_dict()["sampler"] for recipe in self.recipes.values()]
        keywords = self.keywords() | {"samplers": samplers, "estimators": [*self.estimators]}
        plain = self.shared.to_dict()
        if not self.estimators:
            del keywords["estimators"]
        return keywords | {key: plain[key] for key in plain.keys() & keywords.keys() - OWN}
