"""Metrics: how well a sample's answers match the original's."""

from netsample_plugins.listing import entries_in

entry = entries_in(__name__, "metric")

ENTRIES = [
    entry("modularity", "quality:Modularity", "Weight inside communities, beyond chance."),
    entry(
        "held-out-modularity",
        "held_out:HeldOutModularity",
        "Modularity on the edges that the sample did not read. Chance is 0.",
    ),
    entry("contraction", "quality:Contraction", "Edge ends inside a community, per member."),
    entry("expansion", "quality:Expansion", "Edges that leave a community, per member."),
    entry(
        "conductance", "quality:Conductance", "The share of a community's edge ends that leave it."
    ),
    entry(
        "intra-density", "quality:IntraDensity", "The share of a community's pairs that are linked."
    ),
    entry("fitness", "quality:Fitness", "A community's internal degree over its total degree."),
    entry(
        "shuffled-modularity",
        "control:ShuffledModularity",
        "The control: modularity once the edges are shuffled.",
    ),
    entry(
        "local-community",
        "around.members:LocalCommunity",
        "The conductance of the community around the start nodes.",
    ),
    entry("node-coverage", "coverage:NodeCoverage", "The share of the nodes that were seen."),
    entry("edge-recall", "coverage:EdgeRecall", "The share of the edges that were recovered."),
    entry("edge-precision", "coverage:EdgePrecision", "The share of predicted edges that exist."),
    entry(
        "ami",
        "agreement:Ami",
        "Agreement with the known or the full graph's communities, beyond chance.",
    ),
    entry("ari", "agreement:Ari", "Pairs grouped as in the true communities, beyond chance."),
    entry("nmi", "agreement:Nmi", "Information shared with the true communities."),
    entry("best-match-f1", "agreement:BestMatchF1", "Agreement with communities that overlap."),
    entry("top-degree", "prominence:TopDegree", "The share of the top nodes by degree found."),
    entry(
        "top-betweenness",
        "prominence:TopBetweenness",
        "The share of the top nodes by betweenness found.",
    ),
    entry(
        "top-closeness", "prominence:TopCloseness", "The share of the top nodes by closeness found."
    ),
    entry("degree", "centralities.counts:Degree", "Ranks the nodes by their links."),
    entry("followers", "centralities.counts:Followers", "Ranks the nodes by their incoming links."),
    entry("pagerank", "centralities.pagerank:PageRank", "Ranks the nodes by a surfer's visits."),
    entry(
        "betweenness",
        "centralities.betweenness:Betweenness",
        "Ranks the nodes by the shortest paths through them.",
    ),
    entry(
        "closeness",
        "centralities.closeness:Closeness",
        "Ranks the nodes by how near the others are.",
    ),
    entry("ks", "distances:Ks", "The largest error in the cumulative degree distribution."),
    entry(
        "biased-ks",
        "distances:BiasedKs",
        "The largest error in the cumulative biased distribution.",
    ),
    entry(
        "jensen-shannon", "distances:JensenShannon", "Divergence from the true degree distribution."
    ),
    entry("rmse", "distances:Rmse", "Root mean square error of the degree distribution."),
    entry("degree-ks", "likeness:DegreeKs", "The largest gap in the degree distribution."),
    entry("clustering-ks", "likeness:ClusteringKs", "The largest gap in the nodes' clustering."),
    entry("core-ks", "likeness:CoreKs", "The largest gap in the core numbers."),
    entry("distance-ks", "likeness:DistanceKs", "The largest gap in the path lengths."),
    entry("assortativity-gap", "likeness:AssortativityGap", "The change in assortativity."),
    entry("component-gap", "likeness:ComponentGap", "The change in the largest component's share."),
    entry("label-gap", "label_likeness:LabelGap", "The largest change in a class's share."),
    entry("homophily-gap", "label_likeness:HomophilyGap", "The change in edges within classes."),
]
