"""Graphs in JSON. networkx's readers refuse or misread much of what other tools write."""

import json
import re
from collections.abc import Hashable
from typing import Any

from netsample.data.graph import Graph
from netsample.errors import InputError
from netsample.io.files import open_file
from netsample.io.objects.library import Library, Record
from netsample.runtime.journal import note
from netsample.runtime.surrogates import refusing_half_characters

_ENDS = "source", "target"
_NO_GRAPH = (
    "it is JSON, but neither node-link, Cytoscape, graphology nor VOSviewer data, whose edges have "
    "a source and a target. Save its edges as a table."
)
_VOSVIEWER = {"source_id": "source", "target_id": "target", "strength": "weight"}


class Json(Library):
    """Node-link JSON, as networkx and D3 write it, or Cytoscape's, graphology's or VOSviewer's.

    Edges name their ends by the nodes' ``id``, ``key`` or ``name``, or else by their positions.
    """

    encoding: str | None = None
    """The text's encoding, such as cp1252. Default: UTF-8, or what a byte-order mark says."""

    usual_weights = "weight", "value"

    def open(self, location: Any) -> Graph:
        with open_file(location, self.encoding) as file:
            document = _parsed(file.text())
            nodes, edges = _records(document)
            stated = _is_directed(document, edges)
            ends = [_hashable(edge.pop(end)) for edge in edges for end in _ENDS]
            nodes = nodes or [{"id": node_id} for node_id in dict.fromkeys(ends)]
            positions = _positions(nodes, ends)
            return self.from_records(_ids(nodes), nodes, positions, edges, stated)


def _parsed(text: str) -> Any:
    try:
        document = json.loads(text)
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"it is not well-formed JSON ({error}). Is it cut short?") from None
    if re.search(r"\\u[dD][89a-fA-F]", text):
        with refusing_half_characters():
            json.dumps(document, ensure_ascii=False).encode()
    return document


def _is_directed(document: Any, edges: list[Record]) -> bool | None:
    """What the document says, if anything. In a mixed graph, adds each undirected edge's return."""
    match document:
        case {"directed": bool(directed)}:
            return directed
        case {"options": {"type": "directed" | "undirected" | "mixed" as kind}}:  # graphology
            both_ways = [edge for edge in edges if edge.pop("undirected", False)]
            if kind == "undirected" or len(both_ways) == len(edges):
                return False
            edges += [e | {"source": e["target"], "target": e["source"]} for e in both_ways]
            return True
    return None


def _records(document: Any) -> tuple[list[Record], list[Record]]:
    """The nodes and the edges, each a flat mapping."""
    try:
        if isinstance(document, dict) and "items" in document.get("network", ()):
            items, links = document["network"]["items"], document["network"].get("links", ())
            links = [{_VOSVIEWER.get(k, k): v for k, v in link.items()} for link in links]
            document = {"nodes": items, "links": links}
        elements = document.get("elements", document) if isinstance(document, dict) else document
        if isinstance(elements, list):  # nodes and edges together
            flat = list(map(_flat, elements))
            nodes = [record for record in flat if not record.keys() >= set(_ENDS)]
            edges = [record for record in flat if record.keys() >= set(_ENDS)]
        else:
            nodes = list(map(_flat, elements.get("nodes", ())))
            edges = list(map(_flat, elements["links" if "links" in elements else "edges"]))
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(_NO_GRAPH) from None
    is_bare_list = isinstance(document, list) and not edges
    if is_bare_list or not all(edge.keys() >= set(_ENDS) for edge in edges):
        raise InputError(_NO_GRAPH)
    for edge in edges:  # these only tell edges apart
        edge.pop("id", None)
        edge.pop("key", None)
    return nodes, edges


def _flat(element: Any) -> Record:
    """Cytoscape keeps an element's values under ``data``, and graphology under ``attributes``."""
    if not isinstance(element, dict):
        return {"id": element}
    if isinstance(element.get("attributes"), dict):
        own = {key: value for key, value in element.items() if key != "attributes"}
        return dict(element["attributes"]) | own
    is_wrapped = isinstance(element.get("data"), dict) and element.keys().isdisjoint(["id", *_ENDS])
    return dict(element["data"]) if is_wrapped else element


def _hashable(value: Any) -> Hashable:
    """networkx writes a tuple as a list, and D3's layouts put a whole node in place of its id."""
    if isinstance(value, dict):
        return _hashable(value.get("id", value.get("index")))
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


def _positions(nodes: list[Record], ends: list[Hashable]) -> list[int]:
    """Where each edge's end stands among the nodes. 7 and "7" are alike, as in JavaScript."""
    keys = [key for key in ("id", "key", "name") if all(key in node for node in nodes)]
    listed = [[_hashable(node[key]) for node in nodes] for key in keys]
    texts = list(map(str, ends))
    numbered = not listed or not any(isinstance(each, int) for each in listed[0])
    unknown = []
    for names in [*listed, *([range(len(nodes))] if numbered else [])]:
        places = {str(name): place for place, name in enumerate(names)}
        if (missing := next((text for text in texts if text not in places), None)) is None:
            return [places[text] for text in texts]
        unknown.append(missing)
    raise InputError(f"an edge ends at {unknown[0]!r}, which is no listed node. Add that node.")


def _ids(nodes: list[Record]) -> list[Hashable]:
    """Takes the ids out of the nodes' attributes."""
    # Cytoscape's own ids are serial numbers, which change whenever a network is loaded.
    keys = ("name", "id") if nodes and "SUID" in nodes[0] else ("id", "key", "name")
    for key in keys:
        ids = [_hashable(node.get(key)) for node in nodes]
        if None not in ids and (key == "id" or len(set(ids)) == len(ids)):
            if key == "name":
                note("Took the nodes' names as their ids.")
            for node in nodes:
                del node[key]
            return ids
    return list(range(len(nodes)))
