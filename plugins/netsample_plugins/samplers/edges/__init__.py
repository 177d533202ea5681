"""Samplers that draw edges, and keep only those."""

from netsample import Preference
from netsample_plugins.listing import entries_in

entry = entries_in(__name__, "sampler")

ENTRIES = [
    entry("edge", "drawn:Edge", "Uniform edges, with both ends.", Preference("edges", "edges")),
    entry("node-edge", "drawn:NodeEdge", "One edge each of uniform nodes."),
    entry("hybrid-edge", "drawn:HybridEdge", "A mixture of edge and node-edge."),
]
