"""Which column holds a table's weights, and how they are written."""

import re
from collections import defaultdict
from collections.abc import Iterable

from netsample.data.arrays import FloatArray
from netsample.errors import InputError
from netsample.io.builder import GraphBuilder
from netsample.io.tables import headings
from netsample.io.tables.cells import GAP, NUMBER, are_numeric
from netsample.io.tables.head import Head
from netsample.io.tables.readings import Offer, ambiguous
from netsample.io.text.fields import Fields
from netsample.runtime.journal import note

NO, YES = re.compile(r"(?i)0+([.,]0*)?(e[-+]?0+)?|false|no"), re.compile(r"(?i)1([.,]0*)?|true|yes")
# Seconds or finer since 1970, a date's digits, or a year.
_TIME = re.compile(r"\d{9,}(\.\d*)?|(19|20)\d\d([01]\d[0-3]\d)?")
_OTHER = {".": ",", ",": "."}


def guessed_column(head: Head, ends: tuple[int, int]) -> int | None:
    """The weights' column where none is called weight, unless a 0 in it would remove an edge."""
    spare = [column for column in range(min(head.width, 50)) if column not in ends]
    named = next((c for c in spare if headings.may_be_weight(head.name(c))), None)
    column = max(ends) + 1 if named is None else named
    is_third = not head.is_named and column == ends[0] + 2 and head.width - column < 3
    known = [cell for cell in head[column] if not GAP.fullmatch(cell)]
    is_guess = named is not None or is_third
    for other in [] if head.ordered else spare:
        _refuse_signs_and_absences(head, ends, other, is_guess and other == column)
    if column >= head.width:
        return None
    label, remedy = head.label(column), f"--weight {head.option(column)} does."
    if 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in known) < len(known):
        note(f"Ignored {label}, which holds text.")
    elif not is_guess:
        note(f"Did not take {label} as weights. {remedy}")
    elif any(map(NO.fullmatch, known)) and not head.ordered:
        note(f"Did not take {label} as weights, since 0 would remove an edge. {remedy}")
    elif is_third and known and all(map(_TIME.fullmatch, known)):
        note(f"Did not take {label} as weights, since it looks like times. {remedy}")
    else:
        return column
    return None


def zero_refusal(head: Head, column: int, doubt: str) -> InputError:
    """The refusal of a column whose zeros may or may not stand for no edge."""
    return ambiguous(
        doubt,
        Offer("weights, of which 0 is no edge", f"--weight {head.option(column)}"),
        Offer("an edge in every row", "--weight none"),
    )


def _refuse_signs_and_absences(head: Head, ends: tuple[int, int], column: int, guess: bool) -> None:
    """Refuse a column which may say that some rows are hostile ties, or none at all."""
    cells = [cell for cell in set(head[column]) if not GAP.fullmatch(cell)]
    is_signed = are_numeric(cells) and any(cell.startswith("-") for cell in cells)
    if is_signed and headings.is_sign(head.name(column)):
        raise ambiguous(
            f"its {head.label(column)} has negative numbers",
            Offer("only the positive edges", f"--weight {head.option(column)} --drop-negative"),
            Offer("all edges alike", "--weight none"),
        )
    others = [cell for cell in cells if not NO.fullmatch(cell)]
    if len(others) == len(cells) or (column == 0 and headings.is_row_name(head.name(0))):
        return
    is_binary = bool(others) and all(map(YES.fullmatch, others))
    has_repeats = len(cells) < len(head.rows)
    if (is_binary and guess) or (
        (is_binary or (are_numeric(cells) and has_repeats)) and _has_every_pair(head, ends)
    ):
        raise zero_refusal(head, column, f"its {head.label(column)} may say which pairs are edges")


def _has_every_pair(head: Head, ends: tuple[int, int]) -> bool:
    """Whether the sources are paired with the same nodes, as when everyone rates everyone."""
    partners, targets = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for source, target in zip(head[ends[0]], head[ends[1]], strict=True):
        targets[source].add(target)
        partners[source] |= {source, target}
        partners[target] |= {source, target}
    sources = list(targets)[:-1]  # the last may be cut short
    lists = min(len({frozenset(each[node]) for node in sources}) for each in (partners, targets))
    return len(head.rows) > len(targets) and lists <= max(1, len(sources) / 2)


class Weights:
    """Reads a table's weights, and refuses to guess what 1,234 means."""

    def __init__(self, sample: list[str], separator: str, given: str | None) -> None:
        marked = [cell.lstrip("+-") for cell in set(sample) if "," in cell or "." in cell]
        shown = (mark for mark in ",." if any(_shows(cell, mark) for cell in marked))
        self.mark = given or next(shown, None)
        # Locales that separate fields with semicolons write 1.234 for a thousand and more.
        self._refuse_doubtful(sample, ",." if separator == ";" else ",")

    def read(self, cells: Fields, graph: GraphBuilder) -> FloatArray | None:
        try:
            return graph.weights(cells, self.mark or ".")
        except InputError:
            self._refuse_doubtful(cells.texts(), ",")
        groups, texts = r"\s'" + _OTHER.get(self.mark or "", ""), cells.text
        grouped = texts.str.contains(f"^{_grouped(groups, self.mark or '.')}$")
        texts = texts.str.replace_all(f"[{groups}]", "").zip_with(grouped, texts)
        texts = texts.str.replace(f"^({YES.pattern})$", "1").str.replace(f"^({NO.pattern})$", "0")
        return graph.weights(Fields(texts, cells.lines), self.mark or ".")

    def _refuse_doubtful(self, cells: Iterable[str], marks: str) -> None:
        doubtful = filter(re.compile(rf"[-+]?\d+[{marks}][\d.,]+").fullmatch, cells)
        if not self.mark and (cell := next(doubtful, None)):
            mark = "," if "," in cell else "."
            raise ambiguous(
                f"the weight {cell} may have decimals or thousands",
                Offer(cell.replace(mark, "."), f"--decimal '{mark}'"),
                Offer(cell.replace(mark, ""), f"--decimal '{_OTHER[mark]}'"),
            )


def _shows(cell: str, mark: str) -> bool:
    """Whether a number can only be read with this decimal mark."""
    other = _OTHER[mark]
    if cell.count(other) > 1 and re.fullmatch(_grouped(other, mark), cell):
        return True
    number = re.fullmatch(rf"[\d{other}\s']*[{mark}]\d+([eE][-+]?\d+)?", cell)
    return bool(number) and not re.fullmatch(_grouped(mark, other), cell)


def _grouped(groups: str, mark: str) -> str:
    return rf"[-+]?[1-9]\d{{0,2}}([{groups}]\d{{3}})+([{mark}]\d*)?"
