"""A cell's text without its accidents, and the ways of writing that there is no value."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints, Mask
from engine.reading.buffers import Cells, matching, to_numpy
from engine.table import class_key

_SHEET_ERRORS = (
    "#n/a #div/0! #value! #ref! #name? #num! #null! #spill! #calc! #nv #wert! #bezug! #zahl! #n/d #n/b "
    "#valeur! #valor! #¡valor! #¡div/0! #valore! #н/д #знач! #дел/0!"
)
DASHES = frozenset(("-", "–", "—", "−"))
MISSING = DASHES | {
    *("", "?", "??", "???", ".", "..", "...", "…", "--", "---", "na", "n/a", "n.a.", "n.a", "n\\a", "<na>"),
    *("nan", "nat", "null", "(null)", "[null]", "\\n", "missing", "(missing)", "(blank)", "#na"),
    *_SHEET_ERRORS.split(),
}
# Among categories these are answers.
NO_MEASUREMENT = MISSING | {
    *("none", "unknown", "unk", "not known", "nk", "not done", "not available", "not applicable"),
    *("not measured", "not recorded", "not tested", "no data", "pending", "/", "k.a.", "undefined"),
    *("refused", "declined", "don't know", "dont know", "do not know", "no answer", "not asked"),
    *("hemolyzed", "haemolysed", "qns", "nr", "n/d", "fehlt", "brak", "н/д", "нет данных", "sin datos"),
    *("n.d.", "n.b.", "n.e.", "unbekannt", "inconnu", "desconocido", "brak danych", "未查", "未测", "不明"),
}

_TIDIED = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **dict.fromkeys(map(ord, "\0\x1a\u00ad\u200b\u200e\u200f\u2060\ufeff")),  # invisible
    **str.maketrans("‘’“”", "''\"\""),
}
_QUOTED = re.compile(r"""=?"([^"]*)"|'([^']*)'|'([-+\d.,]+)""")
# Single spaces between visible ASCII characters, of which the first starts no quotation.
_TIDY = r"^[!#-&(-<>-~](?: ?[!-~])*$"
_FEW = 200


def tidy(text: str) -> str:
    """Drops stray spaces, invisible characters, and quotes around the whole."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", text).translate(_TIDIED)
    text = " ".join(text.split())
    if text.startswith(("'", '"', "=")) and (match := _QUOTED.fullmatch(text)):
        return match[match.lastindex or 0].strip()
    return text


@dataclass(frozen=True, eq=False)
class Spellings:
    """A column's distinct cells, so that each is interpreted once. `codes` index `texts`."""

    texts: list[str]
    codes: Ints
    counts: list[int]


def spellings_of(cells: Cells) -> Spellings:
    encoded = cells.dictionary_encode()
    texts, codes = encoded.dictionary.to_pylist(), to_numpy(encoded.indices, np.int32)
    many = len(texts) > _FEW
    for at in np.flatnonzero(~matching(encoded.dictionary, _TIDY)).tolist() if many else range(len(texts)):
        texts[at] = tidy(texts[at])
    return Spellings(texts, codes, np.bincount(codes, minlength=len(texts)).tolist())


def declared_missing(texts: list[str], codes: tuple[str, ...]) -> list[bool]:
    keys = {class_key(tidy(code)) for code in codes}
    return [class_key(text) in keys for text in texts] if keys else [False] * len(texts)


def no_measurement(texts: list[str], codes: tuple[str, ...]) -> Mask:
    usual = np.array([text.casefold() in NO_MEASUREMENT for text in texts])
    absent: Mask = usual | np.array(declared_missing(texts, codes))
    return absent
