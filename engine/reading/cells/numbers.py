"""A column of numbers. Arrow converts the plain cells, and only the others are looked at one by one."""

import re
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.arrays import Floats, Ints, Mask
from engine.reading.buffers import (
    Cells,
    holds,
    is_text,
    matching,
    spread_sample,
    text_cells,
    to_arrow,
    to_mask,
    to_numpy,
)
from engine.reading.cells.annotated import Manner, interpreted
from engine.reading.cells.codes import has_fractions
from engine.reading.cells.spelling import Spellings, no_measurement, spellings_of, tidy
from engine.reading.cells.units import Units
from engine.reading.cells.written_number import written_number

_NO_ROWS = np.empty(0, np.intp)
_COMMON_GAPS = text_cells(["", "NA", "?", ".", "N/A", "NULL"])
_PLAIN = r"^-?\d+(?:\.\d+)?(?:[eE][-+]?\d\d?)?$"
_LETTERED = re.compile(r"\d+[a-dA-D]|[A-HJ-NP-Z]\d+")
_FEW_VALUES = 10
_SAMPLE = 1000


@dataclass(frozen=True, eq=False)
class Numbers:
    """`odd` are the positions of cells that are neither a number nor missing, and `blank` of empty ones.

    `doubtful_unit` stands on a few cells only, and the others may be in another.
    """

    values: Floats
    odd: Ints = field(default_factory=lambda: _NO_ROWS)
    blank: Ints = field(default_factory=lambda: _NO_ROWS)
    unit: str = ""
    limits: int = 0
    doubtful_unit: str = ""
    percentages_as_shares: int = 0
    below_detection: float | None = None


def read_numbers(cells: Cells, manner: Manner) -> Numbers | None:
    """None if the column is better read as something else."""
    if is_text(cells):
        numbers = _from_text(cells, manner)
    else:
        values = to_numpy(cells, np.float64)
        others = np.flatnonzero(~np.isfinite(values))
        blank = np.isnan(values[others])
        numbers = Numbers(values, others[~blank], others[blank])
    if not numbers or not (manner.missing_codes or len(numbers.odd)):
        return numbers
    codes = (written_number(tidy(code), manner.grouping) for code in manner.missing_codes)
    coded = np.isin(numbers.values, [code.value for code in codes if code and not code.unit])
    coded[numbers.odd] = True
    return replace(numbers, values=np.where(coded, np.nan, numbers.values))


def _from_text(cells: Cells, manner: Manner) -> Numbers | None:
    values, rest = _plain_numbers(cells, manner.grouping)
    if not len(rest):
        return Numbers(values, np.flatnonzero(np.isinf(values)))
    spellings = spellings_of(cells if len(rest) == len(cells) else cells.take(to_arrow(rest)))
    read = interpreted(spellings, len(cells), manner)
    if not read:
        return None

    def rows(flags: Mask) -> Ints:
        return rest[flags[spellings.codes]]

    values[rest] = read.values[spellings.codes]
    blank = rows(np.array([not text for text in spellings.texts]))
    numbers = Numbers(values, rows(read.odd), blank, read.units.unit, len(rows(read.is_limit)))
    numbers = _in_one_unit(numbers, rows(read.has_unit), read.units)
    if len(below := rows(read.below_detection)):
        numbers = _with_below_detection(numbers, below, manner.below_detection)
    # In the heading's unit, 4d is four days and no label.
    others = replace(spellings, texts=[], counts=[]) if read.units.stated else spellings
    if not manner.insist and not _mostly_numbers(values, len(numbers.odd), numbers.limits, others):
        return None
    return _with_odd(numbers, np.flatnonzero(np.isinf(values)))


def _with_odd(numbers: Numbers, positions: Ints) -> Numbers:
    return replace(numbers, odd=np.union1d(numbers.odd, positions))


def _in_one_unit(numbers: Numbers, with_unit: Ints, units: Units) -> Numbers:
    """Settles whether the bare numbers are in the unit that the others give."""
    values = numbers.values
    if units.unit == "%" and len(shares := _shares_among_percentages(values, with_unit)):
        if len(shares) <= len(with_unit):
            return _with_odd(numbers, shares)
        values[with_unit] /= 100
        return replace(numbers, unit="", percentages_as_shares=len(with_unit))
    if "" not in units.accepted:
        return _with_odd(numbers, np.setdiff1d(np.flatnonzero(~np.isnan(values)), with_unit))
    if not units.rare:
        return numbers
    # Whoever gives a unit to a few cells may be marking exceptions, such as months among years.
    bare, numbers = np.delete(values, with_unit), replace(numbers, unit="")
    if np.fmin.reduce(bare) <= np.median(values[with_unit]) <= np.fmax.reduce(bare):
        return replace(numbers, doubtful_unit=units.unit)
    return _with_odd(numbers, with_unit)


