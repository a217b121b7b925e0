"""How far a text has been read, and whether it is heading past a limit."""

import io
import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TextIO

from engine.reading.formats.text import open_text
from engine.reading.limits import MOST_CELLS, MOST_ROWS, check_shape, within_limits

_QUICKLY_COUNTED = 50_000_000


def line_ends(text: str) -> int:
    return text.count("\n")


class Gauge:
    """`count` finds the marks in a text that end or start its rows."""

    def __init__(self, stream: TextIO, name: str, count: Callable[[str], int] = line_ends) -> None:
        self._stream, self._name, self._count = stream, name, count
        if isinstance(stream, io.StringIO):
            self._size, self._tell = len(stream.getvalue()), stream.tell
        else:
            self._size, self._tell = os.fstat(stream.fileno()).st_size, stream.buffer.tell

    @property
    def share(self) -> float:
        return self._tell() / max(self._size, 1)

    def likely_rows(self, row_size: float, width: int) -> int:
        """On the high side, since memory that is never written to costs nothing."""
        return min(int(1.2 * self._size / row_size), MOST_ROWS, MOST_CELLS // width)

    def check(self, rows: int, width: int, first_line: int, last_line: int) -> None:
        """Refuses a file before it has filled the memory. `rows` have come from these lines so far."""
        check_shape(self._name, rows, width)
        if self._size < _QUICKLY_COUNTED or not within_limits(int(rows / self.share), width):
            rows_per_line = rows / (last_line - first_line + 1)
            check_shape(self._name, rows + int(rows_per_line * (self._lines - last_line)), width)

    @cached_property
    def _lines(self) -> int:
        """This takes a pass of its own, so a large file gets it only if its size has raised a doubt."""
        stream = self._stream
        origin = stream.getvalue() if isinstance(stream, io.StringIO) else Path(stream.name)
        with open_text(origin, stream.encoding, whole=False) as again:
            return sum(map(self._count, iter(lambda: again.read(1_000_000), "")))
