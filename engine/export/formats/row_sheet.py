"""Many rows as an Excel workbook.

XlsxWriter makes the workbook and its heading row. It takes several microseconds for a cell, so the other
rows are put into its sheet as SpreadsheetML that Arrow joins a column at a time.
"""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import numpy as np
import pyarrow
from pyarrow import compute
from xlsxwriter.utility import xl_range

from engine.arrays import Ints
from engine.export.formats.workbook import new_workbook, write_text
from engine.export.plain_text import printable
from engine.jobs import Job
from engine.recipe import Kind
from engine.table import Column

_SHEET = "xl/worksheets/sheet1.xml"
_CELLS_AT_ONCE = 200_000
_LONGEST_TEXT = 32_767
_EMPTY = "<c/>"
_SECONDS_A_DAY = 86_400
# Excel counts days from here, and is wrong before March 1900, since it takes 1900 for a leap year.
_EPOCH, _FIRST_RIGHT_DAY = np.datetime64("1899-12-30", "s"), 61


def write_row_sheet(job: Job, columns: Sequence[Column], rows: Ints, path: Path) -> None:
    headed = io.BytesIO()
    styles = _write_heading(columns, len(rows), headed)
    with (
        zipfile.ZipFile(headed) as source,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        for name in source.namelist():
            if name != _SHEET:
                target.writestr(name, source.read(name))
        extent = f'<dimension ref="{xl_range(0, 0, len(rows), len(columns) - 1)}"/>'
        xml = re.sub(r"<dimension [^>]*>", extent, source.read(_SHEET).decode(), count=1)
        head, closing, tail = xml.partition("</sheetData>")
        # Excel takes the 64-bit form of zip only where it is needed. A cell is seldom 60 bytes long.
        huge = 60 * len(rows) * len(columns) > zipfile.ZIP64_LIMIT
        with target.open(_SHEET, "w", force_zip64=huge) as sheet:
            sheet.write(head.encode())
            for part in _rows(job, columns, styles, rows):
                sheet.write(part)
            sheet.write(f"{closing}{tail}".encode())


def _write_heading(columns: Sequence[Column], row_count: int, file: io.BytesIO) -> list[int]:
    """Gives the index of each column's style."""
    with new_workbook(file) as book:
        sheet = book.add_worksheet("Rows")
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, row_count, len(columns) - 1)
        bold = book.add_format({"bold": True, "bottom": 1})
        day, moment = (book.add_format({"num_format": f"yyyy-mm-dd{time}"}) for time in ("", " hh:mm:ss"))
        formats = []
        for position, column in enumerate(columns):
            width, shown = min(40, max(len(column.name) + 4, 10, *map(len, column.levels[:100]))), None
            if column.kind is Kind.DATE:
                timed = (column.values[~column.missing].astype(np.int64) % _SECONDS_A_DAY).any()
                width, shown = max(width, 20), moment if timed else day
            sheet.set_column(position, position, width + 1, shown)
            write_text(sheet, 0, position, column.name, bold)
            formats.append(shown)
    return [shown.xf_index if shown else 0 for shown in formats]


def _rows(job: Job, columns: Sequence[Column], styles: list[int], rows: Ints) -> Iterator[Any]:
    levels = [pyarrow.array([*map(_text_cell, column.levels), _EMPTY]) for column in columns]
    step = max(100, _CELLS_AT_ONCE // len(columns))
    for start in range(0, len(rows), step):
        job.progress(start / len(rows), "Writing the rows")
        part = rows[start : start + step]
        cells = [
            texts.take(column.values[part] % len(texts))
            if column.has_levels
            else _number_cells(replace(column, values=column.values[part]), style)
            for column, texts, style in zip(columns, levels, styles, strict=True)
        ]
        numbers = pyarrow.array(np.arange(start + 2, start + 2 + len(part))).cast(pyarrow.string())
        lines = compute.binary_join_element_wise('<row r="', numbers, '">', *cells, "</row>", "")
        yield compute.binary_join(pyarrow.ListArray.from_arrays([0, len(lines)], lines), "")[0].as_buffer()


def _number_cells(column: Column, style: int) -> Any:
    """What Excel has no number for, an infinity or a date before 1900, goes in as text."""
    numbers, opening = column.values, f'<c s="{style}"><v>' if style else "<c><v>"
    if column.kind is Kind.DATE:
        numbers = (column.values - _EPOCH) / np.timedelta64(_SECONDS_A_DAY, "s")
    unfit = numbers < _FIRST_RIGHT_DAY if column.kind is Kind.DATE else np.isinf(numbers)
    digits = pyarrow.array(numbers, mask=column.missing).cast(pyarrow.string())
    cells = compute.binary_join_element_wise(opening, digits, "</v></c>", "").fill_null(_EMPTY)
    if not unfit.any():
        return cells
    texts = [_text_cell(column.text(row)) for row in np.flatnonzero(unfit).tolist()]
    return compute.replace_with_mask(cells, pyarrow.array(unfit), pyarrow.array(texts))


def _text_cell(text: str) -> str:
    # In SpreadsheetML _x0041_ stands for a character, unless its underscore is itself written so.
    text = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", printable(text)[:_LONGEST_TEXT])
    spaces = ' xml:space="preserve"' if text != text.strip() else ""
    return f'<c t="inlineStr"><is><t{spaces}>{escape(text)}</t></is></c>'
