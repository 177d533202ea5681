"""What can be asked of a source that is itself a sample."""

from netsample.errors import InputError
from netsample.interfaces.estimator import Estimator
from netsample.pipeline.planning.facts import SourceFacts
from netsample.registry.specs import name_of
from netsample.results.recipe import Recipe

FOR_NETWORKS = (
    "sampler",
    "budget",
    "draws",
    "start",
    "target_error",
    "access",
    "refine",
    "hold_back",
)


def check_part(request: Recipe, source: SourceFacts, estimators: list[Estimator]) -> None:
    for option in FOR_NETWORKS:
        if getattr(request, option):
            flag = "--start or --around" if option == "start" else f"--{option.replace('_', '-')}"
            raise InputError(f"With --sampled, the sample is drawn already. Leave out {flag}.")
    for estimator in estimators:
        if reason := refusal(estimator, source):
            raise InputError(f"This sample cannot give {name_of(estimator)}: {reason}.")


def refusal(estimator: Estimator, source: SourceFacts) -> str:
    """Why a design cannot serve an estimator, if it cannot."""
    if (method := source.sampled) is None:
        return ""
    if estimator.from_parts == "never":
        return f"no correction is known for {method}. Use `netsample estimate` on the network"
    if method.kind == "crawl":
        if estimator.needs_edges or source.directed:
            return "a crawl's bias is unknown there. Use `netsample estimate` on the network"
        return "" if source.nodes else "a crawl's bias depends on its share. Give --population"
    if method.kind == "edges" and source.directed and estimator.needs_pairs:
        return "a mutual pair had two chances to be kept. Ask about in-degrees or out-degrees"
    if estimator.from_parts == "with population" and not source.nodes:
        return "it does not tell how many nodes there are. Give --population"
    return ""
