"""A user's file or standard input, decompressed and decoded."""

import bz2
import codecs
import gzip
import json
import lzma
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from difflib import get_close_matches
from functools import cached_property, partial
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import IO, Any

from netsample.errors import InputError
from netsample.io.tables.separators import separator_mark
from netsample.io.text.blocks import Block
from netsample.io.text.splitting import MAX_ROW_BYTES, split
from netsample.runtime.forks import refuse_broken_fork
from netsample.runtime.progress import progress
from netsample.runtime.threads import ahead

CHUNK_BYTES = 1 << 21
USE_A_TABLE = "Save its edges as a table, and convert that to .nsg, which takes little memory."
_XML_ENCODING = re.compile(
    rb"""<\?xml\s[^>]*?encoding\s*=\s*["'](?!utf-?(?:16|32))([\w.-]+)""", re.I
)


def _only_member(raw: IO[bytes]) -> IO[bytes]:
    archive = zipfile.ZipFile(raw)
    names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
    if len(names := [name for name in names if not name.endswith("/")]) != 1:
        listed = ", ".join(names[:5])
        raise InputError(f"it holds {len(names)} files ({listed}). Unpack it and name one.")
    try:
        return archive.open(names[0])
    except RuntimeError as error:  # a password, or a method that zipfile lacks
        raise InputError(f"{error}. Unpack it first.") from error


CODECS: dict[str, Callable[..., Any]] = {
    ".gz": partial(gzip.open, compresslevel=4),  # the default is 15 times slower, to save 6%
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zip": _only_member,
}
NOT_TEXT = (
    "it is not text. If it is compressed, its name must end in .gz, .bz2, .xz or .zip. "
    "Otherwise name its format with --format."
)


def suffix_of(location: str | PathLike[str]) -> str:
    """A name's suffix in lower case, before that of any compression."""
    path = Path(str(location).lower())
    return Path(path.stem).suffix if path.suffix in CODECS else path.suffix


class File:
    """The file that ``FileFormat.read`` receives. It can be read only once.

    Use one of ``blocks``, ``chunks``, ``text`` and ``raw``. ``head`` may be looked at before that.
    """

    def __init__(
        self, stream: IO[bytes], encoding: str | None = None, on_read: Callable[[], object] = bool
    ) -> None:
        self._stream, self.encoding, self._on_read = stream, encoding, on_read
        self._first = stream.read(CHUNK_BYTES)
        self.is_short = len(self._first) < CHUNK_BYTES
        """Whether ``head`` is the whole text."""
        self._chunks = self._decode()

    @cached_property
    def head(self) -> bytes:
        """The first 2 MiB, as UTF-8."""
        return next(self._chunks, b"")

    def first_lines(self, count: int) -> tuple[bytes, bool]:
        """``head``, extended until it has this many lines, and whether that is the whole text."""
        while self.head.count(b"\n") < count and self.head.count(b"\r") < count:
            if len(self.head) > MAX_ROW_BYTES or (more := next(self._chunks, None)) is None:
                return self.head, len(self.head) <= MAX_ROW_BYTES
            self.head += more
        return self.head, self.is_short

    def raw(self) -> Iterator[bytes]:
        """The whole file, decompressed but not decoded."""
        yield self._first
        # Smaller pieces than the head are split with far fewer page faults.
        while not self.is_short and (data := self._stream.read(CHUNK_BYTES // 2)):
            self._on_read()
            yield data

    def chunks(self) -> Iterator[bytes]:
        """The whole text, as UTF-8."""
        return chain([self.head], self._chunks)

    def text(self) -> str:
        """The whole text."""
        return b"".join(self.chunks()).decode()

    def blocks(
        self, separator: str = " ", comments: str = "", *, quotes: bool | None = None
    ) -> Iterator[Block]:
        """The rows, many at a time, split at ``separator``. A space means any run of blanks.

        Rows that begin with one of the characters in ``comments`` are left out, and blank rows have
        no fields. A block gives a field of each row with ``column(i)``, their numbers of fields as
        ``widths``, and fewer rows with ``without(mask)``. Fields may be quoted as in CSV, unless
        ``quotes`` is false.
        """
        for block in ahead(split(self.chunks(), separator_mark(separator), quotes=quotes)):
            yield block.without(block.begins_with(comments)) if comments else block

    def _decode(self) -> Iterator[bytes]:
        if self._first.startswith(b"%PDF"):
            raise InputError("it is a PDF. Give a table of edges or a graph file.")
        declared = _XML_ENCODING.match(self._first)
        named = self.encoding or (declared and declared[1].decode())
        encoding = named or json.detect_encoding(self._first)  # obeys a byte-order mark
        try:
            "".encode(encoding)
        except LookupError:
            raise InputError(f"{encoding!r} is no encoding. Try utf-8, cp1252 or utf-16.") from None
        for number, text in enumerate(codecs.iterdecode(self.raw(), encoding)):
            if "\0" in text:
                raise InputError(NOT_TEXT)
            yield (text if number else text.removeprefix("\ufeff")).encode()


@contextmanager
def open_file(location: str | PathLike[str], encoding: str | None = None) -> Iterator[File]:
    """Open a path, or standard input as ``-``. The file's name is added to errors in this block."""
    refuse_broken_fork()
    path, piped = Path(location).expanduser(), location == "-"
    try:
        with ExitStack() as stack:
            raw = sys.stdin.buffer if piped else stack.enter_context(path.open("rb"))
            size = None if piped or not raw.seekable() else path.stat().st_size
            advance, done = stack.enter_context(progress("Reading", size)), 0

            def on_read() -> None:
                nonlocal done
                before, done = done, raw.tell() if size else 0
                advance(done - before)

            decompress = CODECS.get(path.suffix.lower())
            yield File(decompress(raw) if decompress else raw, encoding, on_read)
    except (InputError, UnicodeError, OSError, MemoryError, *_DAMAGE) as error:
        name = "standard input" if piped else location
        raise InputError(f"Cannot read {name}: {_cause(error)}") from error


_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return f"it does not fit in memory. {USE_A_TABLE}"
    if isinstance(error, UnicodeDecodeError):
        if error.encoding == "utf-8" and b"\0" in error.object:
            return NOT_TEXT
        near = error.object[max(0, error.start - 12) : error.end + 12]
        return (
            f"it is not {error.encoding} text near {near!r}. Name its encoding, "
            "such as --encoding cp1252 for a file saved by Windows."
        )
    if isinstance(error, FileNotFoundError):
        missing = Path(error.filename)
        names = [path.name for path in islice(missing.parent.glob("*"), 10_000)]
        nearest = get_close_matches(missing.name, names, n=1, cutoff=0.8)
        return "there is no such file." + "".join(f" Did you mean {name}?" for name in nearest)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}."
    return f"it is damaged, cut short or misnamed ({error}). Fetch or save it again."
