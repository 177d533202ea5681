"""Which rules apply to a component."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from netsample.errors import NetsampleError
from netsample.interfaces.component import Component
from netsample.interfaces.estimator import Estimator
from netsample.interfaces.sampler import Sampler
from netsample.runtime.journal import journal
from netsample.testing import common, estimators, samplers, sources
from netsample.testing.trials import ContractError


@dataclass(frozen=True)
class Check:
    """One rule for one component. Calling it raises ``ContractError`` if the rule is broken."""

    rule: Callable[..., None]
    arguments: tuple[Any, ...]

    def __str__(self) -> str:
        return self.rule.__doc__ or self.rule.__name__

    def __call__(self) -> None:
        try:
            with journal(quiet=True):
                self.rule(*self.arguments)
        except NetsampleError as error:
            raise ContractError(str(error)) from error


def checks_for(component: Component, location: Any = None) -> list[Check]:
    """Every check that applies. A source needs a ``location`` that it opens."""
    checks = [Check(common.picklable, (component,))]
    if component.kind == "source":
        opening = sources.valid_network, sources.same_each_time
        return checks + [Check(rule, (component, location)) for rule in opening]
    rules: list[Callable[..., None]] = [
        common.valid_output,
        common.repeatable,
        common.input_unchanged,
    ]
    if isinstance(component, Sampler):
        rules.append(samplers.real_edges)
        if component.budgeted:
            rules.append(samplers.within_budget)
        if "whole" not in component.needs:
            rules.append(samplers.same_on_a_crawl)
        if component.known_probabilities:
            rules.append(samplers.true_probabilities)
    if isinstance(component, Estimator) and type(component).exact is not Estimator.exact:
        rules.append(estimators.calibrated)
    return checks + [Check(rule, (component,)) for rule in rules]
