"""Bytes to text."""

import io
from pathlib import Path
from typing import TextIO

import chardet

from engine.notes import FourfoldError
from engine.wording import quoted


def encoding_of(data: bytes) -> str | None:
    """None for bytes that are no text."""
    return chardet.detect(data, max_bytes=max(len(data), 1), prefer_superset=True, compat_names=False)[
        "encoding"
    ]


def open_text(source: Path | str, encoding: str | None) -> TextIO:
    """A file, or pasted text. Every kind of line end arrives as a line feed."""
    if isinstance(source, str):
        return io.StringIO(source, newline=None)
    try:
        return source.open(encoding=encoding)
    except LookupError:
        raise FourfoldError(f"{quoted(str(encoding))} is not a text encoding. Try utf-8 or cp1252.") from None
