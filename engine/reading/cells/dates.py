"""A column of dates: the order of their parts, and their century."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints, Mask
from engine.reading.cells.spelling import Spellings, no_measurement
from engine.reading.cells.written_dates import WrittenDates, date_parts, written_dates
from engine.reading.raw import RawColumn
from engine.recipe import ColumnRule

_SERIAL = re.compile(r"\d{5}(\.\d+)?")
_NAMES_A_DATE = re.compile(
    r"(?i:(?:(?<!candi)(?<!u)date|datum|(?<![a-z])(?:dob|fecha))(?![a-z]))|Date(?![a-z])"
)
_NAMES_A_BIRTH = re.compile(r"(?i)(?<![a-z])(?:dob|born)(?![a-z])|birth|geburt|naissance|nacimiento")
_DAY_SECONDS = 86_400
_NOT_A_TIME = np.iinfo(np.int64).min
# A spreadsheet counts days from 30 December 1899.
_SERIAL_OF_1960, _SERIAL_OF_EPOCH, _SERIAL_OF_2000, _SERIAL_OF_2040 = 21916, 25569, 36526, 51136
# Two-digit years below this are in the 2000s. It is fixed so that a file always reads the same.
_CENTURY_PIVOT = 40
# What databases and sheets write where there is no date.
_PLACEHOLDERS = np.array(
    ["0001-01-01", "1753-01-01", "1899-12-30", "1900-01-01", "9999-12-31"], "datetime64[D]"
)
_FEWEST_TO_SHOW_A_SWAP = 10


class Guess(Enum):
    DAY_FIRST = auto()
    YEAR_FIRST = auto()
    SWAPPED_BY_A_SHEET = auto()


@dataclass(frozen=True, eq=False)
class Dates:
    values: NDArray[Any]
    odd: Ints
    guess: Guess | None
    placeholders: tuple[str, ...]
    day_first: bool | None


def are_serial_dates(name: str, values: Floats) -> bool:
    """A column named as dates whose numbers are a sheet's count of days, 20240131 or 20240131101500."""
    if not _NAMES_A_DATE.search(name):
        return False
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    return any(first <= low <= high < last for first, last in ((1e4, 6e4), (19e6, 21e6), (19e12, 21e12)))


def may_be_serial_dates(values: Floats) -> bool:
    """Whatever the column's name: days of the years 2000 to 2039, which do not just count the rows."""
    # The first row spares most columns the search.
    if values[0] < _SERIAL_OF_2000:
        return False
    recent = _SERIAL_OF_2000 <= np.fmin.reduce(values) < np.fmax.reduce(values) < _SERIAL_OF_2040
    return bool(recent and not (np.diff(values) == 1).all())


def are_placeholders(moments: NDArray[Any]) -> Mask:
    return np.isin(moments.astype("datetime64[D]"), _PLACEHOLDERS)


def read_dates(
    raw: RawColumn, spellings: Spellings, rule: ColumnRule, usual: bool | None, insist: bool
) -> Dates | None:
    """`usual` says whether the day comes first in the file's other columns."""
    texts, counts = spellings.texts, np.array(spellings.counts)
    absent = no_measurement(texts, rule.missing_codes)
    if not insist and not any(date_parts(texts[at]) for at in np.flatnonzero(~absent)[:20]):
        return None
    written = written_dates(texts)
    day_first = next(
        (each for each in (rule.day_first, written.proven_day_first, usual) if each is not None), None
    )
    day_first = day_first if written.either_order.any() else None
    written, guess = _in_order(written, day_first, chosen=rule.day_first is not None)
    seconds = np.where(absent, _NOT_A_TIME, _seconds(written, _pivot(raw.name, written)))
    serials = [
        at for at in np.flatnonzero((written.year < 0) & ~absent).tolist() if _SERIAL.fullmatch(texts[at])
    ]
    seconds[serials] = _counted_seconds(np.array([float(texts[at]) for at in serials]), raw.days_from_1960)
    odd = (seconds == _NOT_A_TIME) & ~absent
    if not insist and counts[odd].sum() > counts[~absent].sum() / 4:
        return None
    moments = seconds.view("datetime64[s]")
    placeholders = np.flatnonzero(are_placeholders(moments))[:5]
    # A series that starts on 1 January 1900 goes on from there.
    in_a_series = ((written.year > 1900) & (written.year < 1905)).any()
    codes = () if in_a_series else tuple(texts[at] for at in placeholders)
    return Dates(moments[spellings.codes], np.flatnonzero(odd[spellings.codes]), guess, codes, day_first)


