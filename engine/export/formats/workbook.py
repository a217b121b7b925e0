"""Tables as an Excel workbook, a sheet for each, with numbers as numbers."""

import re
import textwrap
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from itertools import accumulate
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
from engine.export.drawing.panels import Panels
from engine.export.drawing.typeset import as_plot
from engine.export.numbers import excel_format, number_of, with_plain_numbers
from engine.export.plain_text import one_line, printable
from engine.presentation.content import Cell, Content, Grid

_LONGEST_SHEET_NAME = 31
_HEADER_ROW = 3
_USUAL_WIDTH = 8
# In characters and in points.
_PROSE_WIDTH, _LINE_HEIGHT, _TALLEST_ROW = 84, 15, 409


@contextmanager
def new_workbook(file: Path | BytesIO, scratch: str | None = None) -> Iterator[Any]:
    """With a `scratch` folder, rows must be written in order, and do not stay in memory."""
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    book = xlsxwriter.Workbook(
        file, {"constant_memory": True, "tmpdir": scratch} if scratch else {"in_memory": True}
    )
    try:
        yield book
    finally:
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None


def write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    text = printable(text)
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup of a rich string, and write it unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *filter(None, [style]))
    else:
        sheet.write_string(row, column, text, style)


def numbers_of(label: str, content: Content) -> list[tuple[str, Grid]]:
    """What it shows, under a label for each sheet. Each panel of a figure gets a sheet."""
    plot = as_plot(content)
    if isinstance(plot, Panels):
        return [(f"{label}{letter}", panel.numbers()) for letter, panel in plot.lettered]
    return [(label, plot.numbers())]


def write_grids(grids: Sequence[tuple[str, Grid]], file: BytesIO) -> None:
    """A sheet for each name and table."""
    with new_workbook(file) as book:
        style = _styles(book)
        for label, grid in grids:
            _add_sheet(book, label, grid, style)


def write_workbook(document: Document, path: Path) -> None:
    """The first sheet holds the text and links to the others: each table, and each figure's numbers."""
    with new_workbook(path) as book:
        book.set_properties({"title": one_line(document.title)})
        sheet = book.add_worksheet("Report")
        sheet.hide_gridlines(2)
        sheet.set_column(0, 0, _PROSE_WIDTH)
        sheet.fit_to_pages(1, 0)
        style = _styles(book)
        write_text(sheet, 0, 0, one_line(document.title), style(bold=True, font_size=16))
        line = 1
        for block in (Paragraph(document.subtitle), *document.blocks):
            if isinstance(block, Heading):
                size = 14 - block.level
                write_text(sheet, line + 1, 0, one_line(block.text), style(bold=True, font_size=size))
                line += 2
            elif isinstance(block, NumberedTable | NumberedFigure):
                content = block.grid if isinstance(block, NumberedTable) else block.plot
                for label, grid in numbers_of(block.label, content):
                    name = _add_sheet(book, label, grid, style)
                    sheet.write_url(
                        line, 0, f"internal:'{name}'!A1", string=one_line(f"{label}. {grid.title}")
                    )
                    line += 1
            else:
                for text in _texts(block):
                    write_text(sheet, line, 0, text.strip(), style(text_wrap=True, valign="top"))
                    _make_room(sheet, line, text, _PROSE_WIDTH)
                    line += 1


def _texts(block: Paragraph | Items | Command) -> list[str]:
    if isinstance(block, Items):
        return [
            f"{f'{number}.' if block.numbered else '•'} {f'{item.lead} {item.text}'.strip()}"
            for number, item in enumerate(block.items, 1)
        ]
    return [f"{block.lead} {block.text}" if isinstance(block, Paragraph) else block.text]


def _make_room(sheet: Any, line: int, text: str, width: float) -> None:
    """Not every spreadsheet fits a row to its wrapped text, and none does for merged cells."""
    lines = sum(len(textwrap.wrap(each, round(width))) or 1 for each in text.split("\n"))
    sheet.set_row(line, min(lines * _LINE_HEIGHT + 3, _TALLEST_ROW))


def _styles(book: Any) -> Any:
    return cache(lambda **properties: book.add_format(properties))


def _add_sheet(book: Any, label: str, grid: Grid, style: Any) -> str:
    name = _sheet_name(f"{label} {grid.title}", {sheet.name.lower() for sheet in book.worksheets()})
    _fill(book.add_worksheet(name), with_plain_numbers(grid), style)
    return name


def _sheet_name(words: str, taken: set[str]) -> str:
    """Excel refuses some signs, more than 31 characters, and a name that is in use or is 'History'."""
    stem = " ".join(re.sub(r"[^\w ,.()&+-]", " ", words).split()) or "Table"
    name, copy = stem[:_LONGEST_SHEET_NAME].strip(), 1
    while name.lower() in {*taken, "history"}:
        copy += 1
        name = f"{stem[: _LONGEST_SHEET_NAME - 5].strip()} ({copy})"
    return name


def _fill(sheet: Any, grid: Grid, style: Any) -> None:
    write_text(sheet, 0, 0, one_line(grid.title), style(bold=True, font_size=12))
    sheet.fit_to_pages(1, 0)
    sheet.freeze_panes(_HEADER_ROW + 1, 0)
    widths = []
    for position, name in enumerate(grid.header):
        align = "left" if position < grid.text_columns else "right"
        heading = style(bold=True, top=1, bottom=1, text_wrap=True, align=align)
        write_text(sheet, _HEADER_ROW, position, name, heading)
        cells = [row[position].text for row in grid.rows[:200] if len(row) == len(grid.header)]
        widths.append(min(70, 2 + max(10, min(len(name), 20), *map(len, cells))))
        sheet.set_column(position, position, widths[-1])
    tallest = max(zip(grid.header, widths, strict=True), key=lambda each: len(each[0]) / each[1])
    _make_room(sheet, _HEADER_ROW, *tallest)
    _add_remark(sheet, 1, grid.caption, widths, style)
    for line, row in enumerate(grid.rows, _HEADER_ROW + 1):
        if len(row) < len(grid.header):
            row = (Cell(row[0].text, strong=True),)
        for position, cell in enumerate(row):
            if (number := number_of(cell)) is not None:
                shown = style(bold=cell.strong, num_format=excel_format(cell.text))
                sheet.write_number(line, position, number, shown)
            elif cell.text:
                align = "left" if position < grid.text_columns else "right"
                write_text(sheet, line, position, cell.text, style(bold=cell.strong, align=align))
    for line, note in enumerate(grid.footnotes, _HEADER_ROW + len(grid.rows) + 2):
        _add_remark(sheet, line, note, widths, style)


def _add_remark(sheet: Any, line: int, text: str, widths: list[int], style: Any) -> None:
    """Wrapped across as many columns as a screen shows, including empty ones beside a narrow table."""
    edges = list(accumulate([*widths, *[_USUAL_WIDTH] * (_PROSE_WIDTH // _USUAL_WIDTH)]))
    last, wrapped = max(1, bisect(edges, _PROSE_WIDTH) - 1), style(text_wrap=True, valign="top")
    sheet.merge_range(line, 0, line, last, "", wrapped)
    write_text(sheet, line, 0, one_line(text), wrapped)
    _make_room(sheet, line, text, edges[last])
