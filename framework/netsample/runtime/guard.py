"""The one check that no output replaces an input, or another output."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from glob import iglob
from pathlib import Path

from netsample.errors import InputError
from netsample.runtime.atomic import check_writable, real_path

_SCHEME = re.compile(r"^[\w+]{2,}:(///?)?")


def check_outputs(outputs: Iterable[Path], inputs: Iterable[object]) -> None:
    """Refuse outputs that cannot all be written, or only at the loss of one of ``inputs``.

    Call it before the work. ``inputs`` are as for ``files_of``.
    """
    read, written = files_of(*inputs), list[Path]()
    for output in outputs:
        check_writable(output)
        path = real_path(output)
        if path in read or (path.exists() and any(f.exists() and f.samefile(path) for f in read)):
            raise InputError(
                f"{output} is this run's input, and would be lost. Write to another place."
            )
        for other in written:
            if path.is_relative_to(other) or other.is_relative_to(path):
                raise InputError(f"Two outputs need {min(path, other)}. Give each its own name.")
        written.append(path)


def files_of(*inputs: object) -> frozenset[Path]:
    """The files behind these inputs, whichever folder is current later.

    An input is a location as the user gave it, or a network that was loaded from one. Anything
    else has no files. A ``Path`` counts even before its file is made.
    """
    files: set[Path] = set()
    for given in inputs:
        if isinstance(given, Path):
            files.add(real_path(expanded(given)))
        if isinstance(given, str | os.PathLike):
            files.update(map(real_path, _files_at(os.fsdecode(given))))
        else:
            files.update(getattr(getattr(given, "origin", None), "files", ()))
    return frozenset(files)


def inputs_in(read: object) -> tuple[object, ...]:
    """The inputs that reading options name: a table of nodes, and a crawl's cache."""
    if not isinstance(read, Mapping):
        return ()
    cache = read.get("cache")
    return read.get("attributes"), Path(cache) if isinstance(cache, str) else cache


def expanded(path: str | os.PathLike[str]) -> Path:
    """A path with ``~`` spelt out. One such as ``~draft.csv``, which names no user, stays as is."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def _files_at(location: str) -> Iterator[Path]:
    """A path may stand alone, before a column (``a.csv:label``) or after a scheme (``sqlite:``)."""
    address = _SCHEME.sub("", location).partition("?")[0]
    paths = ["/dev/stdin" if location == "-" else location, location.rpartition(":")[0], address]
    if _SCHEME.match(location) and "://" not in location:  # there it may be a pattern or a folder
        for pattern in expanded(address), expanded(address) / "**" / "*.parquet":
            paths += iglob(str(pattern), recursive=True)  # noqa: PTH207
    return filter(os.path.isfile, map(expanded, paths))  # which never raises, whatever was typed
