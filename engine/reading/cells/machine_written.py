"""Long columns of time stamps or identifiers, in which every cell differs but none needs interpreting."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.reading.buffers import Cells, is_text, matching, to_numpy
from engine.reading.cells.dates import are_placeholders
from engine.reading.cells.written_number import written_number
from engine.recipe import Kind
from engine.table import Column

_LONG = 5000
_SAMPLE = 200
_TIME_STAMP = r"^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?$"
_IDENTIFIER = r"^[\w-]*\d[\w-]*$"


def machine_written(name: str, cells: Cells) -> Column | None:
    """Gives what the careful reading would, many times faster, or None."""
    if len(cells) < _LONG or not is_text(cells):
        return None
    sample = cells[:_SAMPLE]
    if matching(sample, _TIME_STAMP).all():
        return _time_stamps(name, cells)
    padded = rf"^\d{{{len(sample[0].as_py())}}}$"
    if matching(sample, r"^0+[1-9]").any() and matching(cells, padded).all():
        return _identifiers(name, cells)
    lettered = matching(sample, r"[A-Za-z_].*\d") & ~matching(sample, r"^\d\d?-?[A-Za-z]{3}")
    if lettered.all() and matching(sample, _IDENTIFIER).all():
        return None if written_number(sample[0].as_py()) else _identifiers(name, cells)
    return None


def _time_stamps(name: str, cells: Cells) -> Column | None:
    try:
        seconds = to_numpy(cells.cast(pa.timestamp("s")), np.int64)
    except pa.ArrowInvalid:
        return None
    moments = seconds.view("datetime64[s]")
    return None if are_placeholders(moments).any() else Column(name, Kind.DATE, moments)


def _identifiers(name: str, cells: Cells) -> Column | None:
    encoded = cells.dictionary_encode()
    distinct = encoded.dictionary
    if len(distinct) < _LONG or not matching(distinct, _IDENTIFIER).all():
        return None
    keys = pc.ascii_lower(distinct)
    if not (keys.equals(distinct) or pc.ascii_upper(distinct).equals(distinct)):
        return None
    order = pc.sort_indices(keys)
    position = np.empty(len(order), np.int32)
    position[to_numpy(order, np.int64)] = np.arange(len(order))
    kind = Kind.TEXT if 2 * len(distinct) > len(cells) else Kind.CATEGORY
    codes = position[to_numpy(encoded.indices, np.int32)]
    return Column(name, kind, codes, tuple(distinct.take(order).to_pylist()))
