"""Numbers as people write them: with a decimal point or comma, and with groups of thousands."""

import re
from collections.abc import Iterable

from netsample.data.arrays import FloatArray
from netsample.errors import InputError
from netsample.io.builder import GraphBuilder
from netsample.io.tables.readings import Reading, ambiguous
from netsample.io.text.fields import Fields

_OTHER = {".": ",", ",": "."}


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark, if some number can only be read with it."""
    marked = [cell.lstrip("+-") for cell in set(cells) if "," in cell or "." in cell]
    return next((mark for mark in ",." if any(_shows(cell, mark) for cell in marked)), None)


def doubtful_number(cells: Iterable[str], marks: str = ",") -> str | None:
    """A number such as 1,234, in which one of the ``marks`` may begin decimals or thousands."""
    return next(filter(re.compile(rf"[-+]?\d+[{marks}][\d.,]+").fullmatch, cells), None)


def ungrouped(fields: Fields, mark: str | None) -> Fields:
    """The numbers without what groups their thousands, given the decimal mark if it is known."""
    groups, texts = r"\s'" + _OTHER.get(mark or "", ""), fields.text
    grouped = texts.str.contains(f"^{_grouped(groups, mark or '.')}$")
    return Fields(texts.str.replace_all(f"[{groups}]", "").zip_with(grouped, texts), fields.lines)


class Weights:
    """Reads a table's weights, and refuses to guess what 1,234 means."""

    def __init__(self, sample: list[str], separator: str, given: str | None) -> None:
        self.mark = given or decimal_mark(sample)
        # Locales that separate fields with semicolons write 1.234 for a thousand and more.
        self._refuse_doubtful(sample, ",." if separator == ";" else ",")

    def read(self, cells: Fields, graph: GraphBuilder) -> FloatArray | None:
        try:
            return graph.weights(cells, self.mark or ".")
        except InputError:
            self._refuse_doubtful(cells.texts(), ",")
        return graph.weights(ungrouped(cells, self.mark), self.mark or ".")

    def _refuse_doubtful(self, cells: list[str], marks: str) -> None:
        if not self.mark and (cell := doubtful_number(cells, marks)):
            mark = "," if "," in cell else "."
            raise ambiguous(
                f"the weight {cell} may have decimals or thousands",
                Reading(cell.replace(mark, "."), f"--decimal '{mark}'"),
                Reading(cell.replace(mark, ""), f"--decimal '{_OTHER[mark]}'"),
            )


def _shows(cell: str, mark: str) -> bool:
    other = _OTHER[mark]
    if cell.count(other) > 1 and re.fullmatch(_grouped(other, mark), cell):
        return True
    number = re.fullmatch(rf"[\d{other}\s']*[{mark}]\d+([eE][-+]?\d+)?", cell)
    return bool(number) and not re.fullmatch(_grouped(mark, other), cell)


def _grouped(groups: str, mark: str) -> str:
    return rf"[-+]?[1-9]\d{{0,2}}([{groups}]\d{{3}})+([{mark}]\d*)?"
