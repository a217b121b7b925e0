"""One number as people write it: 1 234,5, <0.01, (3.2), 12 mg/dL."""

import math
import re
from decimal import Decimal
from typing import NamedTuple

_NUMBER = re.compile(
    r"""(?P<limit><=|>=|=<|=>|[<>≤≥])?\ ?(?P<sign>[-+])?\ ?(?P<currency>[$€£¥₹])?\ ?(?P<inner_sign>-)?
    (?P<digits>[.,]?\d(?:[\d.,']|\ (?=\d{3}))*)(?P<exponent>[eE][-+]?\d{1,3})?
    (?P<last_sign>-$)?(?P<or_more>\+$)?
    (?P<gap>\ ?)(?P<unit>(?:[^\W\d]|[%‰°℃℉$€£¥₹*↑↓×㎀-㏟]|/(?=\D)|(?<=\ )10[\^*⁰-⁹²³]).{0,19})?""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"-?\d{1,20}(?:\.\d+)?")
_MINUS_SIGNS = str.maketrans("−–—‐‑", "-----")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([., '])\d{3}(?:\1\d{3})*|(,)(?:\d\d,)+\d{3})(?:([.,])(\d+))?")
_UNGROUPED = re.compile(r"\d*[.,]\d+|\d+\.?")
_UNIT = re.compile(
    r"[%‰℃℉$€£¥₹㎀-㏟]|°.?|[^ ]*[^\W\d]/[^ ]+|/[^ ]+|[kmµμunpdcf]?(?:g|l|m|mol|iu|u|s)[23²³]?|"
    r"mm ?hg|[kh]pa|bpm|kcal|lbs?|cc|[yhd]|"
    r"(?:year|yr|month|mo|week|wk|day|hour|hr|minute|min|second|sec)s?\.?",
    re.IGNORECASE,
)

YEARS = frozenset(("y", "yo", "y/o", "y.o", "yr", "yrs", "year", "years")) | {
    *(
        "j",
        "jahr",
        "jahre",
        "an",
        "ans",
        "años",
        "anos",
        "anni",
        "lat",
        "lata",
        "лет",
        "года",
        "год",
        "岁",
        "歳",
    )
}


class WrittenNumber(NamedTuple):
    """`unit` is whatever follows the digits. `apart` says that a space comes first."""

    value: float
    is_limit: bool = False
    unit: str = ""
    apart: bool = False


def is_unit(text: str) -> bool:
    return bool(_UNIT.fullmatch(text)) or text.casefold().rstrip(".") in YEARS


def written_number(text: str, grouping: str = "") -> WrittenNumber | None:
    """`grouping` is the mark that stands for thousands where it could be either, as in 1,234.

    A limit lies half a unit of its last digit beyond the number, so <0.01 is 0.005 and >1000 is 1000.5.
    That keeps its rank, and does not depend on the column's other values.
    """
    if grouping != "." and _PLAIN.fullmatch(text):
        return WrittenNumber(float(text))
    bracketed = text.startswith("(") and text.endswith(")")
    match = _NUMBER.fullmatch((text[1:-1] if bracketed else text).translate(_MINUS_SIGNS))
    digits = match and _plain_digits(match["digits"], grouping)
    if not match or not digits:
        return None
    signs = [sign for sign in match.group("sign", "inner_sign", "last_sign") if sign] + ["-"] * bracketed
    if len(signs) > 1:
        return None
    plain = "".join(signs) + digits + (match["exponent"] or "")
    value = float(plain)
    if match["limit"] in ("<", ">"):
        exact = Decimal(plain)
        half = Decimal(5).scaleb(int(exact.as_tuple().exponent) - 1)
        value = float(exact - half if match["limit"] == "<" else exact + half)
    if not math.isfinite(value):
        return None
    unit = match["currency"] or match["unit"] or ""
    return WrittenNumber(value, bool(match["limit"] or match["or_more"]), unit, bool(match["gap"]))


def _plain_digits(digits: str, grouping: str) -> str | None:
    grouped = _GROUPED.fullmatch(digits)
    mark = grouped and (grouped[1] or grouped[2])
    if _UNGROUPED.fullmatch(digits) and not (grouped and mark == grouping):
        return digits.replace(",", ".")
    if grouped and mark and mark != grouped[3]:
        return digits.replace(mark, "").replace(",", ".")
    return None
