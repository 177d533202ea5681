"""The names that have moved to ``graph`` and ``node_set``. Import them from there."""

from netsample.data.graph import FULL_ACCESS, Access, Network, WebCrawl
from netsample.data.node_set import DIRECTED_DEGREES, FIRST_EDGES, NodeSet, Origin

__all__ = [
    "DIRECTED_DEGREES", "FIRST_EDGES", "FULL_ACCESS", "Access", "Network", "NodeSet",
    "Origin", "WebCrawl",
]  # fmt: skip
