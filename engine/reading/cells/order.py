"""Classes whose names give their order."""

import re
from collections.abc import Collection

_AMOUNT = r"(\d+(?:[.,]\d+)?)"
_BAND = re.compile(
    r"(?:(?P<below><=?|≤|under|below|less than|up to)|(?P<above>>=?|≥|over|above|more than)|[\[(])?"
    rf" ?{_AMOUNT}(?P<span> ?(?:-|–|—|to|,) ?<?{_AMOUNT}[\])]?| ?\+| (?:and|or) (?:over|older|more|above))?"
    r"(?: ?[^\W\d]+| ?%)?",
    re.IGNORECASE,
)
# Lowest first. Words that are joined by a slash have the same rank.
_SCALES = (
    "none/no/absent/normal minimal slight/mild moderate severe very_severe/critical",
    "none very_low low medium/intermediate/moderate/normal high very_high",
    "very_poor/very_bad poor/bad fair/average good very_good excellent",
    "0 i ii iii iv v",
    "negative/neg/-/0 trace +/1+ ++/2+ +++/3+ ++++/4+",
    "never rarely/seldom sometimes/occasionally often/frequently always",
    "strongly_disagree disagree neutral agree strongly_agree",
    "underweight normal overweight obese",
    "small medium large",
)
_RANKS = [
    {word.replace("_", " "): rank for rank, words in enumerate(scale.split()) for word in words.split("/")}
    for scale in _SCALES
]


def evident_order(keys: Collection[str]) -> list[str] | None:
    """The classes' keys, lowest first."""
    return _band_order(keys) or _scale_order(keys)


def _scale_order(keys: Collection[str]) -> list[str] | None:
    words = {key: re.sub(r"^(stage|grade|class) | risk$", "", key) for key in keys}
    for ranks in _RANKS:
        if len(keys) > 2 and len({ranks[word] for word in words.values() if word in ranks}) == len(keys):
            return [key for _, key in sorted((ranks[word], key) for key, word in words.items())]
    return None


def _band_order(keys: Collection[str]) -> list[str] | None:
    """If every class is a band such as <30, 30-50 or 51+."""
    start = {}
    bounded = False
    for key in keys:
        if not (match := _BAND.fullmatch(key)):
            return None
        bounded |= any(match.group("below", "above", "span"))
        start[key] = (float(match[3].replace(",", ".")), bool(match["above"]) - bool(match["below"]))
    distinct = len(set(start.values())) == len(start)
    return sorted(start, key=start.__getitem__) if bounded and distinct and len(start) > 1 else None
