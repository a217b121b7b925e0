"""A column of categories or of free text."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints
from engine.reading.cells.order import evident_order
from engine.reading.cells.spelling import DASHES, MISSING, Spellings, declared_missing
from engine.reading.cells.synonyms import same_answers

_MOST_COMPARED = 50
_DECIMAL = re.compile(r"[-+−]?(?:0|[1-9]\d{0,14})(?:\.\d+)?")


@dataclass(frozen=True, eq=False)
class Classes:
    """`respelt` pairs a spelling with the class that it was taken for, where more than its case differs."""

    codes: Ints
    levels: tuple[str, ...]
    ordered: bool
    respelt: tuple[tuple[str, str], ...]
    has_blanks: bool


def level_key(text: str) -> str:
    """The same for a tidy text in any letter case, with or without a full stop, and for 1 and 1.0."""
    if "." in text and _DECIMAL.fullmatch(text):
        text = text.rstrip("0").removesuffix(".")
    return text.casefold().replace("−", "-").replace("–", "-").rstrip(".,;") or text


def read_classes(
    spellings: Spellings,
    declared: tuple[str, ...],
    missing_codes: tuple[str, ...],
    blank_means: str | None,
    join_synonyms: bool,
) -> Classes:
    """Each class takes its commonest spelling. `declared` classes come first, in their order."""
    texts = [text or blank_means or "" for text in spellings.texts]
    missing = MISSING - DASHES - {"--"} if _dash_is_an_answer(texts) else MISSING
    # In genotypes the letter case is the meaning.
    key_of = str if _are_genotypes(texts) else level_key
    keys = [
        None if coded or (text.casefold() in missing and text not in declared) else key_of(text)
        for text, coded in zip(texts, declared_missing(texts, missing_codes), strict=True)
    ]
    names: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for at in np.argsort(np.negative(spellings.counts), kind="stable").tolist():
        if (key := keys[at]) is not None:
            names.setdefault(key, key if "." in texts[at] and _DECIMAL.fullmatch(key) else texts[at])
            totals[key] += spellings.counts[at]
    few = len(names) <= _MOST_COMPARED
    same = same_answers(totals) if few and join_synonyms else {}
    respelt = tuple((names.pop(key), names[meant]) for key, meant in same.items())
    evident = evident_order(names) if few and not declared else None
    place = {key_of(level): position for position, level in enumerate(declared)}
    order = evident or sorted(names, key=_natural if len(names) <= 1000 else None)
    if place:
        order.sort(key=lambda key: place.get(key, len(place)))
    position: dict[str | None, int] = {key: at for at, key in enumerate(order)}
    position |= {key: position[meant] for key, meant in same.items()}
    codes = np.array([position.get(key, -1) for key in keys], np.int32).take(spellings.codes)
    return Classes(codes, tuple(names[key] for key in order), evident is not None, respelt, "" in texts)


def _dash_is_an_answer(texts: list[str]) -> bool:
    """It is beside a plus, and where it is all that there is beside one answer."""
    return any(text.startswith("+") for text in texts) or (
        len(texts) < 10 and len({text.casefold() for text in texts} - DASHES) == 1 and "" not in texts
    )


def _are_genotypes(texts: list[str]) -> bool:
    return len(texts) < 10 and any({t, t.upper(), t.lower()} <= set(texts) for t in texts if _heterozygous(t))


def _heterozygous(text: str) -> bool:
    return len(text) == 2 and text[0].isupper() and text[1] == text[0].lower()


def _natural(key: str) -> tuple[float, list[str]]:
    """Numbers by their value, then words, with 'stage 2' before 'stage 10'."""
    value = float(key) if re.fullmatch(r"[-+]?\d+(?:\.\d+)?", key) else np.inf
    return value, [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", key)]
