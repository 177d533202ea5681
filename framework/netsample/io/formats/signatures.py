"""Formats that can be recognised by their first lines, whatever the file is called."""

import re

from netsample.errors import InputError

_SIGNATURES = {
    "matrix-market": rb"%+MatrixMarket\s",
    "pajek": rb"(%[^\r\n]*+\s++)*\*(network|vertices)\s",
    "dimacs": rb"(c\b[^\r\n]*+\s++)*p +[a-z]+ +\d+ +\d+\s",
    "gml": rb"((#|creator |version )[^\r\n]*+\s++)*graph\s*\[",
    "graphml": rb"(<[?!](?s:.*?)>\s*)?<graphml\b",
    "gexf": rb"(<[?!](?s:.*?)>\s*)?<gexf\b",
}
_JSON = rb'(\[\s*)?[{\[]\s*"|\[\s*\[|\{\s*\}'
_FOREIGN = {
    "a web page or XML, but not GraphML or GEXF": rb"<(\?xml|!doctype|html)",
    "in Graphviz's language": rb"(/\*.*\s+)?(strict +)?(di)?graph\b.*\{",
    "in the GDF format": rb"nodedef>",
    "in UCINET's DL format": rb"dl[\s,]+n *=",
    "in the LGL format": rb"(# \S+\r?\n([^#\s]+( \S+)?\r?\n)++){3}",
    "a printed list of tuples": rb"\[?\([^()\n]+, [^()\n]+\)[,\r\n]",
}


def format_of(head: bytes) -> str | None:
    """The name of the format that a text begins like, or ``None`` if it may be a table."""
    start = head[:4096].lstrip()
    for name, pattern in _SIGNATURES.items():
        if re.match(pattern, start, re.IGNORECASE):
            return name
    if _is_tgf(head):
        return "tgf"
    if re.match(_JSON, start):
        raise InputError("it is JSON. If it is node-link or Cytoscape data, add --format json.")
    for kind, pattern in _FOREIGN.items():
        if re.match(pattern, start, re.IGNORECASE):
            raise InputError(f"it is {kind}. Give a table of edges, or a graph file.")
    return None


def _is_tgf(head: bytes) -> bool:
    """Whether a line with only # separates a list of nodes from edges between those nodes."""
    if b"#" not in head or not (mark := re.search(rb"\n#[ \t\r]*\n", head)):
        return False
    keys = [line.split()[0] for line in head[: mark.start()].splitlines() if line.strip()]
    edges = [line.split()[:2] for line in head[mark.end() :].splitlines()[:100] if line.strip()]
    ends = {end for edge in edges for end in edge}
    return bool(ends) and len(set(keys)) == len(keys) and ends <= set(keys)
