"""The formats and objects that netsample.io reads. Patterns ignore a compression suffix."""

from netsample_plugins.listing import entries_in

entry = entries_in("netsample.io.formats", "source")
in_memory = entries_in("netsample.io.objects", "source")

ENTRIES = [
    entry("table", "table:Table", "A table of edges, or a matrix: CSV, TSV, SNAP, KONECT.", "*"),
    entry(
        "workbook",
        "table:Workbook",
        "A table in a spreadsheet.",
        "*.xls[xm]",
        "*.xls",
        "*.ods",
    ),
    entry("parquet", "binary:Parquet", "A table of edges in Parquet.", "*.parquet"),
    entry(
        "adjacency-list", "lists:AdjacencyList", "Nodes and their neighbours.", "*.adjlist", "*.adj"
    ),
    entry("metis", "numbered.metis:Metis", "METIS and Chaco.", "*.graph", "*.metis"),
    entry("matrix-market", "numbered.market:MatrixMarket", "Matrix Market.", "*.mtx"),
    entry(
        "dimacs", "numbered.dimacs:Dimacs", "DIMACS and PACE.", "*.gr", "*.dimacs", "*.col", "*.clq"
    ),
    entry("pajek", "numbered.pajek:Pajek", "Pajek.", "*.net", "*.paj"),
    entry("tgf", "tgf:Tgf", "Trivial Graph Format.", "*.tgf"),
    entry("gml", "trees.gml:Gml", "Graph Modelling Language.", "*.gml"),
    entry("graphml", "trees.graphml:Graphml", "GraphML.", "*.graphml"),
    entry("gexf", "trees.gexf:Gexf", "Gephi's GEXF.", "*.gexf"),
    entry("sif", "sif:Sif", "Cytoscape's Simple Interaction Format.", "*.sif"),
    entry("json", "node_link:Json", "Node-link or Cytoscape JSON.", "*.json", "*.cyjs"),
    entry("npz", "binary:Npz", "A sparse matrix saved by scipy.", "*.npz"),
    entry("store", "binary:StoreSource", "netsample's own format, which opens at once.", "*.nsg"),
    in_memory("networkx", "graphs:Networkx", "A networkx graph.", "<networkx>"),
    in_memory("scipy", "graphs:Scipy", "A sparse adjacency matrix.", "<scipy>"),
    in_memory("igraph", "graphs:Igraph", "An igraph graph.", "<igraph>"),
    in_memory("networkit", "graphs:Networkit", "A NetworKit graph.", "<networkit>"),
    in_memory("frame", "frames:Frame", "A data frame of edges.", "<pandas>", "<polars>"),
    in_memory(
        "edge-array", "arrays:EdgeArray", "An array or list of edges.", "<numpy>", "<builtins>"
    ),
]
