"""Writes cases or predictions, a row for each, as CSV or an Excel workbook."""

import codecs
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from engine.arrays import Ints
from engine.atomic import written_whole
from engine.export.plain_text import never_a_formula, printable
from engine.export.formats.workbook import new_workbook
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.recipe import Kind
from engine.table import Column

_EXCEL_ROWS, _EXCEL_COLUMNS = 1_048_575, 16_384
_CELLS_AT_ONCE = 200_000


def check_rows_path(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise FourfoldError(f"Rows cannot be saved as {path.name}. End the name in .csv or .xlsx.")


def write_rows(job: Job, columns: Sequence[Column], path: Path, rows: Ints | None = None) -> None:
    """`rows` are the positions to write, in order; all of them if None. A file at `path` is replaced."""
    check_rows_path(path)
    rows = np.arange(len(columns[0].values)) if rows is None else rows
    excel = path.suffix.lower() == ".xlsx"
    if excel and (len(rows) > _EXCEL_ROWS or len(columns) > _EXCEL_COLUMNS):
        raise FourfoldError(
            f"An Excel sheet holds at most {_EXCEL_ROWS:,} rows and {_EXCEL_COLUMNS:,} columns, "
            f"and this table is {len(rows):,} by {len(columns):,}. Save it as .csv."
        )
    # The temporary file is held here, so that it is removed even when Stop ends the worker.
    with written_whole(path) as temporary:
        job.call(_write_excel if excel else _write_csv, job, tuple(columns), rows, temporary)


def _write_csv(job: Job, columns: Sequence[Column], rows: Ints, path: Path) -> None:
    import pyarrow
    import pyarrow.csv

    def array(column: Column) -> Any:
        values = column.values[rows]
        if column.kind is Kind.NUMBER:
            return pyarrow.array(values, mask=np.isnan(values))
        if column.kind is Kind.DATE:
            days = values.astype("datetime64[D]")
            return pyarrow.array(days if np.array_equal(days, values, equal_nan=True) else values, from_pandas=True)
        levels = pyarrow.array([never_a_formula(level) for level in column.levels], pyarrow.string())
        return levels.take(pyarrow.array(values, mask=values < 0))

    job.progress(0, "Writing the rows")
    table = pyarrow.table([array(c) for c in columns], names=[never_a_formula(c.name) for c in columns])
    with path.open("wb") as file:
        # Without the mark, Excel takes UTF-8 for the system's legacy encoding.
        if not all(text.isascii() for column in columns for text in (column.name, *column.levels)):
            file.write(codecs.BOM_UTF8)
        pyarrow.csv.write_csv(table, file)


def _write_excel(job: Job, columns: Sequence[Column], rows: Ints, path: Path) -> None:
    with new_workbook(path) as book:
        sheet = book.add_worksheet("Rows")
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(columns) - 1)
        bold = book.add_format({"bold": True, "bottom": 1})
        day, moment = (book.add_format({"num_format": f"yyyy-mm-dd{time}"}) for time in ("", " hh:mm:ss"))
        writers, formats = [], []
        for position, column in enumerate(columns):
            longest = max(len(column.name) + 4, 12, *map(len, column.levels[:100]))
            sheet.set_column(position, position, 20 if column.kind is Kind.DATE else min(longest, 40))
            sheet.write_string(0, position, printable(column.name), bold)
            if column.kind is Kind.DATE:
                timed = (column.values[~column.missing].astype(np.int64) % 86_400).any()
                writers.append(sheet.write_datetime)
                formats.append(moment if timed else day)
            else:
                writers.append(sheet.write_number if column.kind is Kind.NUMBER else sheet.write_string)
                formats.append(None)
        columns = [replace(column, levels=tuple(map(printable, column.levels))) for column in columns]
        step = max(1, _CELLS_AT_ONCE // len(columns))
        for start in range(0, len(rows), step):
            job.progress(start / len(rows), "Writing the rows")
            part = [_cells(column, rows[start : start + step]) for column in columns]
            for line, cells in enumerate(zip(*part, strict=True), start + 1):
                for position, cell in enumerate(cells):
                    if cell is not None:
                        writers[position](line, position, cell, formats[position])


def _cells(column: Column, rows: Ints) -> list[Any]:
    """Python's values, with None where missing."""
    values = column.values[rows].tolist()
    if column.kind is Kind.NUMBER:
        return [value if value == value else None for value in values]
    if column.kind is Kind.DATE:
        return list(values)
    return [column.levels[code] if code >= 0 else None for code in values]
