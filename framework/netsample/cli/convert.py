import json

import netsample as ns
from netsample.cli.command import show
from netsample.cli.deliver import Printing
from netsample.options.jobs import ConvertJob
from netsample.runtime.terminal import text


def convert(job: ConvertJob, output: Printing) -> None:
    file, read = str(job.output), job.read or {}
    done = ns.convert(job.source, file, jobs=job.jobs, attributes=job.attributes, **read)
    if output.as_json:
        show(json.dumps(done._asdict(), indent=2))
    else:
        show(text(f"Wrote a graph of {done.nodes:,} nodes and {done.edges:,} edges to {file}."))
