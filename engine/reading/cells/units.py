"""Which unit a column's numbers are in, and which of its cells are in another."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from engine.reading.cells.written_number import YEARS, WrittenNumber, is_unit

# What laboratories print after a result that is out of range.
_FLAGS = frozenset(("*", "**", "↑", "↓", "h", "l", "hh", "ll"))
_SAME = {"hour": "h", "hr": "h", "minute": "min", "second": "s", "sec": "s", "d": "day", "wk": "week"}
_SAME |= {"mo": "month", "cc": "ml", "bpm": "/min"}
_INITIALS = {"month": "m", "min": "m", "week": "w"}
_POWERS = {"": 0, "k": 3, "d": -1, "m": -3, "u": -6, "mc": -6, "n": -9, "p": -12}
_CONCENTRATION = re.compile(rf"({'|'.join(_POWERS)})i?(g|mol|u)/({'|'.join(_POWERS)})l")
_QUANTITIES = (
    "s|min|h|day|week|month|year",
    "[kmu]?g|lb",
    "[kcm]?m",
    "[mdu]?l",
    ".+/.?l|.+ per litre",
    "°.|℃|℉",
)
_AGES = frozenset(("age", "alter", "âge", "edad", "età", "idade", "wiek", "возраст", "年龄"))


@dataclass(frozen=True)
class Units:
    """`accepted` holds the keys of all that may follow a number, with '' for nothing.

    `stated` says that the heading has a say, and `rare` that only a few cells give the unit.
    """

    unit: str
    accepted: frozenset[str]
    stated: bool = False
    rare: bool = False


@lru_cache
def unit_key(unit: str) -> str:
    """The same for the spellings of one unit, and for equal ones such as ng/mL and µg/L."""
    if unit.casefold().rstrip(".") in YEARS:
        return "year"
    key = unit.casefold().replace(" ", "").replace("μ", "u").rstrip(".").removesuffix("s") or unit
    if match := _CONCENTRATION.fullmatch(key):
        return f"1e{_POWERS[match[1]] - _POWERS[match[3]]} {match[2]} per litre"
    return _SAME.get(key, re.sub(r"^[x×*](?=10)", "", key))


def units_of(
    written: Sequence[WrittenNumber | None], counts: Sequence[int], present: int, heading: str
) -> Units:
    """`heading` is the column's name and any unit under it. The 'a' of stage 3a is no unit."""
    uses: Counter[str] = Counter()
    example: dict[str, WrittenNumber] = {}
    for each, count in zip(written, counts, strict=True):
        if each and each.unit:
            uses[key := unit_key(each.unit)] += count
            example.setdefault(key, each)
    flags = {key for key in uses.keys() & _FLAGS if example[key].apart or not key.isalpha()}
    stated = _stated_in(heading)
    # The last word of 'Dose per day' says nothing about milligrams.
    stated *= any(key in (stated, _INITIALS.get(stated)) or _measure_alike(key, stated) for key in uses)

    def with_flags(key: str) -> frozenset[str]:
        """Among millilitres an L is a litre."""
        harmless = (flag for flag in flags if not _measure_alike(flag, key))
        return frozenset(("", key, _INITIALS.get(key, ""), *harmless))

    for key, count in uses.most_common(1):
        first = example[key]
        is_a_word = first.apart and key not in flags and not re.search(r"\d{4}", key)
        if 2 * count > present and (is_unit(first.unit) or is_a_word):
            # Bare numbers may be in the heading's unit.
            contradicts = _measure_alike(key, stated) and key != stated
            return Units(first.unit, with_flags(key) - ({""} if contradicts else set()), stated=contradicts)
    if stated:
        return Units(example[stated].unit if stated in example else "", with_flags(stated), stated=True)
    for key, count in Counter({key: uses[key] for key in uses if key not in flags}).most_common(1):
        if is_unit(example[key].unit) and (len(key) > 1 or not key.isalpha()):
            return Units(example[key].unit, with_flags(key), rare=4 * count < present and key != "%")
    return Units("", with_flags(""))


def _measure_alike(one: str, other: str) -> bool:
    return any(re.fullmatch(each, one) and re.fullmatch(each, other) for each in _QUANTITIES)


def _stated_in(heading: str) -> str:
    """The key of a unit at the end of a heading, as in 'Age (years)', 'loss_ml' or 'crp_mg_dl'."""
    if heading.strip().casefold() in _AGES:
        return "year"
    if in_brackets := re.search(r"[(\[]([^()\[\]]+)[)\]]\s*$", heading):
        return unit_key(in_brackets[1]) if is_unit(in_brackets[1]) else ""
    *before, last = re.split(r"[ _,]+", heading.strip())
    if not before or re.fullmatch(r"(?i)\d+|per|at", before[-1]):
        return ""
    if _CONCENTRATION.fullmatch(joined := f"{before[-1]}/{last}".casefold()):
        return unit_key(joined)
    return unit_key(last) if len(last) > 1 and is_unit(last) else ""
