"""Splits the names of columns and classes into words, whatever their case and accents."""

import re
import unicodedata
from functools import lru_cache


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(unaccented(text).split())


@lru_cache(maxsize=100_000)
def words_of(name: str) -> tuple[str, ...]:
    """Splits at punctuation, digits and the humps of camelCase."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return tuple(re.findall(r"[^\W\d_]+|[#№]", spaced.lower() if spaced.isascii() else unaccented(spaced)))
