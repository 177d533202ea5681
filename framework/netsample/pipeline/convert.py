"""From any source to a file."""

from os import PathLike
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from netsample.data.building import graph_from_nodes
from netsample.data.graph import Graph
from netsample.errors import InputError
from netsample.inference.sample import Sample
from netsample.io.file_format import EdgeSource, FileFormat
from netsample.io.files import CODECS, open_file
from netsample.io.joining.options import join_keywords
from netsample.pipeline.load import load, source_of, with_edge_attributes
from netsample.pipeline.locations import source_for
from netsample.registry.blame import blamed_on
from netsample.registry.specs import create
from netsample.runtime.atomic import atomic_path
from netsample.runtime.guard import check_outputs, expanded, inputs_in
from netsample.runtime.journal import journal, note
from netsample.runtime.progress import progress
from netsample.runtime.threads import using_jobs
from netsample.store import layout
from netsample.store.writing import Shelf, store_collected, store_graph


class Converted(NamedTuple):
    nodes: int
    edges: int
    notes: list[str]
    """What was assumed in reading, and what the output's format could not hold."""


def convert(
    location: Any, output: str | PathLike[str], *, jobs: int | None = None, **options: Any
) -> Converted:
    """Write what ``load(location, **options)`` reads, in the format that ``output``'s name shows.

    A text file streams into a ``.nsg`` store, and so may be larger than memory. ``output`` is
    replaced whole or not at all. Returns the numbers of ``nodes`` and ``edges``, and the ``notes``
    on what was assumed and what the format could not hold.
    """
    path = output_path(output, location, *inputs_in(options))
    options = {"edge_attributes": True} | options
    with using_jobs(jobs), journal() as said:
        if path.suffix.lower() != layout.SUFFIX:
            graph = _whole(location, options)
            write_graph(graph, path)
            return Converted(graph.node_count, graph.edge_count, said.notes)
        with atomic_path(path) as scratch, TemporaryFile(dir=scratch.parent) as file:
            return Converted(*_store(location, options, scratch, Shelf(file)), said.notes)


def output_path(output: str | PathLike[str], source: Any, *inputs: object) -> Path:
    """Where to write a graph, once it is sure that neither ``source`` nor an input is there."""
    if "://" in str(output):
        raise InputError("The output is an address, and netsample writes only files. Give a path.")
    source = source.probe.network if isinstance(source, Sample) else source
    check_outputs([path := expanded(output)], [source, *inputs])
    return path


def write_graph(graph: Graph, path: Path) -> None:
    """Write a graph in a format other than the store, saying what that format cannot hold."""
    sink, codec = create("source", source_for(path)), CODECS.get(path.suffix.lower())
    if not isinstance(sink, EdgeSource) or path.suffix.lower() == ".zip":
        raise InputError(f"netsample cannot write {path.name}. Try .csv, .csv.gz or .nsg.")
    with atomic_path(path) as scratch, progress(f"Writing {path.name}"), blamed_on(sink):
        pieces = sink.write(_fitted(graph, sink.holds), Path(path.stem) if codec else path)
        with (codec or open)(scratch, "wb") as file:
            file.writelines(part.encode() if isinstance(part, str) else part for part in pieces)
    if graph.directed and "directions" in sink.holds and not sink.declares_directions:
        note(f"{path.name} lists the arcs as given. To read it as directed, add --directed.")
    isolated = 0 if "isolated nodes" in sink.holds else int((graph.degrees == 0).sum())
    losses = {
        "weights": graph.weights is not None and "the weights",
        "isolated nodes": isolated and f"{isolated:,} isolated node(s)",
        "attributes": graph.attributes and "the node attributes",
        "directions": graph.directed and "the directions",
        "edge attributes": _has_edge_attributes(graph) and "the edge attributes",
    }
    if lost := [str(loss) for what, loss in losses.items() if loss and what not in sink.holds]:
        listed = " and ".join(filter(None, [", ".join(lost[:-1]), lost[-1]]))
        note(f"{path.name} leaves out {listed}. To keep all, write .graphml or .nsg.")


def _fitted(graph: Graph, holds: frozenset[str]) -> Graph:
    """The graph without its directions or edge attributes, if the format cannot hold those."""
    if ("directions" if graph.directed else "edge attributes") in holds:
        return graph
    arrays = graph.ids, graph.indptr, graph.indices, graph.weights
    return Graph(*arrays, graph.attributes, trusted=graph.trusted)


def _has_edge_attributes(graph: Graph) -> bool:
    return graph.given is not None and graph.edge_list().attributes is not None


def _store(location: Any, options: dict[str, Any], path: Path, shelf: Shelf) -> tuple[int, int]:
    source, own = None, dict(options)
    needs_graph = [own.pop("largest_component", False), own.pop("attributes", None) is not None]
    if isinstance(location, str | PathLike) and not any(needs_graph):
        own = {key: value for key, value in own.items() if key not in join_keywords(own)}
        format, wanted = own.pop("format", None), own.pop("edge_attributes")
        source = with_edge_attributes(source_of(location, format, own), wanted)
    if not isinstance(source, FileFormat):
        graph = _whole(location, options)
        store_graph(path, graph)
        return graph.node_count, graph.edge_count
    builder = source.builder(shelf.keep)
    with open_file(location, source.encoding) as file:
        source.read(file, builder)
        collected = builder.finish()
    with progress("Sorting the edges"):
        store_collected(path, collected, shelf)
    return len(collected.ids), int(collected.merger.indptr[-1]) // 2


def _whole(location: Any, options: dict[str, Any]) -> Graph:
    """The graph, with ids that a file can hold: all integers, or all text."""
    network = load(location, **options)
    if "whole" not in network.offers:
        raise InputError("This source can only be sampled. Save a sample with netsample run --out.")
    graph = network.whole()
    if graph.ids.dtype != object:
        return graph
    ids = graph.ids.tolist()
    are_texts = set(map(type, ids)) == {str}
    texts = ids if are_texts else list(map(str, ids))
    alike = not are_texts and len(set(texts)) < len(texts)
    if alike or not all(texts) or "\0" in "".join(texts):
        raise InputError("As text, some ids are alike, empty or hold a NUL. Rename those nodes.")
    if are_texts:
        return graph
    attributes = {name: values.tolist() for name, values in graph.attributes.items()}
    edges = graph.edge_list()
    rows = edges.sources, edges.targets, edges.weights
    with journal(quiet=True):
        return graph_from_nodes(
            texts, *rows, attributes, directed=edges.directed, edge_attributes=edges.attributes
        )
