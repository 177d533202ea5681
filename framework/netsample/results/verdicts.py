"""What a run's estimators and metrics say of their own results."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from netsample.data.estimate import Estimate, as_stated
from netsample.interfaces.evaluation import Evaluation
from netsample.interfaces.section import Section
from netsample.registry.blame import blamed_on
from netsample.registry.specs import by_label
from netsample.results.recipe import Recipe
from netsample.results.sections.added import Added


@dataclass(frozen=True)
class Verdicts:
    """Each component's sentence, under its label. It may be empty."""

    estimators: dict[str, str] = field(default_factory=dict)
    metrics: dict[str, str] = field(default_factory=dict)
    against_communities: list[str] = field(default_factory=list)
    """The metrics which show that the communities are no better than chance."""
    sections: list[Section] = field(default_factory=list)
    """Those that the components add to the result."""


def verdicts_of(recipe: Recipe, run: Evaluation, exact: Mapping[str, Estimate]) -> Verdicts:
    """They are asked during the run, as a component may read the network to answer."""
    said = Verdicts()
    for label, estimator in by_label(recipe.estimators).items():
        estimate, true = as_stated(run.estimates[label]), exact.get(label)
        with blamed_on(estimator):
            said.estimators[label] = estimator.verdict(estimate.beside(true), true)
            said.sections.extend(map(Added, estimator.sections(estimate, run.sample)))
    for label, metric in by_label(recipe.metrics).items():
        if score := run.scores.get(label):
            with blamed_on(metric):
                said.metrics[label] = metric.verdict(score, run)
                said.sections.extend(map(Added, metric.sections(score, run)))
                if metric.refutes_communities(score, run):
                    said.against_communities.append(label)
    return said
