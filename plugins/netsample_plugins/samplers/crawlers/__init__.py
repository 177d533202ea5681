"""Crawlers, which learn from each batch of queries where to spend the next."""

from netsample import Preference
from netsample_plugins.listing import entries_in

entry = entries_in(__name__, "sampler")

ENTRIES = [
    entry(
        "discovery",
        "goals:Discovery",
        "Learns where a query shows the most new structure.",
        Preference("crawl", "structure", "spread=0.25"),
        Preference("nodes", "structure"),
    ),
    entry("hubs", "goals:Hubs", "Learns where the most connected nodes are."),
    entry("nearby", "nearby:Nearby", "The nodes nearest to all the starts, by diffusion."),
]
