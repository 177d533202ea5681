"""Which command repeats a run."""

from netsample.interfaces.shrinker import Shrinker
from netsample.interfaces.sparsifier import Sparsifier
from netsample.pipeline import defaults
from netsample.registry.specs import label_of, name_of
from netsample.results.recipe import Recipe


def command_for(recipe: Recipe) -> str:
    """The one of ``run``, ``estimate``, ``shrink`` and ``sparsify`` that has a recipe's options."""
    estimators = {name_of(estimator) for estimator in recipe.estimators or ()}
    if not recipe.reconstructor:
        usual = defaults.DEGREE_ESTIMATORS, defaults.OUT_LINK_ESTIMATORS
        return "estimate" if any(map(estimators.issuperset, usual)) else "run"
    if estimators:
        return "run"
    reconstructor = label_of(recipe.reconstructor)
    if isinstance(recipe.sampler, Sparsifier) and reconstructor == defaults.OBSERVED:
        return "sparsify"
    induced = reconstructor == defaults.INDUCED and not recipe.clusterer
    return "shrink" if isinstance(recipe.sampler, Shrinker) and induced else "run"
