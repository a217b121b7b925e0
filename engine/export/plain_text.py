"""Keeps the user's text as text in files whose readers would take some of it for markup or a formula."""

import re
import unicodedata

# XML cannot hold these at all, and no font draws them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile(r"[\t\r\n]+")
_FORMULA = re.compile(r"\s*[=+\-@]")
# A number, or a grade such as + or --, is harmless and must stay as it is.
_HARMLESS = re.compile(r"[+-]?(\d[\d,]*\.?\d*|\.\d+)(e[+-]?\d+)?%?|[+-]+", re.IGNORECASE)
_LONGEST_STEM_BYTES = 80


def printable(text: str) -> str:
    r"""Control characters are spelt out, as in \x01. Tabs and line ends stay."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0]).strip("'"), text)


def one_line(text: str) -> str:
    return _BREAKS.sub(" ", printable(text))


def never_a_formula(text: str) -> str:
    """For delimited text, where only a leading apostrophe keeps a spreadsheet from running a cell."""
    text = printable(text)
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def file_stem(text: str) -> str:
    """Lower-case letters and digits of any alphabet, joined by hyphens: a name that every system takes."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower())
    return "-".join(words).encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore").strip("-") or "untitled"
