"""Tables as an Excel workbook, a sheet for each, with numbers as numbers."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from engine.export.document import (
    Command,
    Document,
    Heading,
    Items,
    NumberedFigure,
    NumberedTable,
    Paragraph,
)
from engine.export.numbers import excel_format, number_of, with_plain_numbers
from engine.export.plain_text import one_line, printable
from engine.presentation.content import Cell, Grid

_LONGEST_SHEET_NAME = 31
_HEADER_ROW = 3
_PROSE_WIDTH = 130


@contextmanager
def new_workbook(path: Path, in_memory: bool = False) -> Iterator[Any]:
    """Unless it is `in_memory`, each sheet must be written from the top down."""
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    options = {"in_memory": in_memory, "constant_memory": not in_memory, "nan_inf_to_errors": True}
    book = xlsxwriter.Workbook(path, options)
    yield book
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None


def write_grids(grids: Sequence[tuple[str, Grid]], path: Path) -> None:
    """A sheet for each name and table."""
    with new_workbook(path, in_memory=True) as book:
        _add_sheets(book, grids)


def write_workbook(document: Document, path: Path) -> None:
    """The first sheet holds the text and links to the others: each table, and each figure's numbers."""
    with new_workbook(path, in_memory=True) as book:
        book.set_properties({"title": one_line(document.title)})
        sheet = book.add_worksheet("Report")
        sheet.hide_gridlines(2)
        sheet.set_column(0, 0, _PROSE_WIDTH)
        title, heading = (book.add_format({"bold": True, "font_size": size}) for size in (16, 12))
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        grids = [
            (block.label, block.grid if isinstance(block, NumberedTable) else block.plot.numbers())
            for block in document.blocks
            if isinstance(block, NumberedTable | NumberedFigure)
        ]
        sheets = iter(zip(_add_sheets(book, grids), grids, strict=True))
        sheet.write_string(0, 0, one_line(document.title), title)
        sheet.write_string(1, 0, one_line(document.subtitle), wrapped)
        line = 2
        for block in document.blocks:
            texts = []
            match block:
                case Heading():
                    sheet.write_string(line + 1, 0, one_line(block.text), heading)
                    line += 2
                case NumberedTable() | NumberedFigure():
                    name, (label, grid) = next(sheets)
                    words = one_line(f"{label}. {grid.title}" if label else grid.title)
                    sheet.write_url(line, 0, f"internal:'{name}'!A1", string=words)
                    line += 1
                case Paragraph():
                    texts = [f"{block.lead} {block.text}"]
                case Items():
                    texts = [
                        f"{f'{number}.' if block.numbered else '•'} {f'{item.lead} {item.text}'.strip()}"
                        for number, item in enumerate(block.items, 1)
                    ]
                case Command():
                    texts = [block.text]
            for text in texts:
                sheet.write_string(line, 0, printable(text.strip()), wrapped)
                line += 1


def _add_sheets(book: Any, grids: Sequence[tuple[str, Grid]]) -> list[str]:
    style = cache(lambda **properties: book.add_format(properties))
    names: list[str] = []
    for label, grid in grids:
        names.append(_sheet_name(f"{label} {grid.title}", {sheet.name.lower() for sheet in book.worksheets()}))
        _fill(book.add_worksheet(names[-1]), with_plain_numbers(grid), style)
    return names


def _sheet_name(words: str, taken: set[str]) -> str:
    """Excel refuses some signs, more than 31 characters, and a name that is in use or is 'History'."""
    stem = " ".join(re.sub(r"[^\w ,.()&+-]", " ", words).split()) or "Table"
    name, copy = stem[:_LONGEST_SHEET_NAME].strip(), 1
    while name.lower() in {*taken, "history"}:
        copy += 1
        name = f"{stem[: _LONGEST_SHEET_NAME - 5].strip()} ({copy})"
    return name


def _fill(sheet: Any, grid: Grid, style: Any) -> None:
    sheet.write_string(0, 0, one_line(grid.title), style(bold=True, font_size=12))
    sheet.write_string(1, 0, one_line(grid.caption))
    sheet.freeze_panes(_HEADER_ROW + 1, 0)
    for position, name in enumerate(grid.header):
        align = "left" if position < grid.text_columns else "right"
        heading = style(bold=True, top=1, bottom=1, text_wrap=True, align=align)
        sheet.write_string(_HEADER_ROW, position, printable(name), heading)
        cells = [row[position].text for row in grid.rows[:200] if len(row) == len(grid.header)]
        sheet.set_column(position, position, min(60, 2 + max(10, min(len(name), 18), *map(len, cells))))
    for line, row in enumerate(grid.rows, _HEADER_ROW + 1):
        if len(row) < len(grid.header):
            row = (Cell(row[0].text, strong=True),)
        for position, cell in enumerate(row):
            if (number := number_of(cell)) is not None:
                shown = style(bold=cell.strong, num_format=excel_format(cell.text))
                sheet.write_number(line, position, number, shown)
            elif cell.text:
                align = "left" if position < grid.text_columns else "right"
                sheet.write_string(line, position, printable(cell.text), style(bold=cell.strong, align=align))
    for line, note in enumerate(grid.footnotes, _HEADER_ROW + len(grid.rows) + 2):
        sheet.write_string(line, 0, one_line(note))
