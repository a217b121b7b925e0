"""Many rows as an Excel workbook."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from engine.arrays import Ints
from engine.export.formats.workbook import new_workbook, write_text
from engine.jobs import Job
from engine.recipe import Kind
from engine.table import Column

_CELLS_AT_ONCE = 200_000
_SECONDS_A_DAY = 86_400
# Excel has no earlier dates, and takes 1900 for a leap year.
_FIRST_RIGHT_DAY = np.datetime64("1900-03-01")


def write_row_sheet(job: Job, columns: Sequence[Column], rows: Ints, path: Path, scratch: str) -> None:
    with new_workbook(path, scratch) as book:
        sheet = book.add_worksheet("Rows")
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(columns) - 1)
        bold = book.add_format({"bold": True, "bottom": 1})
        day, moment = (book.add_format({"num_format": f"yyyy-mm-dd{time}"}) for time in ("", " hh:mm:ss"))
        formats = []
        for position, column in enumerate(columns):
            width, shown = min(40, max(len(column.name) + 4, 10, *map(len, column.levels[:100]))), None
            if column.kind is Kind.DATE:
                timed = (column.values[~column.missing].astype(np.int64) % _SECONDS_A_DAY).any()
                width, shown = max(width, 20), moment if timed else day
            sheet.set_column(position, position, width + 1)
            write_text(sheet, 0, position, column.name, bold)
            formats.append(shown)
        step = max(1, _CELLS_AT_ONCE // len(columns))
        for start in range(0, len(rows), step):
            job.progress(start / len(rows), "Writing the rows")
            part = [_cells(replace(each, values=each.values[rows[start : start + step]])) for each in columns]
            for line, cells in enumerate(zip(*part, strict=True), start + 1):
                for position, cell in enumerate(cells):
                    if isinstance(cell, str):
                        write_text(sheet, line, position, cell, None)
                    elif cell is not None:
                        sheet.write(line, position, cell, formats[position])


def _cells(column: Column) -> list[Any]:
    """None where missing. What Excel has no number for, an infinity or an early date, is text."""
    if column.has_levels:
        return [column.levels[code] if code >= 0 else None for code in column.values.tolist()]
    cells = column.values.astype(object)
    cells[column.missing] = None
    unfit = column.values < _FIRST_RIGHT_DAY if column.kind is Kind.DATE else np.isinf(column.values)
    cells[unfit] = [column.text(row) for row in np.flatnonzero(unfit).tolist()]
    return list(cells)
