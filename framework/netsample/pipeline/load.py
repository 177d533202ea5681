"""From a location to a network."""

import copy
from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np

from netsample.data.checking import require_sound
from netsample.data.graph import Graph, Network
from netsample.data.node_set import NodeSet, Origin
from netsample.errors import InputError
from netsample.inference.sample import Sample
from netsample.interfaces.source import Source
from netsample.io.file_format import EdgeSource
from netsample.io.formats.foreign import refuse_foreign
from netsample.io.joining.options import join_keywords
from netsample.io.joining.table import node_table
from netsample.pipeline import defaults
from netsample.pipeline.joined import with_table
from netsample.pipeline.locations import check_spelling, source_for
from netsample.registry.blame import blamed_on
from netsample.registry.specs import Spec, create, recorded_name
from netsample.registry.stand_ins import refuse_stand_in
from netsample.runtime.guard import files_of, inputs_in
from netsample.runtime.journal import journal, note
from netsample.runtime.progress import progress


def load(
    location: Any = None,
    /,
    *,
    format: Spec | None = None,
    largest_component: bool = False,
    attributes: Any = None,
    edge_attributes: bool | None = None,
    **options: Any,
) -> Network:
    """Read a network, to inspect it or to use it in several runs.

    ``location`` is a path, a dataset such as ``"dblp"``, a generator such as
    ``"planted:nodes=500"``, the address of a database or a service, or a Python object such as a
    networkx graph or a data frame. Files and objects give a ``Graph``, a ``.nsg`` file gives a
    ``Store``, and the rest give a ``Remote``. What was assumed is in ``.origin.notes``.

    ``format`` names the source where the location does not show it. ``options`` are that source's,
    such as ``directed=True`` or ``weight="minutes"``. ``largest_component`` drops all other
    components.

    ``attributes`` is a table of nodes, whose columns the graph takes as its own. It is joined by
    where the ids match, unless ``join_column``, ``join_attribute`` or ``join_side`` says how. With
    ``keep_isolated``, its ids that are in no edge become isolated nodes.

    ``edge_attributes`` says whether to keep the edges' other attributes. By default a table's other
    columns are not read, and the attributes in a graph file or an object are kept.

    >>> load([("ann", "bob"), ("bob", "cy")], directed=True)
    <Graph: 3 nodes, 2 edges, directed>
    """
    found = opened_source(
        location,
        format=format,
        largest_component=largest_component,
        attributes=attributes,
        edge_attributes=edge_attributes,
        **options,
    )
    if not isinstance(found, Network):
        raise InputError("This source is a sample, not a graph. Use it with `netsample estimate`.")
    return found


def opened_source(
    location: Any,
    /,
    *,
    format: Spec | None = None,
    largest_component: bool = False,
    attributes: Any = None,
    edge_attributes: bool | None = None,
    **options: Any,
) -> NodeSet:
    """What ``load`` returns, or a sample that was recorded elsewhere."""
    refuse_stand_in(location, "source")
    joining = join_keywords(options)
    options = {key: value for key, value in options.items() if key not in joining}
    if isinstance(location, Sample):
        location = location.observed
    if isinstance(location, NodeSet):
        if format or largest_component or options:
            raise InputError("This graph is loaded already. Give reading options to load().")
        return _with_node_table(_checked(location), attributes, joining)
    location = defaults.SOURCE if location is None else location
    source = source_of(location, format, options)
    with journal() as said, progress("Reading the graph"), blamed_on(source):
        opener = with_edge_attributes(source, edge_attributes)
        network = copy.copy(_checked(_opened(opener, location)))
        if network.node_count == 0:
            raise InputError("The graph has no nodes. Check that the source holds a graph.")
        if getattr(source, "directed", None) and not getattr(network, "directed", False):
            raise InputError(
                "This source keeps no directions. Leave out --directed. For a store, convert its "
                "input again with --directed."
            )
        inner = network.origin  # the source may itself have called load
        network = _largest_component(network) if largest_component else network
    read: dict[str, Any] = {"format": recorded_name(source)} if format else {}
    read |= {"largest_component": True} if largest_component else {}
    read |= source.model_dump(mode="json", exclude_defaults=True, fallback=repr)
    network.origin = Origin(
        location=source.record(location),
        options=read | joining,
        notes=(*inner.notes, *said.notes),
        files=files_of(location, *inputs_in(read)),
        first_edges=inner.first_edges,
        doubts=(*inner.doubts, *said.doubts),
    )
    return _with_node_table(network, attributes, joining)


def source_of(location: Any, format: Spec | None, options: Mapping[str, Any]) -> Source:
    """The source that ``format`` names, or else the one that the location shows."""
    if isinstance(location, str) and not format:
        check_spelling(location)
    spec = format or source_for(location)
    if not format and spec == defaults.FORMAT:
        refuse_foreign(str(location))  # only now, as a plugin may read that format
    return create("source", spec, **options)


def with_edge_attributes(source: Source, wanted: bool | None) -> Source:
    """Set ``edge_attributes``, unless the user did. It changes no result, so no recipe has it."""
    is_unset = isinstance(source, EdgeSource) and "edge_attributes" not in source.model_fields_set
    if is_unset and wanted is not None:
        return source.model_copy(update={"edge_attributes": wanted})
    return source


def _checked(found: NodeSet) -> NodeSet:
    if isinstance(found, Graph):
        require_sound(found)
    return found


def _opened(source: Source, location: Any) -> NodeSet:
    try:
        return source.open(location)
    except InputError as error:
        if isinstance(location, str) and (shown := source.record(location)):
            error.args = (str(error).replace(location, shown),)
        raise


def _with_node_table(network: NodeSet, attributes: Any, joining: Mapping[str, Any]) -> NodeSet:
    if attributes is None:
        return network
    if not isinstance(network, Network) or "whole" not in network.offers:
        raise InputError("This source can only be sampled. Give --attributes to run or estimate.")
    origin, earlier = network.origin, join_keywords(network.origin.options)
    read = {key: value for key, value in origin.options.items() if key not in earlier}
    with journal() as said:
        table = node_table(attributes, encoding=read.get("encoding"))
        graph, _ = with_table(network.whole(), table, {**read, **joining})
    # Only a file could be read again, and only one.
    is_repeatable = isinstance(attributes, str | PathLike) and "attributes" not in read
    graph.origin = replace(
        origin,
        location=origin.location if is_repeatable else None,
        options={**read, **joining, "attributes": str(attributes)} if is_repeatable else read,
        notes=(*origin.notes, *said.notes),
        files=origin.files | files_of(attributes),
        left_out=graph.origin.left_out,
    )
    return graph


def _largest_component(network: NodeSet) -> Network:
    if not isinstance(network, Network) or "whole" not in network.offers:
        raise InputError("--largest-component needs the whole graph. Leave it out for this source.")
    graph = network.whole()
    components = graph.components()
    # Among equals, the one with the first id wins.
    largest = components[np.argmax(np.bincount(components)[components])]
    kept = np.flatnonzero(components == largest).astype(np.int32)
    note(f"Kept the largest component: {len(kept):,} of {graph.node_count:,} nodes.")
    return graph.subgraph(kept)
