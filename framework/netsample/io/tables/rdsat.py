"""Surveys in RDSAT's format, whose first two lines stand in for a header."""

import csv
import re
from io import BytesIO, StringIO

from netsample.io.files import File
from netsample.io.tables.cells import column_of
from netsample.runtime.journal import note

# The second line has the numbers of respondents and of coupons, the code for a gap, and the
# headings of the answers.
_START = re.compile(rb'(?i)"?RDS"?[ \t,;]*[\r\n]+"?\d+"?([ \t,;])"?\d\d?"?\1')


def begins(head: bytes) -> bool:
    return bool(_START.match(head))


def with_headings(file: File) -> File:
    """The survey as CSV, under the usual headings and with blanks for its gaps."""
    start = _START.match(file.head)
    assert start
    blocks = file.blocks(start[1].decode())
    _, (_, coupons, *rest), *rows = (row for block in blocks for row in block.texts() if row)
    gap, *answers = rest or [""]
    names = ["id", "network size", "own coupon", *(f"coupon {n + 1}" for n in range(int(coupons)))]
    # An answer of 0 or 1 would be left with one value, so there 0 is no gap.
    places = range(len(names), len(names) + len(answers))
    kept = [0, *(c for c in places if set(column_of(rows, c)) == {"0", "1"})]
    note(f"Read RDSAT's format, in which {gap!r} is a gap, except in a column of 0 and 1.")
    blanked = ([cell if cell != gap or c in kept else "" for c, cell in enumerate(r)] for r in rows)
    csv.writer(text := StringIO()).writerows([names + answers, *blanked])
    return File(BytesIO(text.getvalue().encode()))
