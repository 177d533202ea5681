"""Traversals, which grow a sample outwards and take each node once."""

from netsample_plugins.listing import entries_in

entry = entries_in(__name__, "sampler")

ENTRIES = [
    entry("breadth-first", "search:BreadthFirst", "The nearest nodes first."),
    entry("depth-first", "search:DepthFirst", "Onwards from the newest node."),
    entry("snowball", "search:Snowball", "Breadth-first, through a few neighbours of each node."),
    entry("forest-fire", "search:ForestFire", "Breadth-first, through a random few neighbours."),
    entry("diffusion", "search:Diffusion", "Random members recruit random neighbours."),
    entry("spiky-ball", "spiky_ball:SpikyBall", "A weighted share of each next layer."),
    entry(
        "community-expansion", "expansion:CommunityExpansion", "The node that adds most neighbours."
    ),
    entry("node-neighbor", "node_neighbor:NodeNeighbor", "Uniform nodes and their neighbours."),
    entry("loop-erased-walk", "loop_erased:LoopErased", "The tree of a walk's first visits."),
]
