"""Dates as people write them, taken apart."""

import re
from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints, Mask
from engine.reading.cells.digits import Alike, alike_but_for_digits

_MONTH_NAMES = (
    "jan january januar janv janvier ene enero gen gennaio janeiro januari",
    "feb february februar févr février febrero febbraio fev fevereiro februari",
    "mar march mär märz mrz mars marzo março mrt maart",
    "apr april avr avril abr abril aprile",
    "may mai mayo mag maggio maio mei",
    "jun june juni juin junio giu giugno junho",
    "jul july juli juil juillet julio lug luglio julho",
    "aug august août ago agosto augustus",
    "sep sept september septembre septiembre set settembre setembro",
    "oct october okt oktober octobre octubre ott ottobre out outubro",
    "nov november novembre noviembre novembro",
    "dec december dez dezember déc décembre dic diciembre dicembre dezembro",
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_CLOCK = (
    r"(?P<hour>\d\d?)(?:[:.]|(?<=\d\d))(?P<minute>\d\d)(?:[:.]?(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"(?: ?(?P<half>[ap])\.? ?m\.?)?"
    r" ?(?:z|utc|gmt)?(?:(?P<zone_sign>[-+])(?P<zone_hours>\d\d?)(?::?(?P<zone_minutes>\d\d))?)?"
)
_TIME = rf"(?:(?:t|,? |:){_CLOCK})?"
_NAME = r"(?P<month>[^\W\d]{3,10})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_EITHER_ORDER = re.compile(
    rf"(?P<day>\d\d?)(?P<mark>[-/.]) ?(?P<month>\d\d?)(?P=mark) ?{_YEAR}(?: ?[гrр]\.)?{_TIME}"
)
_FORMS = (
    re.compile(rf"(?P<year>\d{{4}})[-/.年] ?(?P<month>\d\d?)[-/.月] ?{_DAY}[日.]?{_TIME}"),
    _EITHER_ORDER,
    re.compile(rf"(?:[a-z]+,? )?{_DAY}\.?[-/ ]?{_NAME}[-/, ]*{_YEAR}{_TIME}"),
    re.compile(rf"(?:[a-z]+,? )?{_NAME}[-/ ]{_DAY}[-/, ]+{_YEAR}{_TIME}"),
)
_COMPACT = re.compile(rf"(?P<year>\d{{4}})(?P<month>\d\d)(?P<day>\d\d)(?:{_CLOCK})?")


@dataclass(frozen=True, eq=False)
class WrittenDates:
    """The parts of each text, with the day taken to come first. The year is −1 where there is no date.

    `as_stored` marks the form in which a sheet's own dates arrive.
    """

    year: Ints
    short_year: Mask
    month: Ints
    day: Ints
    clock: Ints
    either_order: Mask
    with_points: Mask
    as_stored: Mask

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


def proven_day_first(texts: list[str]) -> bool | None:
    return written_dates([text for text in texts if _EITHER_ORDER.match(text)]).proven_day_first


def written_dates(texts: list[str]) -> WrittenDates:
    year, (month, day, clock) = np.full(len(texts), -1), np.zeros((3, len(texts)), np.int64)
    short_year, either_order, with_points, as_stored = np.zeros((4, len(texts)), bool)
    for alike in alike_but_for_digits(texts):
        match = date_parts(alike.zeroed) or _COMPACT.fullmatch(alike.zeroed)
        if not match:
            continue
        at, years = alike.positions, alike.numbers(match, "year")
        short_year[at], as_stored[at] = len(match["year"]) == 2, alike.zeroed.startswith("0000-00-00")
        month[at] = _MONTHS.get(match["month"]) or alike.numbers(match, "month")
        day[at] = alike.numbers(match, "day")
        clock[at], possible = _clock(alike, match)
        if match.re is _COMPACT:
            possible &= (years >= 1900) & (years < 2100)
        year[at] = np.where(possible, years, -1)
        if match.re is _EITHER_ORDER:
            either_order[at], with_points[at] = True, match["mark"] == "."
    return WrittenDates(year, short_year, month, day, clock, either_order, with_points, as_stored)


def _clock(alike: Alike, match: re.Match[str]) -> tuple[Ints, Mask]:
    """Seconds since midnight, in UTC if a zone is given, and whether there is such a time of day."""
    hour, minute, second, zone_hours, zone_minutes = (
        alike.numbers(match, part) for part in ("hour", "minute", "second", "zone_hours", "zone_minutes")
    )
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"] == "p")
    ahead = (60 * zone_hours + zone_minutes) * (-1 if match["zone_sign"] == "-" else 1)
    return 60 * (60 * hour + minute - ahead) + second, (hour < 24) & (minute < 60) & (second < 60)
