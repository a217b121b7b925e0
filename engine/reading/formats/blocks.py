"""Splits a block of delimited rows into columns."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.csv

from engine.reading.buffers import Cells, holds, is_text, text_cells
from engine.reading.formats.fitting import Fitter
from engine.reading.formats.stack import Block
from engine.reading.layout.shape import Row
from engine.reading.offers import SPACES

_WHOLE = re.compile(r"(?:(?:0|-?[1-9]\d{0,13})?\n)*")
_DECIMAL = re.compile(r"(?:(?:-?(?!0\d)\d{1,9}(?:\.\d+)?(?:[eE][-+]?\d+)?)?\n)*")
_PROVES_POINT = re.compile(r"\.(?:\d\d?|\d{4,})\b|\b0\.")


def stored_types(rows: Sequence[Row], width: int) -> list[pa.DataType]:
    """Columns that start with plain numbers need never be held as text, which saves time and memory.

    Whatever else turns up later, such as 1.200 among whole numbers, fails to convert and stays text.
    """
    types = []
    for cells in zip(*(row.cells for row in rows if len(row.cells) == width), strict=True):
        text = "\n".join(cells) + "\n"
        if text.strip() and _WHOLE.fullmatch(text):
            # Long numbers of one length may be padded further down, and Arrow would drop the zeros.
            lengths = set(map(len, filter(None, cells)))
            types.append(pa.string() if len(lengths) == 1 and max(lengths) > 3 else pa.int64())
        else:
            types.append(
                pa.float64() if _PROVES_POINT.search(text) and _DECIMAL.fullmatch(text) else pa.string()
            )
    return types or [pa.string()] * width


def split_block(separator: str, types: Sequence[pa.DataType], data: bytes) -> tuple[bytes, list[Cells]]:
    """The UTF-8 text, and its columns if each line is one row of the table's width."""
    last_line = data[data.rfind(b"\n", 0, -1) + 1 :]
    if separator == SPACES or not separator.isascii() or last_line.count(b'"') % 2:
        return data, []
    names = [str(at) for at in range(len(types))]
    for attempt in dict.fromkeys((tuple(types), (pa.string(),) * len(types))):
        try:
            table = pyarrow.csv.read_csv(
                pa.BufferReader(data),
                pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
                pyarrow.csv.ParseOptions(
                    delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
                ),
                pyarrow.csv.ConvertOptions(
                    column_types=dict(zip(names, attempt, strict=True)), null_values=[""]
                ),
            )
        except pa.ArrowInvalid:
            continue
        columns = [column.chunk(0) for column in table.columns]
        runs_on = b'"' in data and any(holds(cells, "\n") for cells in filter(is_text, columns))
        return data, [] if runs_on else columns
    return data, []


def fitted_block(rows: Iterable[Row], fitter: Fitter) -> Block:
    fitted = {row.line: cells for row in rows if (cells := fitter.fitted(row)) is not None}
    columns = zip(*fitted.values(), strict=True) if fitted else [()] * fitter.width
    return [*map(text_cells, columns)], np.fromiter(fitted, np.int64, len(fitted))
