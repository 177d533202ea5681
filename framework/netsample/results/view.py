"""A result in the terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType

from netsample.data.graph import Access
from netsample.inference.survey import Survey
from netsample.interfaces.shrinker import Shrinker
from netsample.interfaces.sparsifier import Sparsifier
from netsample.registry.catalog import catalog
from netsample.registry.specs import by_label, label_of, name_of
from netsample.results.answer_view import community_tables, hub_tables
from netsample.results.estimates_view import estimate_tables
from netsample.results.findings import Findings
from netsample.results.groups_view import group_tables
from netsample.runtime.terminal import facts, table, text

OFFERS = {
    "degrees": "neighbours' degrees",
    "counts": "profiles' counts",
    "nodes": "uniform nodes",
    "edges": "uniform edges",
}


def result_view(result: Findings, details: bool = False) -> RenderableType:
    lines = {k: v for k, v in summary(result).items() if details or k != "Seconds"}
    parts: list[RenderableType] = [facts(lines)]
    found = result.estimates, result.exact
    groups = group_tables(*found, result.recipe)
    answer = [] if isinstance(result.recipe.sampler, Sparsifier) else _answer_tables(result)
    for part in (*groups, *estimate_tables(*found), *answer, *metric_tables(result)):
        parts += ["", part]
    if result.verdict:
        parts += ["", *map(text, result.sentences)]
    if doubt := warning(result):
        parts += ["", text(doubt, "bold red")]
    return Group(*parts)


def warning(result: Findings) -> str | None:
    """Which of its figures are not to be believed, if any."""
    doubted = [name for name, each in result.estimates.items() if not each.reliable]
    if 0 < len(doubted) < len(result.estimates):
        return f"Not reliable: {', '.join(doubted)}. The notes say why."
    return None if result.reliable else "This result is not reliable: the notes say why."


def _answer_tables(result: Findings) -> list[RenderableType]:
    return [*community_tables(result.answer), *hub_tables(result.answer)]


def summary(result: Findings) -> dict[str, str]:
    """A line for each stage: what ran, and what it made."""
    recipe, cost, network = result.recipe, result.sample.cost, result.sample.source
    size, share = "size unknown", ""
    if nodes := network.node_count:
        size, share = _size(nodes, network.edge_count), f" ({cost.queries / nodes:.1%} of nodes)"
    location = network.origin.location
    lines = {"Graph": f"{location}: {size}" if location else size}
    design = f"{label_of(recipe.sampler)}, seed {recipe.seed}" if recipe.sampler else "recorded"
    lines["Sample"] = f"{design}: {cost.draws:,} draws from {cost.queries:,} queries{share}"
    if isinstance(result.sample.design, Survey):
        lines["Sample"] = f"a survey: {cost.draws:,} respondents{share}"
    elif isinstance(recipe.sampler, Sparsifier) and network.edge_count:
        kept = result.sample.observed.edge_count / network.edge_count
        lines["Sample"] = f"{design}: kept {kept:.1%} of the edges"
    elif isinstance(recipe.sampler, Shrinker):
        chosen = f"chose {cost.draws:,} of the {cost.queries:,} nodes read{share}"
        lines["Sample"] = f"{name_of(recipe.sampler)}, seed {recipe.seed}: {chosen}"
    elif recipe.sampler and recipe.sampler.budgeted:
        lines["Access"] = _listed(result.sample.probe.access)
    if result.evaluation.held_out and (held := cost.queries - result.sample.probe.cost):
        lines["Held back"] = f"{held:,} of those queries, to check the communities"
    if recipe.reconstructor and (graph := result.reconstruction):
        made = _size(graph.node_count, graph.edge_count)
        lines["Reconstruction"] = f"{label_of(recipe.reconstructor)}: {made}"
    if recipe.clusterer and (partition := result.partition):
        made = f"{partition.count:,} found, the largest of {partition.sizes.max(initial=0):,} nodes"
        refined = ", refined on the full graph" if recipe.refine else ""
        lines["Communities"] = f"{label_of(recipe.clusterer)}{refined}: {made}"
    if result.estimates or (result.evaluation.held_out and not recipe.refine):
        lines["Estimates describe"] = result.population
    lines["Seconds"] = ", ".join(f"{stage} {took:.2f}" for stage, took in result.seconds.items())
    return lines


def _listed(access: frozenset[Access]) -> str:
    return ", ".join(
        ["neighbour lists", *(name for word, name in OFFERS.items() if word in access)]
    )


def _size(nodes: int, edges: int | None) -> str:
    return f"{nodes:,} nodes" + ("" if edges is None else f", {edges:,} edges")


def metric_tables(result: Findings, *, explained: bool = False) -> Iterator[RenderableType]:
    """The estimated scores and the others apart, so that each table fits a terminal."""
    estimated, measured = [], []
    aims = result.sample.design.aims
    for name, metric in by_label(result.recipe.metrics).items():
        score, meaning = result.metrics[name], catalog().entry_of(metric).summary * explained
        beside = score.reference, score.on_reconstruction
        if score.low is None and score.exact is None:
            aimed = ("yes" if name in aims else "no") if aims else ""
            rest = score.chance, metric.better, aimed, meaning
            measured.append((name, score.value, *beside, *rest))
            continue
        interval = "" if score.low == score.high else f"{score.low:.3f} to {score.high:.3f}"
        value, *others = (
            None if x is None else round(x, 3) for x in (score.value, score.exact, *beside)
        )
        estimated.append((name, value, interval, *others, meaning))
    first, headings = ("Metric", "On the network"), ["Without sampling", "On the sample alone"]
    if estimated:
        yield table((*first, "95% interval", "Exact", *headings, "Meaning"), estimated)
    if measured:
        yield table((*first, *headings, "Chance", "Better", "Aimed at", "Meaning"), measured)
