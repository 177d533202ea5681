import json

import netsample as ns
from netsample.cli import options
from netsample.cli.command import show
from netsample.runtime.terminal import facts


def info(
    *,
    location: options.Location = None,
    jobs: options.Jobs = None,
    as_json: options.AsJson = False,
    reading: options.Reading,
) -> None:
    """Count a graph's nodes, edges and components."""
    with ns.using_jobs(jobs):
        network = ns.load(location, **reading.given())
    if "whole" not in network.offers:
        raise ns.InputError("This source can only be sampled, not counted. Use netsample run.")
    graph = network.whole()
    counts = {
        "nodes": graph.node_count,
        "edges": graph.edge_count,
        "isolated": int((graph.degrees == 0).sum()),
        "components": int(graph.components().max()) + 1,
        "mean_degree": float(graph.degrees.mean()),
        "max_degree": int(graph.degrees.max()),
        "weighted": graph.weights is not None,
        "attributes": list(graph.attributes),
    }
    if as_json:
        show(json.dumps(counts | {"notes": network.origin.notes}, indent=2))
    else:
        counts["weighted"] = "yes" if counts["weighted"] else "no"
        counts["attributes"] = ", ".join(graph.attributes) or "none"
        show(facts({key.replace("_", " ").capitalize(): value for key, value in counts.items()}))
