"""Where a run's answer came from, in words: the question, the data, the cost and each stage."""

from netsample.data.graph import Access
from netsample.inference.designs import POPULATIONS
from netsample.inference.elsewhere.part import Part
from netsample.inference.survey import Survey
from netsample.interfaces.shrinker import Shrinker
from netsample.interfaces.sparsifier import Sparsifier
from netsample.registry.specs import label_of, name_of
from netsample.results.findings import Findings
from netsample.results.outline import uncapitalised
from netsample.results.sections.estimates import leading, titles

OFFERS = {
    "degrees": "neighbours' degrees",
    "counts": "profiles' counts",
    "nodes": "uniform nodes",
    "edges": "uniform edges",
}


def question(run: Findings) -> str:
    data = run.sample.source.origin.name
    if run.command == "shrink":
        return f"How well does a small copy match {data}?"
    if isinstance(run.recipe.sampler, Sparsifier):
        return f"What does {data} keep with fewer edges?"
    if run.partition:
        return f"What communities are there in {data}?"
    if run.ranking:
        return f"Which nodes of {data} are the most central?"
    if run.command == "cluster":
        return f"Which community of {data} lies around the given nodes?"
    if run.recipe.by:
        return f"How do the groups by {run.recipe.by} differ in {data}?"
    if run.estimates and not run.metrics:
        names = titles(run)
        first, *others = (names[name] for name in leading(run))
        return f"{first}{_and_others(others)} in {data}"
    return f"What does a sample of {data} show?"


def _and_others(others: list[str]) -> str:
    if len(others) == 1:
        return f" and {uncapitalised(others[0])}"
    return f" and {len(others)} other estimates" if others else ""


def scope(run: Findings) -> str:
    """What the answer describes, as the first words of a sentence."""
    origin = run.sample.source.origin
    if isinstance(run.recipe.sampler, Sparsifier):
        return f"With {_kept(run):.0%} of the edges of {origin.name}"
    if isinstance(part := run.sample.source, Part):
        is_scaled = run.sample.thinning and run.estimates and not run.partition
        return f"In the network of which {part.name} has {part.method}" if is_scaled else ""
    is_local = run.command == "cluster" and not run.partition
    if run.ranking and not run.partition:
        return _ranked(run)
    if is_local or isinstance(run.recipe.sampler, Shrinker):
        return ""
    is_inferred = run.estimates or run.evaluation.held_out or not run.original
    nodes = run.population.partition(", ")[0] if is_inferred else POPULATIONS["all"]
    if run.sample.hidden_share:
        return f"Among {nodes} whose lists could be read"
    if nodes != POPULATIONS["all"]:
        return f"Among {nodes}"
    if run.caveats:
        return f"Counting only the nodes of {origin.name}"
    return f"In {origin.name}" if origin.files else ""


def _ranked(run: Findings) -> str:
    """The ranking of a crawl says for itself that it is of the nodes seen."""
    source = run.sample.source
    if not run.evaluation.has_every_edge:
        return ""
    if run.evaluation.reconstruction.node_count != source.node_count:
        return "Among the nodes within reach of the start"
    return f"In {source.origin.name}" if source.origin.files else ""


def cost(run: Findings) -> str:
    source, spent, graph = run.sample.source, run.sample.cost, run.reconstruction
    data, share = source.origin.name, _share_queried(run)
    if isinstance(run.sample.design, Survey):
        return f"From {spent.draws:,} respondents to the survey{share}."
    if isinstance(source, Part):
        held = size(source.graph.node_count, source.graph.edge_count)
        return f"From the {held} of {source.name}, taken as {source.method}."
    if graph and run.is_smaller_graph:
        kept = size(graph.node_count, graph.edge_count)
        return f"Kept {kept}, after reading {spent.queries:,} nodes of {data}."
    if graph and (run.evaluation.is_unsampled or run.only_repeats_input):
        return f"From all {size(graph.node_count, graph.edge_count)} of {data}."
    queries = f"From {spent.queries:,} queries of {data}{share}"
    if run.recipe.refine:
        return f"{queries}, then refined on the full graph."
    return f"{queries}, which showed {graph.node_count:,} nodes." if graph else f"{queries}."


def workings(run: Findings) -> dict[str, str]:
    """A line for each stage: what ran, and what it made."""
    recipe, spent, network = run.recipe, run.sample.cost, run.sample.source
    known = size(network.node_count, network.edge_count) if network.node_count else "size unknown"
    location, share = network.origin.location, _share_queried(run)
    lines = {"Graph": f"{location}: {known}" if location else known}
    design = f"{label_of(recipe.sampler)}, seed {recipe.seed}" if recipe.sampler else "recorded"
    lines["Sample"] = f"{design}: {spent.draws:,} draws from {spent.queries:,} queries{share}"
    if isinstance(run.sample.design, Survey):
        lines["Sample"] = f"a survey: {spent.draws:,} respondents{share}"
    elif isinstance(network, Part):
        lines["Sample"] = (
            f"{network.method}: {size(network.graph.node_count, network.graph.edge_count)}"
        )
    elif isinstance(recipe.sampler, Sparsifier):
        lines["Sample"] = f"{design}: kept {_kept(run):.1%} of the edges"
    elif isinstance(recipe.sampler, Shrinker):
        chosen = f"chose {spent.draws:,} of the {spent.queries:,} nodes read{share}"
        lines["Sample"] = f"{name_of(recipe.sampler)}, seed {recipe.seed}: {chosen}"
    elif recipe.sampler and recipe.sampler.budgeted:
        lines["Access"] = _listed(run.sample.probe.access)
    if run.evaluation.held_out and (held := spent.queries - run.sample.probe.cost):
        lines["Held back"] = f"{held:,} of those queries, to check the communities"
    if recipe.reconstructor and (graph := run.reconstruction):
        made = size(graph.node_count, graph.edge_count)
        lines["Reconstruction"] = f"{label_of(recipe.reconstructor)}: {made}"
    if recipe.clusterer and (partition := run.partition):
        made = f"{partition.count:,} found, the largest of {partition.sizes.max(initial=0):,} nodes"
        refined = ", refined on the full graph" if recipe.refine else ""
        runs = f", the consensus of {recipe.runs} runs" if (recipe.runs or 1) > 1 else ""
        lines["Communities"] = f"{label_of(run.evaluation.clusterer)}{runs}{refined}: {made}"
    if run.estimates or (run.evaluation.held_out and not recipe.refine):
        lines["Estimates describe"] = run.population
    lines["Seconds"] = ", ".join(f"{stage} {took:.2f}" for stage, took in run.seconds.items())
    return lines


def size(nodes: int, edges: int | None) -> str:
    return f"{nodes:,} nodes" if edges is None else f"{nodes:,} nodes and {edges:,} edges"


def _kept(run: Findings) -> float:
    edges = run.sample.source.edge_count
    return run.sample.observed.edge_count / edges if edges else 1


def _share_queried(run: Findings) -> str:
    nodes = run.sample.source.node_count
    everyone = "the population" if isinstance(run.sample.design, Survey) else "its nodes"
    return f" ({run.sample.cost.queries / nodes:.1%} of {everyone})" if nodes else ""


def _listed(access: frozenset[Access]) -> str:
    return ", ".join(
        ["neighbour lists", *(name for word, name in OFFERS.items() if word in access)]
    )
