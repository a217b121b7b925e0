"""Between Python, NumPy and Arrow by way of buffers.

`pyarrow.array` and `Array.to_numpy` import pandas, which takes longer than reading most files.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from engine.arrays import Ints, Mask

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


def as_doubles(numbers: Cells) -> Cells:
    """A single-precision 15.1 becomes 15.1, and not 15.1000003814697."""
    return (numbers.cast(pa.string()) if pa.types.is_float32(numbers.type) else numbers).cast(pa.float64())


def is_text(cells: Cells) -> bool:
    return bool(pa.types.is_string(cells.type))


def as_text(cells: Cells) -> Cells:
    if is_text(cells):
        return cells
    encoded = cells.dictionary_encode()
    return text_cells([*map(stored_number_text, encoded.dictionary.to_pylist())]).take(encoded.indices)


def stored_number_text(value: float) -> str:
    """A fourth decimal keeps a stored 1.234 from being taken for thousands."""
    text = repr(value).removesuffix(".0")
    if text == "nan":
        return ""
    return text + "0" if text[-4:-3] == "." and "e" not in text else text


def texts_at(cells: Cells, positions: Ints) -> Cells:
    return as_text(cells.take(to_arrow(positions)))


def spread_sample(cells: Cells, size: int) -> Cells:
    """Evenly from the first cell to the last."""
    return (
        cells.take(to_arrow(np.linspace(0, len(cells) - 1, size).astype(int))) if len(cells) > size else cells
    )


def matching(cells: Cells, pattern: str) -> Mask:
    return to_mask(pc.match_substring_regex(cells, pattern))


def positions_matching(cells: Cells, pattern: str, among: Mask) -> Ints:
    """Spares the cells that cannot match."""
    positions = np.flatnonzero(among)
    return positions[matching(texts_at(cells, positions), pattern)] if len(positions) else positions


def first_bytes(cells: Cells) -> NDArray[np.uint8]:
    """0 for an empty cell."""
    offsets, data = _offsets_and_bytes(cells)
    if not len(data):
        return np.zeros(len(cells), np.uint8)
    first: NDArray[np.uint8] = data.take(offsets[:-1], mode="clip") * (offsets[1:] > offsets[:-1])
    return first


def starts_with_digit(cells: Cells) -> Mask:
    """Any stored number counts."""
    if not is_text(cells):
        present: Mask = ~np.isnan(to_numpy(cells, np.float64))
        return present
    first = first_bytes(cells)
    return (first >= ord("0")) & (first <= ord("9"))


def may_be_blank(cells: Cells) -> Mask:
    """Whatever starts with a visible ASCII character is not."""
    if not is_text(cells):
        return ~starts_with_digit(cells)
    first = first_bytes(cells)
    return (first < ord("!")) | (first > ord("~"))


def blank_positions(cells: Cells) -> Ints:
    return positions_matching(cells, r"^[\s\pZ\pC]*$", may_be_blank(cells))


def holds(cells: Cells, character: str) -> bool:
    offsets, data = _offsets_and_bytes(cells)
    return bool((data[offsets[0] : offsets[-1]] == ord(character)).any())


def _offsets_and_bytes(cells: Cells) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    _, offsets, data = cells.buffers()
    return np.frombuffer(offsets, np.int32, len(cells) + 1, 4 * cells.offset), np.frombuffer(
        data or b"", np.uint8
    )
