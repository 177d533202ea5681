"""Formats that netsample knows only by their names, so that it can say what to do with them."""

from netsample.errors import InputError
from netsample.io.files import suffix_of

_BY_NETWORKX = "Read it with networkx, and give that graph to netsample.convert"
_BY_IGRAPH = "Read it with igraph, and give that graph to netsample.convert"
_BY_GEPHI = "Open it in Gephi, and export it as GEXF"
_BY_CYTOSCAPE = "Open it in Cytoscape, and export it as GraphML"
_BY_PYTHON = "Load it in Python, and give the graph, matrix or frame to netsample.convert"
_AS_TABLE = "Save its edges as a table"

_FORMATS = [
    ("in Graphviz's language", ".dot .gv", _BY_GEPHI),
    ("in the GDF format", ".gdf", _BY_GEPHI),
    ("in Tulip's format", ".tlp", _BY_GEPHI),
    ("in NetDraw's VNA format", ".vna", _BY_GEPHI),
    ("a Gephi project", ".gephi", _BY_GEPHI),
    ("in the XGMML format", ".xgmml", _BY_CYTOSCAPE),
    ("in Cytoscape's CX format", ".cx .cx2", _BY_CYTOSCAPE),
    ("a Cytoscape session", ".cys", _BY_CYTOSCAPE),
    ("in the graph6 or sparse6 format", ".g6 .s6 .graph6 .sparse6", _BY_NETWORKX),
    ("in LEDA's format", ".gw .leda", _BY_NETWORKX),
    ("in the LGL format", ".lgl", _BY_IGRAPH),
    ("in graph-tool's format", ".gt", "Save it from graph-tool as GraphML"),
    ("in the GXL format", ".gxl", _AS_TABLE),
    ("RDF", ".rdf .owl .ttl .nt .nq .n3", _AS_TABLE),
    ("R data", ".rds .rdata .rda", f"{_AS_TABLE}, with write.csv"),
    ("a pickle, which could run any code", ".pkl .pickle .gpickle", _BY_PYTHON),
    ("a numpy array", ".npy", _BY_PYTHON),
    ("a PyTorch file", ".pt .pth", _BY_PYTHON),
    ("an HDF5 file", ".h5 .hdf5", _BY_PYTHON),
    ("an Arrow file", ".arrow .feather", _BY_PYTHON),
]


def refuse_foreign(location: str) -> None:
    """Refuse a file whose name shows a format that no source reads."""
    for kind, suffixes, remedy in _FORMATS:
        if suffix_of(location) in suffixes.split():
            raise InputError(
                f"Cannot read {location}: it is {kind}, going by its name. {remedy}. "
                "If it is a plain table of edges, add --format table."
            )
