"""Bytes to text."""

import codecs
import io
import re
from itertools import islice
from pathlib import Path
from typing import BinaryIO, TextIO

import chardet

from engine.notes import FourfoldError
from engine.wording import quoted

# What spreadsheets write. A table has too few words to tell these from the rarer encodings.
_CANDIDATES = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("gb18030", "cp932", "cp949"),
)
_BLOCK_BYTES, _BLOCKS_SAMPLED = 200_000, 10
# Beside a zero byte it is half of a wider character.
_BETWEEN_CELLS = re.compile(rb"(?<!\0)[,;\t\r\n](?!\0)")


def encoding_of(file: BinaryIO, whole: bool) -> str | None:
    """None for bytes that are no text.

    chardet is shown the distinct cells that are not plain ASCII: rows of numbers would drown its few clues.
    """
    blocks = islice(iter(lambda: file.read(_BLOCK_BYTES) + file.readline(), b""), None if whole else 1)
    sampled = islice(filter(_holds_clues, blocks), _BLOCKS_SAMPLED)
    cells = dict.fromkeys(cell for block in sampled for cell in _BETWEEN_CELLS.split(block))
    sample = b"\n".join(cell for cell in cells if _holds_clues(cell))
    return chardet.detect(sample, compat_names=False, include_encodings=_CANDIDATES)["encoding"]


def _holds_clues(data: bytes) -> bool:
    """UTF-16 is full of zero bytes, while a stray one tells nothing."""
    return not data.isascii() or data.count(0, 0, 100) > 8


class Utf8Reader:
    """A text as UTF-8, from where it stands."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def read(self, size: int) -> bytes:
        return self._stream.read(size).encode()

    def readline(self) -> bytes:
        return self._stream.readline().encode()


def rewound_as_utf8(stream: TextIO) -> BinaryIO | Utf8Reader:
    """Arrow takes UTF-8 with either usual line end, so such a file need not be decoded at all."""
    usual_ends = stream.newlines in ("\n", "\r\n")
    stream.seek(0)
    as_it_is = usual_ends and stream.encoding and codecs.lookup(stream.encoding).name.startswith("utf-8")
    return stream.buffer if as_it_is else Utf8Reader(stream)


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
