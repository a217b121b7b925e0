"""The columns that blocks of rows add up to."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.arrays import Ints
from engine.reading.buffers import Cells, first_bytes, is_text, text_cells, to_arrow, to_mask, to_numpy
from engine.reading.threads import in_threads

# Columns, and each row's line.
Block: TypeAlias = tuple[list[Cells], Ints]

_FEW_BLOCKS = 10
_BLANK = text_cells([""])[0]


class Stack:
    """A column of a numeric type is kept as doubles for as long as its cells allow, and else as text."""

    def __init__(self, types: Sequence[pa.DataType], expected_rows: int = 0) -> None:
        self.rows = 0
        self._lines: list[Ints] = [np.empty(0, np.int64)]
        self._columns = [
            _Texts() if pa.types.is_string(each) else _Numbers(each, expected_rows) for each in types
        ]

    @classmethod
    def of_text(cls, width: int) -> "Stack":
        return cls([pa.string()] * width)

    def add(self, block: Block) -> None:
        parts, lines = block
        for at, (column, part) in enumerate(zip(self._columns, parts, strict=True)):
            self._columns[at] = column.with_part(part)
        self._lines.append(lines)
        self.rows += len(lines)

    def emptied(self) -> Block:
        """Lets go of each column's parts once they are joined."""
        columns = (self._columns.pop() for _ in range(len(self._columns)))
        each = in_threads if len(self._lines) > _FEW_BLOCKS else map
        return [*each(lambda column: column.joined(), columns)][::-1], np.concatenate(self._lines)


class _Texts:
    def __init__(self) -> None:
        self._parts: list[Cells] = []

    def with_part(self, part: Cells) -> "_Texts":
        self._parts.append(part if is_text(part) else pc.coalesce(part.cast(pa.string()), _BLANK))
        return self

    def joined(self) -> Cells:
        return self._parts[0] if len(self._parts) == 1 else pa.concat_arrays(self._parts or [text_cells([])])


class _Numbers:
    """Copies each part to its final place, so that the next block can use the memory of the last."""

    def __init__(self, stored: pa.DataType, room: int) -> None:
        self._stored, self._values, self._count = stored, np.empty(room), 0

    def with_part(self, part: Cells) -> "_Numbers | _Texts":
        try:
            numbers = _blanks_as_null(part).cast(self._stored) if is_text(part) else part
            doubles = numbers if pa.types.is_floating(numbers.type) else numbers.cast(pa.float64())
        except pa.ArrowInvalid:
            so_far = self.joined()
            so_far = pc.if_else(pc.is_nan(so_far), pa.nulls(len(so_far), so_far.type), so_far)
            return _Texts().with_part(so_far.cast(self._stored)).with_part(part)
        start, self._count = self._count, self._count + len(doubles)
        if self._count > len(self._values):
            self._values = np.concatenate([self._values[:start], np.empty(self._count)])
        place = self._values[start : self._count]
        place[:] = to_numpy(doubles, np.float64)
        if doubles.null_count:
            place[to_mask(doubles.is_null())] = np.nan
        return self

    def joined(self) -> Cells:
        return to_arrow(self._values[: self._count])


def _blanks_as_null(cells: Cells) -> Cells:
    filled = to_arrow(first_bytes(cells)).cast(pa.bool_())
    return pc.if_else(filled, cells, pa.nulls(len(cells), pa.string()))
