"""Time every component, reader, writer and report, and print the worst cases.

python -m benchmarks.everything                               in about seven minutes
python -m benchmarks.everything 'sampler *' --on hub path     some cases, on some graphs
python -m benchmarks.everything --full --cli                  leaving out nothing, in hours
"""

import argparse
import csv
import sys
import tempfile
from contextlib import closing
from fnmatch import fnmatch
from pathlib import Path

from benchmarks.everything.cases import cases, sources_without_a_case
from benchmarks.everything.remote import SERVERS
from benchmarks.everything.shapes import HUNDREDFOLD, SHAPES, WARM_UP, store
from benchmarks.everything.summary import summary
from benchmarks.everything.survey import Survey
from benchmarks.everything.timing import Worker
from benchmarks.harness import OUT, keep_bytecode

COLUMNS = (
    "case",
    "graph",
    "through",
    "seconds",
    "cpu_seconds",
    "megabytes",
    "beside",
    "theirs",
    "outcome",
)
USUAL = [shape for shape in SHAPES if shape not in (WARM_UP, HUNDREDFOLD)]

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("patterns", nargs="*", default=["*"], help="of case names")
parser.add_argument("--on", nargs="+", choices=SHAPES, default=USUAL)
parser.add_argument("--full", action="store_true", help="with slow cases, and every peer")
parser.add_argument("--cli", action="store_true", help="through the command line on every graph")
parser.add_argument("--limit", type=float, default=40, help="seconds for each case")
asked = parser.parse_args()
chosen = [case for case in cases() if any(fnmatch(case.name, p) for p in asked.patterns)]
served = [name for name in SERVERS if any(fnmatch(f"source {name}", p) for p in asked.patterns)]
if not chosen and not served:
    parser.error(f"no case has such a name. They are: {', '.join(case.name for case in cases())}")

OUT.mkdir(exist_ok=True)
keep_bytecode()
measures = []
with (
    tempfile.TemporaryDirectory() as scratch,
    closing(Worker(asked.limit, store(WARM_UP, Path(scratch))[0])) as worker,
    (OUT / "everything.csv").open("w", buffering=1, newline="") as file,
):
    table = csv.DictWriter(file, COLUMNS, extrasaction="ignore")
    table.writeheader()
    survey = Survey(chosen, served, worker, full=asked.full, cli=asked.cli)
    for shape in asked.on:
        print(f"Timing on {shape}", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            for measure in survey.on(shape, Path(folder)):
                measures.append(measure)
                table.writerow(vars(measure) | vars(measure.ours))

untimed = [
    f"- `source {name}` has no case" for name in sources_without_a_case() if name not in SERVERS
]
text = "\n".join([*summary(measures), *untimed, ""])
(OUT / "everything.md").write_text(text, "utf-8")
print(text)
