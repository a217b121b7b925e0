"""Between Python, NumPy and Arrow by way of buffers.

`pyarrow.array` and `Array.to_numpy` import pandas, which takes longer than reading most files.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from engine.arrays import Mask

# An Arrow array without nulls: of strings, or of doubles where a format stores numbers as such.
Cells: TypeAlias = Any


def text_cells(texts: Sequence[str]) -> Cells:
    joined = "".join(texts)
    sized = texts if joined.isascii() else map(str.encode, texts)
    offsets = np.zeros(len(texts) + 1, np.int32)
    np.cumsum(np.fromiter(map(len, sized), np.int32, len(texts)), out=offsets[1:])
    return pa.StringArray.from_buffers(len(texts), pa.py_buffer(offsets), pa.py_buffer(joined.encode()))


def to_arrow(values: NDArray[Any]) -> Cells:
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])


def to_numpy(array: Cells, dtype: type[np.generic]) -> NDArray[Any]:
    """A view of the array's memory."""
    if not len(array):
        return np.empty(0, dtype)
    return np.frombuffer(array.buffers()[1], dtype, len(array), array.offset * np.dtype(dtype).itemsize)


def to_mask(flags: Cells) -> Mask:
    return to_numpy(flags.cast(pa.uint8()), np.bool_)


def is_text(cells: Cells) -> bool:
    return bool(pa.types.is_string(cells.type))


def as_text(cells: Cells) -> Cells:
    return cells if is_text(cells) else pc.replace_substring(cells.cast(pa.string()), "nan", "")


def matching(cells: Cells, pattern: str) -> Mask:
    return to_mask(pc.match_substring_regex(cells, pattern))


def may_hold(cells: Cells, character: str) -> bool:
    """Looks at the whole buffer, which for a slice holds more than its cells."""
    data = cells.buffers()[2]
    return data is not None and ord(character) in data.to_pybytes()
