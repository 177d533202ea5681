import json
from typing import Annotated

import typer

import netsample as ns
from netsample.cli import options
from netsample.cli.command import show
from netsample.cli.joining import Joining
from netsample.runtime.terminal import text


def convert(
    *,
    location: options.NamedLocation,
    output: Annotated[str, typer.Argument(metavar="OUTPUT", help="The file to write.")],
    attributes: options.Attributes = None,
    jobs: options.Jobs = None,
    as_json: options.AsJson = False,
    reading: options.Reading,
    joining: Joining,
) -> None:
    """Write a graph in another format, or as a store that opens at once.

    OUTPUT ends in .nsg (the store), .csv, .tsv, .txt, .edges, .parquet, .adjlist, .mtx, .graph,
    .gr, .dimacs, .net, .gml, .graphml, .gexf or .npz. Add .gz, .bz2 or .xz to compress it.
    """
    read = reading.given() | joining.given()
    done = ns.convert(location, output, jobs=jobs, attributes=attributes, **read)
    if as_json:
        show(json.dumps(done._asdict(), indent=2))
    else:
        show(text(f"Wrote a graph of {done.nodes:,} nodes and {done.edges:,} edges to {output}."))
