"""A table's rows a block at a time, and the columns that the blocks add up to."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from engine.arrays import Ints
from engine.reading.buffers import Cells, first_bytes, is_text, text_cells, to_arrow, to_mask, to_numpy
from engine.reading.formats.fitting import Fitter
from engine.reading.layout.shape import Row
from engine.reading.offers import SPACES
from engine.reading.threads import in_threads

# Columns, and each row's line.
Block: TypeAlias = tuple[list[Cells], Ints]

# For memory that is written once and kept, it measured faster than Arrow's own allocator.
_POOL = pa.system_memory_pool()
_FEW_BLOCKS = 20
_WHOLE = re.compile(r"(?:(?:0|-?[1-9]\d{0,13})?\n)*")
_DECIMAL = re.compile(r"(?:(?:-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)?\n)*")
_PROVES_POINT = re.compile(r"\.(?:\d\d?|\d{4,})\b|\b0\.")


def stored_types(rows: Sequence[Row], width: int) -> list[pa.DataType]:
    """Columns that start with plain numbers need never be held as text, which saves time and memory.

    Whatever else turns up later, such as 1.200 among whole numbers, fails to convert and stays text.
    """
    types = []
    for cells in zip(*(row.cells for row in rows if len(row.cells) == width), strict=True):
        text = "\n".join(cells) + "\n"
        if text.strip() and _WHOLE.fullmatch(text):
            types.append(pa.int64())
        else:
            types.append(
                pa.float64() if _PROVES_POINT.search(text) and _DECIMAL.fullmatch(text) else pa.string()
            )
    return types or [pa.string()] * width


def split_block(separator: str, types: Sequence[pa.DataType], text: str) -> tuple[str, int, list[Cells]]:
    """The text, the number of its lines, and its columns if each line is one row of the table's width."""
    data = text.encode()
    count = int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
    last_line = text[text.rfind("\n", 0, -1) + 1 :]
    if separator == SPACES or not separator.isascii() or last_line.count('"') % 2:
        return text, count, []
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
                    column_types=dict(zip(names, attempt, strict=True)), null_values=[""], check_utf8=False
                ),
                memory_pool=_POOL,
            )
        except pa.ArrowInvalid:
            continue
        return text, count, [column.chunk(0) for column in table.columns] if table.num_rows == count else []
    return text, count, []


def fitted_block(rows: Iterable[Row], fitter: Fitter) -> Block:
    fitted = {row.line: cells for row in rows if (cells := fitter.fitted(row)) is not None}
    columns = zip(*fitted.values(), strict=True) if fitted else [()] * fitter.width
    return [*map(text_cells, columns)], np.fromiter(fitted, np.int64, len(fitted))


def stacked(blocks: list[Block]) -> Block:
    """Empties the blocks as it goes."""
    parts = ([cells.pop() for cells, _ in blocks] for _ in range(len(blocks[0][0])))
    columns = list(in_threads(_joined, parts) if len(blocks) > _FEW_BLOCKS else map(_joined, parts))
    return columns[::-1], np.concatenate([lines for _, lines in blocks])


def _joined(parts: list[Cells]) -> Cells:
    stored = next((part.type for part in parts if not is_text(part)), None)
    if stored is None:
        return pa.concat_arrays(parts, _POOL) if len(parts) > 1 else parts[0]
    try:
        numbers = [_blanks_as_null(part).cast(stored) if is_text(part) else part for part in parts]
        whole = pa.concat_arrays(numbers, _POOL).cast(pa.float64())
    except pa.ArrowInvalid:
        return pc.coalesce(pa.concat_arrays([part.cast(pa.string()) for part in parts]), text_cells([""])[0])
    if not whole.null_count:
        return whole
    return to_arrow(np.where(to_mask(whole.is_null()), np.nan, to_numpy(whole, np.float64)))


def _blanks_as_null(cells: Cells) -> Cells:
    filled = to_arrow(first_bytes(cells)).cast(pa.bool_())
    return pc.if_else(filled, cells, pa.nulls(len(cells), pa.string()))
