"""File formats. Patterns match a name without its compression suffix."""

from netsample_plugins.listing import entries_in

entry = entries_in(__name__, "source")

ENTRIES = [
    entry(
        "table", "tables.table:Table", "A table of edges, or a matrix: CSV, TSV, SNAP, KONECT.", "*"
    ),
    entry(
        "workbook",
        "tables.workbook:Workbook",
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
    entry("pajek", "numbered.pajek:Pajek", "Pajek.", "*.net"),
    entry("tgf", "tgf:Tgf", "Trivial Graph Format.", "*.tgf"),
    entry("gml", "trees.gml:Gml", "Graph Modelling Language.", "*.gml"),
    entry("graphml", "trees.graphml:Graphml", "GraphML.", "*.graphml"),
    entry("gexf", "trees.gexf:Gexf", "Gephi's GEXF.", "*.gexf"),
    entry("npz", "binary:Npz", "A sparse matrix saved by scipy.", "*.npz"),
    entry("store", "binary:Store", "netsample's own format, which opens at once.", "*.nsg"),
]
