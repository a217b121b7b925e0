"""Numbers that probably stand for a missing value."""

import numpy as np

from engine.arrays import Floats
from engine.table import number_text

_HIGH_CODES = frozenset(
    {9, 88, 98, 99, 99.9, 777, 888, 997, 998, 999, 999.9, 7777, 8888, 9998, 9999, 99999, 999999, 9999999}
)
_LOW_CODES = frozenset({-1, -7, -8, -9, -77, -88, -98, -99, -99.9, -888, -999, -999.9, -9999, -99999})
_CODES = _HIGH_CODES | _LOW_CODES | {0}


def suspected_codes(values: Floats) -> tuple[str, ...]:
    """A usual code, or zero, that lies apart from the other values."""
    if np.fmin.reduce(values) not in _CODES and np.fmax.reduce(values) not in _CODES:
        return ()
    distinct = np.unique(values[~np.isnan(values)])
    low, high = 0, len(distinct)
    while low < high - 1 and distinct[low] in _LOW_CODES:
        low += 1
    while low < high - 1 and distinct[high - 1] in _HIGH_CODES:
        high -= 1
    rest = distinct[low:high]
    if not len(rest):
        return ()
    span = rest[-1] - rest[0]
    codes = [
        code
        for code in distinct[high:]
        if code - rest[-1] > max(span / 2, code / 5) and (code > 9 or rest[-1] <= 5)
    ]
    for code in distinct[:low]:
        # Below -1, 0, 1 and 2 lies a scale, not a code.
        apart = rest[0] >= 0 and (code < -1 or len(rest) > 5 or rest[0] > 1)
        if apart or rest[0] - code > max(span / 2, 1) + 1:
            codes.append(code)
    if rest[0] == 0 and _zero_lies_apart(rest[1:], values):
        codes.append(0)
    return tuple(map(number_text, codes))


def _zero_lies_apart(positive: Floats, values: Floats) -> bool:
    """The gap above zero is wide for the steps that follow and for the median. Many zeros need less."""
    if len(positive) < 15 or positive[0] < 4 * np.median(np.diff(positive[:11])):
        return False
    zeros = np.mean(values == 0)
    return bool(zeros < 0.5 and positive[0] >= np.median(values[values > 0]) / (10 if zeros > 0.1 else 4))
