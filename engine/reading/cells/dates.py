"""A column of dates in the usual spellings."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints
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
    r" ?(?:z|utc|gmt|(?P<zone>[-+]\d\d):?(?P<zone_minutes>\d\d)?)?)?"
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
_NAMES_A_DATE = re.compile(r"(?i:(?<![a-z])(date|dob|datum|fecha)(?![a-z])|birthdate)|Date(?![a-z])")
_EPOCH = datetime(1970, 1, 1)
_NOT_A_TIME = np.iinfo(np.int64).min
# A spreadsheet counts days from 30 December 1899.
_SERIAL_OF_EPOCH = 25569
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


def proven_day_first(texts: list[str]) -> bool | None:
    """The order that numbers above 12 prove."""
    matches = [match for text in texts if (match := _EITHER_ORDER.fullmatch(text.casefold()))]
    balance = sum((int(match["day"]) > 12) - (int(match["month"]) > 12) for match in matches)
    return balance > 0 if balance else None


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
    order = _order(texts, chosen, usual)
    seconds = np.full(len(texts), _NOT_A_TIME)
    seconds[candidates] = [_seconds(texts[at], order.day_first) for at in candidates.tolist()]
    odd = (seconds == _NOT_A_TIME) & ~absent
    if not insist and counts[odd].sum() > counts[~absent].sum() / 4:
        return None
    return Dates(seconds.view("datetime64[s]")[spellings.codes], np.flatnonzero(odd[spellings.codes]), order)


def _order(texts: list[str], chosen: bool | None, usual: bool | None) -> Order:
    known = proven_day_first(texts) if chosen is None else chosen
    if known is None:
        known = usual
    if known is not None:
        return Order(known)
    matches = (_EITHER_ORDER.fullmatch(text.casefold()) for text in texts)
    # Nobody who writes dates with points puts the month first.
    return Order(True, any(m and m["mark"] != "." and int(m["day"]) != int(m["month"]) for m in matches))


def _seconds(text: str, day_first: bool) -> int:
    match = date_parts(text)
    if not match:
        if re.fullmatch(r"(19|20)\d{6}", text):
            return _seconds(f"{text[:4]}-{text[4:6]}-{text[6:]}", day_first)
        is_serial = re.fullmatch(r"\d{5}(\.\d+)?", text)
        return round((float(text) - _SERIAL_OF_EPOCH) * 86400) if is_serial else _NOT_A_TIME
    year, day = int(match["year"]), int(match["day"])
    month = _MONTHS.get(match["month"]) or int(match["month"])
    if match.re is _EITHER_ORDER and not day_first:
        day, month = month, day
    if len(match["year"]) == 2:
        year += 2000 if year < _CENTURY_PIVOT else 1900
    hour, minute, second = (int(part or 0) for part in match.group("hour", "minute", "second"))
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"] == "pm")
    try:
        moment = datetime(year, month, day, hour, minute, second) - _EPOCH
    except ValueError:
        return _NOT_A_TIME
    if zone := match["zone"]:
        moment -= timedelta(hours=int(zone), minutes=int(zone[0] + (match["zone_minutes"] or "0")))
    return int(moment.total_seconds())
