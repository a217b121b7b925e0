"""Writes cases or predictions, a row for each, as CSV or an Excel workbook."""

import codecs
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from engine.arrays import Ints
from engine.atomic import written_whole
from engine.export.formats.row_sheet import write_row_sheet
from engine.export.plain_text import never_a_formula
from engine.jobs import Job
from engine.notes import FourfoldError
from engine.recipe import Kind
from engine.table import Column

_EXCEL_ROWS, _EXCEL_COLUMNS = 1_048_575, 16_384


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
    # The temporary files are held here, so that they are removed even when Stop ends the worker.
    with written_whole(path) as temporary, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if excel:
            job.call(write_row_sheet, job, tuple(columns), rows, temporary, scratch)
        else:
            job.call(_write_csv, job, tuple(columns), rows, temporary)


def _write_csv(job: Job, columns: Sequence[Column], rows: Ints, path: Path) -> None:
    import pyarrow
    import pyarrow.csv

    def array(column: Column) -> Any:
        values = column.values[rows]
        if column.kind is Kind.NUMBER:
            return pyarrow.array(values, mask=np.isnan(values))
        if column.kind is Kind.DATE:
            days = values.astype("datetime64[D]")
            return pyarrow.array(
                days if np.array_equal(days, values, equal_nan=True) else values, from_pandas=True
            )
        levels = pyarrow.array([never_a_formula(level) for level in column.levels], pyarrow.string())
        return levels.take(pyarrow.array(values, mask=values < 0))

    job.progress(0, "Writing the rows")
    table = pyarrow.table([array(c) for c in columns], names=[never_a_formula(c.name) for c in columns])
    with path.open("wb") as file:
        # Without the mark, Excel takes UTF-8 for the system's legacy encoding.
        if not all(text.isascii() for column in columns for text in (column.name, *column.levels)):
            file.write(codecs.BOM_UTF8)
        pyarrow.csv.write_csv(table, file)
