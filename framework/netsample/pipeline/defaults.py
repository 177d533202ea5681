"""What runs where the user names nothing."""

SOURCE = "planted"
DEMONSTRATION = "planted:nodes=30000,size=3000,degree=40,mixing=0.2,tail=2.5"
"""What ``run`` crawls when it is given nothing, to show a sample's answer beside the truth."""
FORMAT = "table"
"""What reads a file whose name shows no other format."""
SAMPLE_FORMAT = "sample"
"""What reads a survey or a crawl's log."""
OBSERVED, INDUCED = "observed", "induced"
"""The reconstructors of ``sparsify`` and of ``shrink``."""
RECONSTRUCTOR = OBSERVED
CLUSTERER = "leiden"
RUNS, LARGE_RUNS = 8, 4
"""The runs of ``cluster``'s consensus, and those on a large graph."""
WHOLE = "whole"
CONTROLLED = ("modularity", "shuffled-modularity")
"""How ``cluster`` tests a whole graph's communities against chance."""
AROUND, MEMBERS, AROUND_BUDGET = "nearby", "local-community", 300
"""The sampler, the metric and the budget of ``cluster --around``."""
SMALL_STORE_EDGES = 100_000
"""``cluster`` reads a store of so few edges whole, as a sample of it would be too short."""
CENTRALITY, RANKING_CRAWLER = "pagerank", "hubs"
CRAWL_METRICS = (*CONTROLLED, "conductance")
METRICS = (*CRAWL_METRICS, "ami", "node-coverage", "edge-recall", "top-degree")
LARGE_EDGES = 5_000_000
COSTLY_METRICS = ("shuffled-modularity", "ami")
"""Each clusters the full graph once more, so a large graph gets them only on request."""
HOLD_BACK, HOLD_BACK_SAMPLER = "33%", "tours:core=0,neighbors=false"
"""The share of the budget that checks the communities where there is no full graph, and how."""
HELD_OUT_METRIC = "held-out-modularity"
LARGE_METRICS = ("modularity", "conductance")
"""A large graph that is scored from the sample gets only these and ``HELD_OUT_METRIC``."""
TRUTH_METRICS = ("ami", "best-match-f1")
SPARSIFIER = "best-sparsifier"
SPARSIFY_METRICS = (*CRAWL_METRICS, "ami", "top-degree")
SHRINKER, SHRUNK_NODES = "miniature", 2000
LIKENESS = (
    *("degree-ks", "clustering-ks", "core-ks", "distance-ks"),
    *("assortativity-gap", "component-gap", "label-gap", "homophily-gap"),
)
DEGREE_ESTIMATORS = ("mean-degree", "degree-distribution", "biased-degree-distribution")
DIRECTED_ESTIMATORS = ("in-degree-distribution", "out-degree-distribution", "reciprocity")
PART_ESTIMATORS = (
    *("mean-degree", "edge-count", "triangles", "transitivity"),
    *("degree-distribution", "biased-degree-distribution"),
)
OUT_LINK_ESTIMATORS = DIRECTED_ESTIMATORS[1:]
"""What ``estimate`` always runs, by what a network shows."""

ATTRIBUTE_MEAN, ATTRIBUTE_SHARES = "attribute-mean", "attribute-shares"
ATTRIBUTE_TOTAL, ATTRIBUTE_QUANTILES = "attribute-total", "attribute-quantiles"
EDGE_SHARES = "edge-shares"
TARGET_ESTIMATOR = "degree-distribution"
"""What a plain ``--target-error`` limits, if the run has no estimator that ``is_usual_target``."""
PATIENT_QUERIES = 2000
"""Below this many queries, an estimator's failure means that ``--target-error`` samples on."""
OPEN_ENDED_BUDGET = 20_000
"""The most queries for a target error, if the source's size is unknown and no budget is given."""

# What a comparison tries, and scores by.
REPEATS = 10
COMPARED_FOR_ESTIMATES: tuple[str, ...] = (
    *("node", "node-by-edge", "random-walk", "metropolis-hastings"),  # the degree paper's
    *("mixed", "tours"),
)
COMPARED_FOR_EDGES = (
    "mixed-edge",
    "jumps",
    "edge",
    "non-backtracking:neighbors=true",
    "random-walk",
)
COMPARED_FOR_STRUCTURE = ("columns", "adaptive", "random-walk", "discovery")
ESTIMATION_METRICS = ("ks", "biased-ks")
STRUCTURE_METRICS = ("modularity", "top-degree")
