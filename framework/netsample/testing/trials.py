"""Running one component in the pipeline, on many generated cases."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar

import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from netsample.data.graph import Graph, Network
from netsample.errors import InputError, PluginError
from netsample.interfaces.component import Component
from netsample.interfaces.estimator import Estimator
from netsample.interfaces.sampler import Sampler
from netsample.pipeline.jobs.performing import result_of
from netsample.results.recipe import Recipe
from netsample.results.result import Result
from netsample.runtime.journal import journal
from netsample.testing.inputs import graphs

Tried = TypeVar("Tried", bound=Component)


class ContractError(AssertionError):
    """A component broke the contract. The message says what to fix."""


def require(condition: object, remedy: str) -> None:
    if not condition:
        raise ContractError(remedy)


@dataclass(frozen=True, repr=False)
class Case:
    graph: Graph
    budget: int
    seed: int

    def __repr__(self) -> str:
        ids, (sources, targets, weights) = self.graph.ids, self.graph.edges()
        columns = [ids[sources], ids[targets], *([] if weights is None else [weights])]
        edges = list(zip(*(column.tolist() for column in columns), strict=True))
        return f"budget {self.budget}, seed {self.seed}, {len(ids)} nodes and the edges {edges}"

    def run(self, component: Component, on: Network | None = None, **changes: Any) -> Result:
        """Run the component, after the simplest stages that can feed it."""
        stages: dict[str, Any] = {"sampler": "columns", "budget": self.budget, "seed": self.seed}
        if isinstance(component, Estimator) and component.needs_edges:
            stages["sampler"] = "random-walk"
        if component.kind in ("metric", "estimator"):
            stages[f"{component.kind}s"] = [component]
        else:
            stages[component.kind] = component
        if isinstance(component, Sampler) and not component.budgeted:
            del stages["budget"]
        with journal(quiet=True):
            return result_of(Recipe.of(stages | changes), on or self.graph)


@st.composite
def _cases(draw: st.DrawFn) -> Case:
    graph = draw(graphs())
    return Case(graph, draw(st.integers(1, graph.node_count)), draw(st.integers(0, 2**32)))


def on_any_case(rule: Callable[[Tried, Case], None]) -> Callable[[Tried], None]:
    """Try a rule on many cases. A component may refuse some with ``InputError``, but not all."""

    @wraps(rule)
    def check(component: Tried) -> None:
        accepted, refusals, faults = [], [], []

        @settings(
            max_examples=25,
            derandomize=True,
            database=None,
            deadline=None,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        )
        @given(_cases())
        def attempt(case: Case) -> None:
            try:
                rule(component, case)
                accepted.append(case)
            except InputError as refusal:
                refusals.append(refusal)
            except (ContractError, PluginError) as fault:
                faults.append((fault, case))
                raise

        try:
            attempt()
        except Exception:
            # An unrepeatable fault comes back as Hypothesis's own error, so report from the log.
            if not faults:
                raise
            fault, smallest = faults[-1]
            raise ContractError(f"{fault}\nSmallest case: {smallest!r}.") from fault
        if not accepted:
            raise ContractError(f"It refused every case, so nothing was checked: {refusals[-1]}")

    return check


def contents(value: Any) -> Any:
    """A stage's output as plain values, so that two can be compared."""
    if isinstance(value, Graph):
        return contents([value.ids, value.indptr, value.indices, value.weights, value.attributes])
    if isinstance(value, dict):
        return {key: contents(item) for key, item in value.items()}
    if isinstance(value, list):
        return [contents(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray) else value


def outputs(result: Result) -> dict[str, Any]:
    """What each stage that ran made, by the stage's kind."""
    sample, partition = result.sample, result.partition
    edges = sample.observed if sample.has_lists else None
    made = {
        "sampler": [sample.ids, sample.degrees, sample.probabilities, sample.cost, edges],
        "reconstructor": result.reconstruction,
        "clusterer": partition and [partition.labels, partition.overlaps],
        "estimator": [estimate.to_dict() for estimate in result.estimates.values()],
        "metric": list(result.metrics.values()),
    }
    return {kind: contents(output) for kind, output in made.items() if output}
