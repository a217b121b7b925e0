"""Bytes to text."""

import io
from pathlib import Path
from typing import TextIO

import chardet

from engine.notes import FourfoldError
from engine.wording import quoted

# What spreadsheets write. A table has too few words to tell these from the rarer encodings.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("gb18030", "cp932", "cp949"),
)


def encoding_of(data: bytes) -> str | None:
    """None for bytes that are no text."""
    found = chardet.detect(data, max_bytes=len(data), compat_names=False, include_encodings=_CANDIDATES)
    return found["encoding"]


def open_text(source: Path | str, encoding: str | None, whole: bool) -> TextIO:
    """A file, or pasted text. Every kind of line end arrives as a line feed.

    A look at the start must not fail on bytes that lie beyond it.
    """
    if isinstance(source, str):
        return io.StringIO(source, newline=None)
    try:
        return source.open(encoding=encoding, errors="strict" if whole else "replace")
    except LookupError:
        raise FourfoldError(f"{quoted(str(encoding))} is not a text encoding. Try utf-8 or cp1252.") from None
