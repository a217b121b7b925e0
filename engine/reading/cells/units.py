"""Which unit a column's numbers are in, and which of its cells are in another."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from engine.reading.cells.written_number import YEARS, WrittenNumber, is_unit

# What laboratories print after a result that is out of range.
_FLAGS = frozenset(("*", "**", "↑", "↓", "h", "l", "hh", "ll"))
# Beside these, an L is a litre and an H an hour.
_NO_FLAG_AMONG = {"l": {"ml", "cc", "dl"}, "h": {"s", "min", "day"}}
_SAME = {
    "hour": "h",
    "hr": "h",
    "minute": "min",
    "second": "s",
    "sec": "s",
    "d": "day",
    "wk": "week",
    "mo": "month",
}
_AGES = frozenset(("age", "alter", "âge", "edad", "età", "idade", "wiek", "возраст", "年龄"))


@dataclass(frozen=True)
class Units:
    """`accepted` holds the keys of all that may follow a number.

    `stated` says that the heading gave the unit, and `rare` that only a few cells do.
    """

    unit: str
    accepted: frozenset[str]
    stated: bool = False
    rare: bool = False


def unit_key(unit: str) -> str:
    if unit.casefold().rstrip(".") in YEARS:
        return "year"
    key = unit.casefold().replace(" ", "").replace("μ", "u").rstrip(".").removesuffix("s") or unit
    return _SAME.get(key, key)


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

    def with_flags(key: str) -> frozenset[str]:
        return frozenset(("", key, *(flag for flag in flags if key not in _NO_FLAG_AMONG.get(flag, ()))))

    for key, count in uses.most_common():
        # Against the heading's word, it takes nearly all cells.
        first, on_most = example[key], count > present * (0.9 if stated else 0.5)
        if on_most and (
            is_unit(first.unit) or (first.apart and key not in flags and not re.search(r"\d{4}", key))
        ):
            return Units(first.unit, with_flags(key))
        if is_unit(first.unit) and _is_in(heading, first.unit, stated):
            return Units(first.unit, with_flags(key), stated=True)
    others = Counter({key: count for key, count in uses.items() if key not in flags})
    for key, count in () if stated else others.most_common(1):
        if is_unit(example[key].unit) and (len(key) > 1 or not key.isalpha()):
            return Units(example[key].unit, with_flags(key), rare=4 * count < present and key != "%")
    in_others = sum(count for key, count in uses.items() if is_unit(example[key].unit))
    return Units("", with_flags(stated), stated=bool(stated) and 0 < in_others < present)


def _keys(text: str) -> list[str]:
    return [*map(unit_key, re.findall(r"[^\W_]+|%", text))]


def _stated_in(heading: str) -> str:
    """The key of a unit at the end of a heading, as in 'Age (years)' or 'loss_ml'."""
    if heading.strip().casefold() in _AGES:
        return "year"
    in_brackets = re.search(r"[(\[]([^()\[\]]+)[)\]]\s*$", heading)
    last = in_brackets[1] if in_brackets else re.split(r"[ _,]", heading.strip())[-1]
    own_word = in_brackets or (len(last) > 1 and last != heading.strip())
    return unit_key(last) if own_word and is_unit(last) else ""


def _is_in(heading: str, unit: str, stated: str) -> bool:
    """'mg/dL' is in 'crp_mg_dl'."""
    keys = _keys(unit)
    return unit_key(unit) == stated or (len(keys) > 1 and _keys(heading)[-len(keys) :] == keys)
