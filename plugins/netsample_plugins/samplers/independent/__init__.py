"""Samplers whose draws do not depend on each other."""

from netsample import Preference
from netsample_plugins.listing import entries_in

entry = entries_in(__name__, "sampler")

ENTRIES = [
    entry("whole", "whole:Whole", "No sampling: the baseline."),
    entry(
        "node", "node:Node", "Uniform nodes, with replacement.", Preference("nodes", "attributes")
    ),
    entry(
        "node-by-edge",
        "node_by_edge:NodeByEdge",
        "One end each of uniform edges.",
        Preference("edges", options="neighbors=true"),
    ),
    entry(
        "out-links",
        "out_links:OutLinks",
        "Uniform nodes, where only out-links can be read.",
        Preference("nodes", "out-links"),
    ),
    entry(
        "mixed",
        "mixed:Mixed",
        "Uniform nodes and ends of edges, for both distributions.",
        Preference("nodes,edges"),
    ),
    entry(
        "mixed-edge",
        "mixed:MixedEdge",
        "Uniform nodes and whole edges, for triangles too.",
        Preference("nodes,edges", "edges"),
    ),
]