def _with_below_detection(numbers: Numbers, below: Ints, earlier: float | None) -> Numbers:
    lowest = float(np.fmin.reduce(numbers.values))
    stand_in = lowest / 2 if earlier is None or lowest <= earlier else earlier
    if not stand_in >= 0:
        return _with_odd(numbers, below)
    numbers.values[below] = stand_in
    return replace(numbers, limits=numbers.limits + len(below), below_detection=stand_in)


def _shares_among_percentages(values: Floats, signed: Ints) -> Ints:
    """Beside 35%, a bare 0.35 may be the same: it is how a sheet stores a percentage."""
    bare = np.setdiff1d(np.flatnonzero(values > 0), signed)
    are_shares = (values[bare] <= 1).all() and has_fractions(values[bare])
    return bare if are_shares and np.median(values[signed]) > 5 else _NO_ROWS


def are_no_numbers(cells: Cells) -> bool:
    """Whether rows from all over a long column show no number, and more than missing values."""
    if not is_text(cells) or len(cells) <= _SAMPLE:
        return False
    sample = spellings_of(spread_sample(cells, _SAMPLE))
    absent = no_measurement(sample.texts, ())[sample.codes]
    return not any(map(written_number, sample.texts)) and bool(absent.mean() < 0.5)


def _plain_numbers(cells: Cells, grouping: str) -> tuple[Floats, Ints]:
    """The values of the cells that need no thought, and the positions of the rest."""
    if len(cells) > _SAMPLE:
        cells = _ungrouped(cells, grouping)
    if grouping == ".":
        cells = pc.replace_substring(cells, ".", "_")
    if (whole := _cast(cells)) is not None:
        return whole, _NO_ROWS
    if grouping != "," and holds(cells, ","):
        cells = pc.replace_substring(cells, ",", ".")
    cells = pc.ascii_trim_whitespace(cells)
    plain = ~to_mask(pc.is_in(cells, _COMMON_GAPS))
    found = _cast(cells.take(to_arrow(np.flatnonzero(plain))))
    if found is None:
        plain = matching(cells, _PLAIN)
        found = _cast(cells.take(to_arrow(np.flatnonzero(plain))))
    values = np.full(len(cells), np.nan)
    values[plain] = found
    return values, np.flatnonzero(~plain)


def _ungrouped(cells: Cells, grouping: str) -> Cells:
    """Takes out the marks that surely group thousands."""
    for mark, other in (",.", ".,"):
        if holds(cells, mark) and (mark == grouping or holds(cells, other)):
            decimals = rf"(?:[{other}]\d+)" + "?" * (mark == grouping)
            grouped = pc.match_substring_regex(cells, rf"^-?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+{decimals}$")
            cells = pc.if_else(grouped, pc.replace_substring(cells, mark, ""), cells)
    return cells


def _cast(cells: Cells) -> Floats | None:
    try:
        if len(cells) > _SAMPLE:
            # Arrow goes on to the end after a failure, and slowly.
            cells[:200].cast(pa.float64())
        return to_numpy(cells.cast(pa.float64()), np.float64).copy()
    except pa.ArrowInvalid:
        return None


def _mostly_numbers(values: Floats, odd: int, limits: int, others: Spellings) -> bool:
    numbers = values[~np.isnan(values)]
    if not len(numbers):
        return not odd and not any(text.casefold() in ("none", "unknown") for text in others.texts)
    if limits == len(numbers):
        return False
    distinct = len(np.unique(numbers[:10_000]))
    if distinct > _FEW_VALUES:
        # Among 205 and 206, 207a and 207b are identifiers.
        lettered = sum(
            n for text, n in zip(others.texts, others.counts, strict=True) if _LETTERED.fullmatch(text)
        )
        return lettered < 3 or lettered < odd / 2 or has_fractions(numbers)
    # A few codes beside others such as 3a or 2+, or beside words that recur, are classes.
    if any(re.fullmatch(r"\d+\+|\d[a-c]", text.casefold()) for text in others.texts):
        return False
    # Beside 1, 2 and 3, 'none' is an answer.
    if numbers.min() > 0 and "none" in map(str.casefold, others.texts) and not has_fractions(numbers):
        return False
    return odd <= max(len(numbers) > 2, len(numbers) / (8 if distinct == 2 else 50))
