"""Parquet files."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from engine.notes import Note, Severity
from engine.reading.buffers import Cells, as_doubles, text_cells, to_numpy
from engine.reading.formats.signatures import damaged
from engine.reading.layout.grid import no_rows
from engine.reading.layout.names import distinct_names
from engine.reading.limits import check_shape, check_size
from engine.reading.raw import RawColumn, RawTable
from engine.recipe import Kind
from engine.table import Source
from engine.wording import listed, quoted

_PERIODS = {"D": "D", "M": "M", "Y-DEC": "Y", "A-DEC": "Y"}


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
    for name, field, chunks in zip(names, table.schema, table.columns, strict=True):
        if name.startswith("__index_level_") and pa.types.is_integer(field.type):
            # What is left of the row numbers of a pandas frame.
            continue
        try:
            values = chunks.combine_chunks()
            columns.append(_period(name, field, values) or _column(name, values))
        except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
            left_out.append(quoted(name))
    if not columns:
        raise no_rows(source.name)
    if left_out:
        text = f"Left out, as its cells hold lists or binary data: {listed(left_out)}."
        notes.append(Note("columns-left-out", Severity.CAUTION, text))
    return RawTable(columns, np.arange(1, table.num_rows + 1), source, tuple(notes))


def _period(name: str, field: pa.Field, values: Cells) -> RawColumn | None:
    """pandas stores a month as its count since 1970."""
    about = field.metadata or {}
    if isinstance(field.type, pa.ExtensionType) and field.type.extension_name == "pandas.period":
        frequency, values = field.type.freq, values.storage
    elif about.get(b"ARROW:extension:name") == b"pandas.period":
        frequency = json.loads(about[b"ARROW:extension:metadata"])["freq"]
    else:
        return None
    counts = to_numpy(values.fill_null(np.iinfo(np.int64).min), np.int64)
    if step := _PERIODS.get(frequency):
        firsts = counts.astype(f"datetime64[{step}]").astype("datetime64[D]")
        return RawColumn(name, text_cells(np.datetime_as_string(firsts).tolist()), Kind.DATE)
    return _column(name, values)


def _column(name: str, values: Cells) -> RawColumn:
    stored = values.type
    if pa.types.is_duration(stored):
        in_a_day = np.timedelta64(1, "D") / np.timedelta64(1, stored.unit)
        days = pc.divide(values.cast(pa.int64()).cast(pa.float64(), safe=False), in_a_day)
        return RawColumn(name, days.fill_null(np.nan), unit="days")
    if pa.types.is_floating(stored) or (pa.types.is_integer(stored) and _fit_a_double(values)):
        return RawColumn(name, as_doubles(values).fill_null(np.nan))
    cells = values.cast(pa.string()).fill_null("")
    if pa.types.is_dictionary(stored):
        levels = tuple(values.dictionary.cast(pa.string()).to_pylist())
        return RawColumn(name, cells, Kind.CATEGORY, levels=levels, ordered=stored.ordered)
    return RawColumn(name, cells)


def _fit_a_double(values: Cells) -> bool:
    return all(abs(end or 0) < 1e15 for end in pc.min_max(values).as_py().values())
