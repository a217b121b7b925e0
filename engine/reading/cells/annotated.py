"""A column's numbers that come with a unit, a limit, a flag or grouped digits."""

import re
from dataclasses import dataclass
from itertools import compress

import numpy as np

from engine.arrays import Floats, Mask
from engine.reading.cells.spelling import Spellings, no_measurement
from engine.reading.cells.units import Units, unit_key, units_of
from engine.reading.cells.written_number import WrittenNumber, written_number

_BELOW_DETECTION = re.compile(r"(?:< ?|below )(?:l?lo[dq]|dl|detection(?: limit)?)|blo?q|bdl", re.IGNORECASE)


@dataclass(frozen=True)
class Manner:
    """How to read a column's numbers. With `insist`, it is read as numbers whatever else it holds.

    `heading` is its name and unit. `below_detection` is what an earlier file took <LOD for.
    """

    grouping: str
    missing_codes: tuple[str, ...] = ()
    insist: bool = False
    heading: str = ""
    below_detection: float | None = None


@dataclass(frozen=True, eq=False)
class Interpreted:
    """Each array has an entry for each spelling."""

    values: Floats
    odd: Mask
    is_limit: Mask
    has_unit: Mask
    below_detection: Mask
    units: Units


def interpreted(spellings: Spellings, rows: int, manner: Manner) -> Interpreted | None:
    """The column's other `rows` hold plain numbers. None if too many are no number, or in another unit."""
    texts, counts = spellings.texts, np.array(spellings.counts)
    absent = no_measurement(texts, manner.missing_codes)
    below = np.array([bool(_BELOW_DETECTION.fullmatch(text)) for text in texts]) & ~absent
    absent |= below
    present = rows - int(counts[absent].sum())
    written = _written(
        spellings, absent.tolist(), manner.grouping, present if manner.insist else present // 2
    )
    if written is None:
        return None
    units = units_of(written, spellings.counts, present, manner.heading)
    foreign = [bool(each and (each.unit and unit_key(each.unit)) not in units.accepted) for each in written]
    if not (manner.insist or units.stated) and counts[foreign].sum() > present / 4:
        return None
    written = [None if is_foreign else each for each, is_foreign in zip(written, foreign, strict=True)]
    written = _without_stray_brackets(written, spellings, present)
    values = np.array([each.value if each else np.nan for each in written])
    is_limit = np.array([bool(each and each.is_limit) for each in written])
    own = unit_key(units.unit)
    has_unit = np.array([bool(each and each.unit and unit_key(each.unit) == own) for each in written])
    return Interpreted(values, np.isnan(values) & ~absent, is_limit, has_unit, below, units)


def _without_stray_brackets(
    written: list[WrittenNumber | None], spellings: Spellings, present: int
) -> list[WrittenNumber | None]:
    """Brackets are an accountant's minus if they are common. A stray pair may mark a doubtful value."""
    bracketed = [text.startswith("(") for text in spellings.texts]
    if sum(compress(spellings.counts, bracketed)) >= present / 10:
        return written
    return [None if stray else each for each, stray in zip(written, bracketed, strict=True)]


def _written(
    spellings: Spellings, absent: list[bool], grouping: str, most_failures: int
) -> list[WrittenNumber | None] | None:
    written = []
    for text, count, is_absent in zip(spellings.texts, spellings.counts, absent, strict=True):
        written.append(None if is_absent else written_number(text, grouping))
        if not (is_absent or written[-1]):
            most_failures -= count
            if most_failures < 0:
                return None
    return written
