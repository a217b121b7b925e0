"""A column of dates in the usual spellings."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints, Mask
from engine.reading.cells.digits import Alike, alike_but_for_digits
from engine.reading.cells.spelling import Spellings, no_measurement

_MONTH_NAMES = (
    "jan january januar janvier ene enero",
    "feb february februar février febrero",
    "mar march mär märz mrz mars marzo",
    "apr april avr avril abr abril",
    "may mai mayo",
    "jun june juni juin junio",
    "jul july juli juillet julio",
    "aug august août ago agosto",
    "sep sept september septembre septiembre",
    "oct october okt oktober octobre octubre",
    "nov november novembre noviembre",
    "dec december dez dezember décembre dic diciembre",
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_TIME = (
    r"(?:(?:t|,? |:)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)? ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|gmt|(?P<zone_sign>[-+])(?P<zone_hours>\d\d):?(?P<zone_minutes>\d\d)?)?)?"
)
_NAME = r"(?P<month>[^\W\d]{3,10})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_EITHER_ORDER = re.compile(rf"(?P<day>\d\d?)(?P<mark>[-/.]) ?(?P<month>\d\d?)(?P=mark) ?{_YEAR}{_TIME}")
_FORMS = (
    re.compile(rf"(?P<year>\d{{4}})[-/.年] ?(?P<month>\d\d?)[-/.月] ?{_DAY}[日.]?{_TIME}"),
    _EITHER_ORDER,
    re.compile(rf"(?:[a-z]+,? )?{_DAY}\.?[-/ ]?{_NAME}[-/, ]*{_YEAR}{_TIME}"),
    re.compile(rf"(?:[a-z]+,? )?{_NAME}[-/ ]{_DAY}[-/, ]+{_YEAR}{_TIME}"),
)
_COMPACT = re.compile(r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)")
_SERIAL = re.compile(r"\d{5}(\.\d+)?")
_NAMES_A_DATE = re.compile(r"(?i:(?<![a-z])(date|dob|datum|fecha)(?![a-z])|birthdate)|Date(?![a-z])")
_DAY_SECONDS = 86_400
_NOT_A_TIME = np.iinfo(np.int64).min
# A spreadsheet counts days from 30 December 1899.
_SERIAL_OF_EPOCH, _SERIAL_OF_2000, _SERIAL_OF_2040 = 25569, 36526, 51136
# Two-digit years below this are in the 2000s. It is fixed so that a file always reads the same.
_CENTURY_PIVOT = 40


class Order(NamedTuple):
    day_first: bool
    guessed: bool = False


@dataclass(frozen=True, eq=False)
class Dates:
    values: NDArray[Any]
    odd: Ints
    order: Order


@dataclass(frozen=True, eq=False)
class _Written:
    """The parts of each text, with the day taken to come first. The year is 0 where there is no date."""

    year: Ints
    month: Ints
    day: Ints
    clock: Ints
    either_order: Mask
    with_points: Mask

    @property
    def proven_day_first(self) -> bool | None:
        """The order that numbers above 12 prove."""
        days, months = (np.count_nonzero(self.either_order & (each > 12)) for each in (self.day, self.month))
        return bool(days > months) if days != months else None


def date_parts(text: str) -> re.Match[str] | None:
    text = text.casefold()
    for form in _FORMS:
        if (match := form.fullmatch(text)) and (match["month"].isdecimal() or match["month"] in _MONTHS):
            return match
    return None


def are_serial_dates(name: str, values: Floats) -> bool:
    """A column named as dates whose numbers are a sheet's count of days, or written as 20240131."""
    if not _NAMES_A_DATE.search(name):
        return False
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    return bool(1e4 <= low <= high < 6e4 or 19e6 <= low <= high < 21e6)


def may_be_serial_dates(values: Floats) -> bool:
    """Whatever the column's name: days of the years 2000 to 2039, which do not just count the rows."""
    # The first row spares most columns the search.
    if values[0] < _SERIAL_OF_2000:
        return False
    recent = _SERIAL_OF_2000 <= np.fmin.reduce(values) < np.fmax.reduce(values) < _SERIAL_OF_2040
    return bool(recent and not (np.diff(values) == 1).all())


