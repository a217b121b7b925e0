"""Excel and OpenDocument workbooks."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from engine.arrays import Ints
from engine.notes import FourfoldError
from engine.reading.buffers import Cells, stored_number_text, text_cells, to_arrow
from engine.reading.formats.delimited import read_delimited
from engine.reading.formats.records import guess_separator
from engine.reading.formats.sheets import sheet_named
from engine.reading.formats.signatures import OPEN_DOCUMENT, damaged, protected
from engine.reading.formats.stack import Stack
from engine.reading.formats.text import open_text
from engine.reading.layout.grid import table_under
from engine.reading.layout.header import find_header
from engine.reading.layout.shape import Row, shape_of
from engine.reading.limits import check_shape
from engine.reading.offers import SPACES
from engine.reading.raw import Advance, RawTable
from engine.table import Source
from engine.wording import quoted

_HEAD_ROWS = 200
_BLOCK_CELLS = 500_000
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_DATA = re.compile(r"(raw ?)?(data|daten|données|datos|dados)(set|base)?", re.IGNORECASE)
_NOT_DATA = re.compile(
    r"read ?me|notes?|legend|key|info|about|instructions?|descriptions?|summary|contents|cover|variables|"
    r"code ?book|(data )?dictionary|metadata",
    re.IGNORECASE,
)


@contextmanager
def _opened(path: Path, file_format: str) -> Iterator[CalamineWorkbook]:
    try:
        # Given a path, the library would go by its extension.
        with path.open("rb") as file:
            yield CalamineWorkbook.from_filelike(file)
    except PasswordError:
        raise protected(path.name) from None
    except CalamineError as error:
        if "Cell limit exceeded" in str(error):
            raise FourfoldError(
                f"A sheet of {path.name} spans more than 100,000,000 cells, which is the most that Fourfold "
                "reads. If a stray cell lies far from the table, copy the table into a new workbook."
            ) from None
        # The library notices a password only where it is told the format.
        if _ENCRYPTED in path.read_bytes():
            raise protected(path.name) from None
        raise damaged(path.name, file_format) from None


def workbook_sheets(path: Path, file_format: str) -> tuple[str, ...]:
    with _opened(path, file_format) as book:
        return _names(book)


def workbook_rows(path: Path, source: Source, count: int) -> list[Row]:
    with _opened(path, source.file_format) as book:
        return list(islice(_rows(_chosen_sheet(book, source)), count))


def read_workbook(path: Path, source: Source, most_rows: int | None, advance: Advance) -> RawTable:
    with _opened(path, source.file_format) as book:
        sheet, sheets = _chosen_sheet(book, source), _names(book)
    layout = source.layout
    if not sheet.start:
        raise FourfoldError(f"The sheet {quoted(sheet.name)} of {source.name} is empty.")
    check_shape(source.name, sheet.height - 1, sheet.width)
    read = replace(source, layout=replace(layout, sheet=sheet.name), sheets=sheets)
    return (_from_lines if _holds_lines(sheet) else _from_cells)(sheet, read, most_rows, advance)


def _holds_lines(sheet: CalamineSheet) -> bool:
    """Whether a text file was opened as one column and saved so."""
    if sheet.width > 1:
        return False
    lines = [row.cells[0] for row in _head(sheet, 0) if row.cells[0]]
    separator = guess_separator(lines)
    return separator != SPACES and all(separator in line for line in lines)


def _from_lines(sheet: CalamineSheet, source: Source, most_rows: int | None, advance: Advance) -> RawTable:
    text = "\n".join(row.cells[0] for row in _rows(sheet))
    table = read_delimited(open_text(text, None, whole=True), source, most_rows, advance)
    return replace(table, source=replace(table.source, layout=replace(table.source.layout, separator=None)))


def _from_cells(sheet: CalamineSheet, source: Source, most_rows: int | None, advance: Advance) -> RawTable:
    layout, last_line = source.layout, sheet.end[0] + 1 if sheet.end else 0
    head = _head(sheet, layout.header_line or 0)
    shape = shape_of([row for row in head if row.line >= (layout.header_line or 1)])
    header = find_header(source.name, head, shape, layout)
    rows = islice(sheet.iter_rows(), header.end, most_rows and header.end + most_rows)
    stack = Stack.of_text(sheet.width)
    line = header.end + 1
    while block := list(islice(rows, max(200, _BLOCK_CELLS // sheet.width))):
        columns = [text_cells([*map(_text, column)]) for column in zip(*block, strict=True)]
        stack.add((columns, line + np.arange(len(block))))
        line += len(block)
        advance(line / last_line)
    cells, lines = stack.emptied()
    if source.file_format != OPEN_DOCUMENT and len(lines):
        _fill_merged_rows(cells, sheet, header.end)
    return table_under(source, head, header, shape, cells, lines, whole=line > last_line)


def _names(book: CalamineWorkbook) -> tuple[str, ...]:
    return tuple(sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet)


def _sheet(book: CalamineWorkbook, name: str, source: Source) -> CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=source.file_format != OPEN_DOCUMENT)


def _chosen_sheet(book: CalamineWorkbook, source: Source) -> CalamineSheet:
    names, wanted = _names(book), source.layout.sheet
    if wanted is not None:
        return _sheet(book, sheet_named(wanted, names, source.name), source)
    hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    best: tuple[float, CalamineSheet] | None = None
    for name in [name for name in names if name not in hidden] or names:
        sheet = _sheet(book, name, source)
        merit = _merit(sheet) if len(names) > 1 else 0
        if best is None or merit > 3 * best[0]:
            best = merit, sheet
        if merit >= 50:
            break
    if best is None:
        raise FourfoldError(f"{source.name} has no sheet of cells.")
    return best[1]


def _merit(sheet: CalamineSheet) -> float:
    """About the number of rows, and less for prose or a list of variables."""
    if not sheet.start:
        return 0
    head = _head(sheet, 0)
    shape = shape_of(head)
    rows = sum(len(shape.cells(row.cells)) >= max(2, shape.filled / 2) for row in head)
    name = sheet.name.strip()
    by_name = 0.05 if _NOT_DATA.fullmatch(name) else 5 if _DATA.fullmatch(name) else 1
    return 0.001 + rows * (1 if shape.values else 0.2) * by_name


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    """From the sheet's first row, but from its first column in use."""
    for line, values in enumerate(sheet.iter_rows() if sheet.start else (), 1):
        yield Row(line, [*map(_text, values)])


def _head(sheet: CalamineSheet, skipped: int) -> list[Row]:
    above = max(skipped, sheet.start[0] if sheet.start else 0)
    return list(islice(_rows(sheet), above + max(15, min(_HEAD_ROWS, _BLOCK_CELLS // 5 // sheet.width))))


def _text(value: Any) -> str:
    if type(value) is str:
        return value
    if type(value) is float:
        return stored_number_text(value)
    if type(value) is timedelta:
        return f"{stored_number_text(round(value / timedelta(hours=1), 9))} hours"
    return str(value).upper() if type(value) is bool else str(value)


def _fill_merged_rows(cells: list[Cells], sheet: CalamineSheet, first_row: int) -> None:
    """A cell merged down over several rows holds for each of them."""
    sources: dict[int, Ints] = {}
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        column = left - (sheet.start[1] if sheet.start else 0)
        if first_row <= top < bottom and 0 <= column < len(cells):
            if column not in sources:
                sources[column] = np.arange(len(cells[column]))
            sources[column][top - first_row : bottom - first_row + 1] = top - first_row
    for column, rows in sources.items():
        cells[column] = cells[column].take(to_arrow(rows))
