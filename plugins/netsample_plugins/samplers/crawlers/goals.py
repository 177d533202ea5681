"""The two crawlers, which differ only in what they want from a query."""

import netsample as ns
from netsample_plugins.samplers.crawlers.crawler import Crawler
from netsample_plugins.samplers.crawlers.evidence import Gains


class Discovery(Crawler):
    """Queries the nodes that promise the most unseen edges and nodes.

    What a node promises is learned as the crawl goes. Random nodes and neighbours' degrees are
    used where the access offers them, and one start node is enough where it does not.
    """

    def reward(self, found: Gains) -> ns.FloatArray:
        # Edges alone are cheapest in a dense core, but communities need nodes from everywhere.
        return (found.new_edges + 4 * found.new_nodes) / 5


class Hubs(Crawler):
    """Queries the nodes that promise the highest degree. It crawls as ``discovery`` does."""

    def reward(self, found: Gains) -> ns.FloatArray:
        # Rewarding the degree alone would keep the crawl inside the first dense core that it meets.
        return (found.degrees + 3 * found.new_edges) / 4
