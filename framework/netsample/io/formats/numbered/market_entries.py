"""A Matrix Market file's entries. scipy parses them a run of lines at a time, so a file streams."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.data.arrays import FloatArray, IntArray, NodeArray
from netsample.errors import InputError
from netsample.io.builder import GraphBuilder
from netsample.io.files import File
from netsample.io.formats.numbered import sizes
from netsample.io.text.fields import Fields
from netsample.io.text.splitting import pieces
from netsample.runtime.journal import note

# Many public files have a banner with one %, which scipy refuses.
_BANNER = re.compile(rb"\s*%+matrixmarket\s+matrix\s+(coordinate|array)\s+(\w+)\s+(\S+)", re.I)
_FILLED = re.compile(rb"(?<![^\r\n])[ \t]*+([^%\s][^\r\n]*)")
_COMMENT, _BLANK = re.compile(rb"%[^\n]*"), re.compile(rb"\n[ \t\r]*+(?=\n)")
_IN_NUMBERS = b"0123456789.eE+- \t\r\n"


class Matrix:
    """What the banner and the size say, and the entries after them."""

    def __init__(self, file: File, graph: GraphBuilder) -> None:
        if not (banner := _BANNER.match(file.head)):
            raise InputError("it has no %%MatrixMarket line. For edges, add --format table.")
        self.layout, self.kind, self.symmetry = (word.decode().lower() for word in banner.groups())
        self._graph, self._is_skew = graph, self.symmetry == "skew-symmetric"
        size, self._pieces = _after_comments(pieces(file.chunks()))
        if self.layout == "coordinate":
            self.height, self.width, self._promised = sizes.counts(size, 3, "5 5 9")[:3]
        else:
            self.height, self.width = sizes.counts(size, 2, "5 5")[:2]
            side = self.height - self._is_skew
            general = self.symmetry == "general"
            self._promised = self.height * self.width if general else side * (side + 1) // 2
        graph.check_claim(max(self.height, self.width), self._promised)

    def entries(self) -> Iterator[tuple[NodeArray, NodeArray, FloatArray | None]]:
        """Runs of rows and columns, numbered from 0, and weights. Mirror images are left out."""
        found = 0
        for piece, line in self._pieces:
            text = _COMMENT.sub(b"", b"\n" + piece + b"\n")  # whose line 1 is the piece's first
            count = text.count(b"\n") - 1 - len(_BLANK.findall(text))
            if count and found + count <= self._promised:
                yield self._run(text, line - 1, found, count)
            found += count
        sizes.check_count("entries", self._promised, found)

    def _run(
        self, text: bytes, line: int, done: int, count: int
    ) -> tuple[NodeArray, NodeArray, FloatArray | None]:
        read = self._parsed(text, line, count)
        if self.layout == "coordinate":
            rows, columns, values = read.row, read.col, read.data
        else:
            (rows, columns), values = self._places(done + np.arange(count)), read.ravel()
        if self._is_skew:
            note("The matrix is skew-symmetric, so each edge leads the way its value is positive.")
            rows, columns = np.where(values.real < 0, [columns, rows], [rows, columns])
        weights = self._weights(values, text, line)
        kept = values != 0 if self.layout == "array" else slice(None)
        rows, columns = (np.asarray(end[kept], np.int32) for end in (rows, columns))
        return rows, columns, None if weights is None else weights[kept]

    def _parsed(self, text: bytes, line: int, count: int) -> Any:
        """Parse as a real, general matrix, so that scipy neither rounds nor mirrors entries."""
        import scipy.io

        kind = self.kind if self.kind in ("pattern", "complex") else "real"
        if self.layout == "coordinate" and not (self._graph.wants_weights or self._is_skew):
            kind = "pattern"
        if kind != "pattern" and (odd := text.translate(None, _IN_NUMBERS)):
            # scipy would read 1,5 as 1.
            raise _fault(text, line, text.count(b"\n", 0, text.index(odd[:1])), "not a number")
        size = f"{count} 1" if self.layout == "array" else f"{self.height} {self.width} {count}"
        header = f"%%MatrixMarket matrix {self.layout} {kind} general\n{size}".encode()
        try:
            return scipy.io.mmread(BytesIO(header + text.replace(b" +", b" ")), spmatrix=False)
        except (ValueError, OverflowError) as error:
            if named := re.match(r"Line (\d+): (.*?)\.?$", str(error)):
                raise _fault(text, line, int(named[1]) - 2, named[2].lower()) from None
            raise InputError(f"it is no sound Matrix Market file ({error}).") from None

    def _places(self, numbers: IntArray) -> tuple[IntArray, IntArray]:
        """The row and column of each value of a dense matrix.

        Values come column by column. A symmetric matrix lists only its lower triangle, and a
        skew-symmetric one leaves out the diagonal too.
        """
        if self.symmetry == "general":
            return numbers % self.height, numbers // self.height
        columns = np.arange(min(self.width, numbers[-1] + 1))
        starts = columns * (self.height - self._is_skew) - columns * (columns - 1) // 2
        column = np.searchsorted(starts, numbers, "right") - 1
        return numbers - starts[column] + column + self._is_skew, column

    def _weights(self, values: NDArray[Any], text: bytes, line: int) -> FloatArray | None:
        if self.kind == "pattern" or not self._graph.wants_weights:
            return None
        if self.kind == "complex":
            note("Took the complex values' sizes as weights. --weight none ignores them.")
        values = abs(values) if self._is_skew or self.kind == "complex" else values
        if (np.isfinite(values) & (values >= 0)).all():
            return np.asarray(values, float)
        lines = line + np.flatnonzero([bool(row.strip()) for row in text.split(b"\n")])
        return self._graph.weights(Fields.of(map(str, values.tolist()), lines))


def _after_comments(
    runs: Iterator[tuple[bytes, int]],
) -> tuple[list[str], Iterator[tuple[bytes, int]]]:
    """The words of the first line that is no comment, and the rest."""
    for text, line in runs:
        if size := _FILLED.search(text):
            rest = text[size.end() :], line + text.count(b"\n", 0, size.end())
            return size[1].decode().split(), chain([rest], runs)
    raise InputError("it is empty.")


def _fault(text: bytes, line: int, row: int, cause: str) -> InputError:
    shown = text.split(b"\n")[row].strip().decode()[:60]
    return InputError(
        f"line {line + row} has {shown!r} in place of an entry ({cause}). Correct it."
    )
