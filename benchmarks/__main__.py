"""Run suites and print their rows as Markdown, also saved under ``benchmarks/out``.

python -m benchmarks                  every speed suite
python -m benchmarks speed slow       every speed target, in one run
python -m benchmarks accuracy         every accuracy suite
python -m benchmarks speed.walks      one suite
"""

import importlib
import pkgutil
import sys
from collections.abc import Iterator
from types import ModuleType

from benchmarks.harness import HEADINGS, OUT


def suites(name: str) -> Iterator[ModuleType]:
    module = importlib.import_module(f"benchmarks.{name}")
    if hasattr(module, "rows"):
        yield module
    for found in pkgutil.iter_modules(getattr(module, "__path__", [])):
        yield from suites(f"{name}.{found.name}")


targets = []
for name in sys.argv[1:] or ["speed"]:
    for suite in suites(name):
        title = suite.__name__.removeprefix("benchmarks.")
        lines = [f"### {title}\n", *HEADINGS]
        print(*lines, sep="\n")
        for row in suite.rows():
            if row.target is not None:
                targets.append(row)
            lines.append(row.markdown())
            print(lines[-1], flush=True)
        print()
        OUT.mkdir(exist_ok=True)
        (OUT / f"{title}.md").write_text("\n".join(lines) + "\n", "utf-8")

missed = [row.markdown() for row in targets if row.missed]
print(f"### {len(targets) - len(missed)} of {len(targets)} targets met\n")
if missed:
    print(*HEADINGS, *missed, sep="\n")
