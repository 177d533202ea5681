"""Spreadsheets, whose cells are read like those of a CSV file."""

import csv
from io import BytesIO, StringIO
from shlex import quote
from typing import Any

import python_calamine

from netsample.errors import InputError
from netsample.io.files import File
from netsample.io.tables import headings
from netsample.io.tables.readings import Offer, ambiguous
from netsample.runtime.journal import note

SUFFIXES = ".xls", ".xlsx", ".xlsm", ".ods"


def sheet_as_text(file: File, sheet: str | None) -> File:
    """A sheet as tab-separated text: by default, the only one with cells or with known headings."""
    try:
        book = python_calamine.load_workbook(BytesIO(b"".join(file.raw())))
        sheets = {
            name: _texts(book.get_sheet_by_name(name, load_merged_cells=False))
            for name in book.sheet_names
        }
    except python_calamine.CalamineError as error:
        raise InputError(f"it is no workbook, or is locked or damaged ({error}).") from None
    text = StringIO()
    csv.writer(text, delimiter="\t").writerows(sheets[_chosen(sheets, sheet)])
    return File(BytesIO(text.getvalue().encode()))


def _chosen(sheets: dict[str, list[list[str]]], wanted: str | None) -> str:
    if not (filled := [name for name, rows in sheets.items() if rows]):
        raise InputError("it is empty.")
    headed = [name for name in filled if any(map(_is_header, sheets[name][:20]))]
    choices = [wanted] if wanted else headed or filled
    if len(choices) > 1 or choices[0] not in sheets:
        doubt = f"it has no sheet {wanted!r}" if wanted else "it has several sheets"
        offered = filled if wanted else choices
        raise ambiguous(doubt, *(Offer(repr(name), f"--sheet {quote(name)}") for name in offered))
    note(f"Read the sheet {choices[0]!r}.")
    return choices[0]


def _is_header(cells: list[str]) -> bool:
    of_people = headings.is_survey(cells) and headings.named_node(cells) is not None
    return of_people or headings.named_ends(cells) is not None


def _texts(sheet: python_calamine.CalamineSheet) -> list[list[str]]:
    """The cells as they are shown, without empty columns on the left."""
    rows = sheet.to_python(skip_empty_area=False)  # so that errors give the right row
    used = [column for column, cells in enumerate(zip(*rows, strict=True)) if set(cells) != {""}]
    return [[_text(cell) for cell in row[used[0] :]] for row in rows] if used else []


def _text(cell: Any) -> str:
    if not isinstance(cell, float):
        return str(cell)
    return str(int(cell)) if cell.is_integer() else repr(cell)
