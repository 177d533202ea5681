import json
from time import perf_counter
from typing import Any

from rich.console import Group

import netsample as ns
from netsample.cli.command import show
from netsample.cli.deliver import Printing
from netsample.options.jobs import InfoJob
from netsample.runtime.terminal import facts, number, text


def info(job: InfoJob, output: Printing) -> None:
    began = perf_counter()
    with ns.kit.using_jobs(job.jobs):
        read = job.read or {}
        network = ns.load(job.source, attributes=job.attributes, edge_attributes=False, **read)
    if "whole" not in network.offers:
        raise ns.InputError("This source can only be sampled, not counted. Use netsample run.")
    graph = network.whole()
    components = ns.Partition(graph.ids, graph.components())
    counts: dict[str, Any] = {
        "nodes": graph.node_count,
        "edges": graph.edge_count,
        "isolated": int((graph.degrees == 0).sum()),
        "components": components.count,
        "mean_degree": float(graph.degrees.mean()),
        "max_degree": int(graph.degrees.max()),
        "weighted": graph.weights is not None,
        "directed": graph.directed,
    }
    if graph.directed:
        _, arcs, returned = graph.directed_degrees.sum(axis=0).tolist()
        counts |= {"arcs": arcs, "reciprocity": returned / arcs if arcs else None}
    counts["attributes"] = list(graph.attributes)
    first_edges = network.origin.first_edges
    if output.as_json:
        assumed = {"first_edges": first_edges, "notes": network.origin.notes}
        show(json.dumps(counts | assumed, indent=2, default=str))
    else:
        counts |= {key: "yes" if counts[key] else "no" for key in ("weighted", "directed")}
        counts["attributes"] = ", ".join(graph.attributes) or "none"
        if first_edges:
            counts["first_edges"] = "\n".join(_edge(graph.directed, *edge) for edge in first_edges)
        table = facts({key.replace("_", " ").capitalize(): value for key, value in counts.items()})
        cost = text(f"Counted exactly, in {perf_counter() - began:.1f} seconds.", "dim")
        show(Group(text(_in_words(graph, components, network.origin.name)), "", table, "", cost))


def _in_words(graph: "ns.Graph", components: "ns.Partition", name: str) -> str:
    kind = "a directed network" if graph.directed else "an undirected network"
    edges = "linked pairs" if graph.directed else "edges"
    size = f"{graph.node_count:,} nodes and {graph.edge_count:,} {edges}"
    largest = f"The largest of its components has {components.sizes.max():,} of the nodes."
    parts = "It is connected." if components.count == 1 else largest
    return f"Read {name} as {kind} of {size}. {parts}"


def _edge(directed: bool, source: object, target: object, weight: object = None) -> str:
    return f"{source} {'->' if directed else '-'} {target}" + (
        "" if weight is None else f" ({number(weight)})"
    )