def _counted_seconds(days: Floats, from_1960: bool) -> Floats:
    """A count that would reach past 2039 from 1960 was brought in from a sheet."""
    if from_1960 and (days + _SERIAL_OF_1960 < _SERIAL_OF_2040).all():
        days = days + _SERIAL_OF_1960
    return np.round((days - _SERIAL_OF_EPOCH) * _DAY_SECONDS)


def _in_order(
    written: WrittenDates, day_first: bool | None, chosen: bool
) -> tuple[WrittenDates, Guess | None]:
    """With each part in its right place, and what had to be guessed for that."""
    either, guess = written.either_order, None
    if not chosen and _year_comes_first(written):
        year, day = np.where(either, (written.day, written.year), (written.year, written.day))
        return replace(written, year=year, day=day), Guess.YEAR_FIRST
    swapped = either & (day_first is False)
    if not chosen and _swapped_by_a_sheet(written):
        swapped, guess = swapped | written.as_stored, Guess.SWAPPED_BY_A_SHEET
    # Nobody who writes dates with points puts the month first.
    elif day_first is None and (either & ~written.with_points & (written.day != written.month)).any():
        guess = Guess.DAY_FIRST
    day, month = np.where(swapped, (written.month, written.day), (written.day, written.month))
    return replace(written, day=day, month=month), guess


def _year_comes_first(written: WrittenDates) -> bool:
    """In 24-03-15 the last part runs through a month, while the first stays within a few recent years."""
    dated = written.either_order & (written.year >= 0)
    first, middle, last = written.day[dated], written.month[dated], written.year[dated]
    if not len(first) or not written.short_year[dated].all():
        return False
    could_be = middle.max() <= 12 and 1 <= last.min() <= last.max() <= 31 and first.min() > 15
    return bool(could_be and np.ptp(first) <= 6 and np.ptp(last) >= 20)


def _swapped_by_a_sheet(written: WrittenDates) -> bool:
    """A sheet set to the other order misreads the dates up to the 12th, and leaves the rest as text."""
    stored, typed = written.as_stored, written.either_order
    impossible = (written.day[typed] > 12).all() or (written.month[typed] > 12).all()
    if not (impossible and (written.day[stored] <= 12).all()):
        return False
    days = [len(np.unique(written.month[each] * 100 + written.day[each])) for each in (stored, typed)]
    return min(days) > 1 and sum(days) >= _FEWEST_TO_SHOW_A_SWAP


def _pivot(name: str, written: WrittenDates) -> int:
    """Beside births from 1940 to 1999, the 30s are the 1930s. The 20s are the 1920s past the widest gap."""
    if not _NAMES_A_BIRTH.search(name):
        return _CENTURY_PIVOT
    years = np.unique(written.year[written.short_year & (written.year >= 0)])
    if not len(years) or years[-1] < _CENTURY_PIVOT:
        return _CENTURY_PIVOT
    earliest = years[np.argmax(np.diff(years, prepend=years[-1] - 100))]
    return int(earliest) if 20 <= earliest < 30 else 30


def _seconds(written: WrittenDates, pivot: int) -> Ints:
    year, month, day = written.year, written.month, written.day
    year = year + np.where(year < pivot, 2000, 1900) * (written.short_year & (year >= 0))
    months = (12 * (year - 1970) + month - 1).astype("datetime64[M]")
    first, following = (each.astype("datetime64[D]").astype(np.int64) for each in (months, months + 1))
    exists = (year > 0) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= following - first)
    return np.where(exists, (first + day - 1) * _DAY_SECONDS + written.clock, _NOT_A_TIME)