def proven_day_first(texts: list[str]) -> bool | None:
    return _written([text for text in texts if _EITHER_ORDER.match(text)]).proven_day_first


def read_dates(
    spellings: Spellings,
    chosen: bool | None,
    usual: bool | None,
    missing_codes: tuple[str, ...],
    insist: bool,
) -> Dates | None:
    """`chosen` is the user's word on whether the day comes first, and `usual` that of the other columns."""
    texts, counts = spellings.texts, np.array(spellings.counts)
    absent = no_measurement(texts, missing_codes)
    candidates = np.flatnonzero(~absent)
    if not insist and not any(date_parts(texts[at]) for at in candidates[:20]):
        return None
    written = _written(texts)
    order = _order(written, chosen, usual)
    seconds = np.where(absent, _NOT_A_TIME, _seconds(written, order.day_first))
    serials = [
        at for at in np.flatnonzero((written.year == 0) & ~absent).tolist() if _SERIAL.fullmatch(texts[at])
    ]
    seconds[serials] = [round((float(texts[at]) - _SERIAL_OF_EPOCH) * _DAY_SECONDS) for at in serials]
    odd = (seconds == _NOT_A_TIME) & ~absent
    if not insist and counts[odd].sum() > counts[~absent].sum() / 4:
        return None
    return Dates(seconds.view("datetime64[s]")[spellings.codes], np.flatnonzero(odd[spellings.codes]), order)


def _written(texts: list[str]) -> _Written:
    year, month, day, clock = np.zeros((4, len(texts)), np.int64)
    either_order, with_points = np.zeros((2, len(texts)), bool)
    for alike in alike_but_for_digits(texts):
        match = date_parts(alike.zeroed) or _COMPACT.fullmatch(alike.zeroed)
        if not match:
            continue
        at, years = alike.positions, alike.numbers(match, "year")
        if len(match["year"]) == 2:
            years += np.where(years < _CENTURY_PIVOT, 2000, 1900)
        month[at] = _MONTHS.get(match["month"]) or alike.numbers(match, "month")
        day[at] = alike.numbers(match, "day")
        if match.re is _COMPACT:
            possible = (years >= 1900) & (years < 2100)
        else:
            clock[at], possible = _clock(alike, match)
        year[at] = years * possible
        if match.re is _EITHER_ORDER:
            either_order[at], with_points[at] = True, match["mark"] == "."
    return _Written(year, month, day, clock, either_order, with_points)


def _clock(alike: Alike, match: re.Match[str]) -> tuple[Ints, Mask]:
    """Seconds since midnight, in UTC if a zone is given, and whether there is such a time of day."""
    hour, minute, second, zone_hours, zone_minutes = (
        alike.numbers(match, part) for part in ("hour", "minute", "second", "zone_hours", "zone_minutes")
    )
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"] == "pm")
    ahead = (60 * zone_hours + zone_minutes) * (-1 if match["zone_sign"] == "-" else 1)
    return 60 * (60 * hour + minute - ahead) + second, (hour < 24) & (minute < 60) & (second < 60)


def _order(written: _Written, chosen: bool | None, usual: bool | None) -> Order:
    for known in (chosen, written.proven_day_first, usual):
        if known is not None:
            return Order(known)
    # Nobody who writes dates with points puts the month first.
    doubtful = written.either_order & ~written.with_points & (written.day != written.month)
    return Order(True, bool(doubtful.any()))


def _seconds(written: _Written, day_first: bool) -> Ints:
    swapped = written.either_order & (not day_first)
    day, month = np.where(swapped, written.month, written.day), np.where(swapped, written.day, written.month)
    months = (12 * (written.year - 1970) + month - 1).astype("datetime64[M]")
    first, following = (each.astype("datetime64[D]").astype(np.int64) for each in (months, months + 1))
    exists = (written.year > 0) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= following - first)
    return np.where(exists, (first + day - 1) * _DAY_SECONDS + written.clock, _NOT_A_TIME)
