"""Parquet files."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from engine.notes import Note, Severity
from engine.reading.buffers import Cells, as_doubles
from engine.reading.formats.signatures import damaged
from engine.reading.layout.grid import no_rows
from engine.reading.layout.names import distinct_names
from engine.reading.limits import check_shape, check_size
from engine.reading.raw import RawColumn, RawTable
from engine.recipe import Kind
from engine.table import Source
from engine.wording import listed, quoted


def read_parquet(path: Path, source: Source, most_rows: int | None) -> RawTable:
    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            about = file.metadata
            check_shape(source.name, about.num_rows, about.num_columns)
            check_size(
                source.name, sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups))
            )
            if not about.num_rows:
                raise no_rows(source.name)
            table = pa.table(next(file.iter_batches(most_rows))) if most_rows else file.read()
    except (pa.ArrowException, OSError):
        raise damaged(source.name, source.file_format) from None
    names, notes = distinct_names(table.column_names)
    columns, left_out = [], []
    for name, values in zip(names, table.columns, strict=True):
        try:
            columns.append(_column(name, values.combine_chunks()))
        except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
            left_out.append(quoted(name))
    if not columns:
        raise no_rows(source.name)
    if left_out:
        text = f"Left out, as its cells hold lists or binary data: {listed(left_out)}."
        notes.append(Note("columns-left-out", Severity.CAUTION, text))
    return RawTable(columns, np.arange(1, table.num_rows + 1), source, tuple(notes))


def _column(name: str, values: Cells) -> RawColumn:
    stored = values.type
    if pa.types.is_floating(stored) or (pa.types.is_integer(stored) and _fit_a_double(values)):
        return RawColumn(name, as_doubles(values).fill_null(np.nan))
    cells = values.cast(pa.string()).fill_null("")
    if pa.types.is_dictionary(stored):
        levels = tuple(values.dictionary.cast(pa.string()).to_pylist())
        return RawColumn(name, cells, Kind.CATEGORY, levels=levels, ordered=stored.ordered)
    return RawColumn(name, cells)


def _fit_a_double(values: Cells) -> bool:
    return all(abs(end or 0) < 1e15 for end in pc.min_max(values).as_py().values())
