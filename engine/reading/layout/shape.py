"""What a table's rows are like, learnt from a sample, so that other rows can be told from them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from statistics import median_low
from typing import NamedTuple

from engine.reading.cells.dates import date_parts
from engine.reading.cells.spelling import NO_MEASUREMENT, tidy
from engine.reading.cells.written_number import is_unit, written_number

_FIRST_COLUMNS, _LAST_COLUMNS = 60, 20


class Row(NamedTuple):
    line: int
    cells: list[str]


class Content(Enum):
    BLANK = auto()
    MISSING = auto()
    VALUE = auto()
    WORDS = auto()


def content(cell: str) -> Content:
    text = tidy(cell)
    if text.casefold() in NO_MEASUREMENT:
        return Content.MISSING if text else Content.BLANK
    number = written_number(text)
    is_value = (number and (not number.unit or is_unit(number.unit))) or date_parts(text)
    return Content.VALUE if is_value else Content.WORDS


def watched_columns(width: int) -> list[int]:
    """In a very wide table, the first and last columns speak for all."""
    return [*range(min(width, _FIRST_COLUMNS)), *range(max(_FIRST_COLUMNS, width - _LAST_COLUMNS), width)]


@dataclass(frozen=True)
class Shape:
    """`values` are the columns of numbers or dates, `words` those of text, and `classes` counts the words
    of those in which they recur. `filled` is how many of the `watched` cells a row usually has."""

    watched: list[int]
    values: frozenset[int]
    words: frozenset[int]
    classes: dict[int, Counter[str]]
    filled: int

    def cells(self, row: Sequence[str]) -> dict[int, str]:
        """The watched cells that are not blank."""
        return {at: text for at in self.watched if at < len(row) and (text := tidy(row[at]))}

    def clashes(self, row: Sequence[str]) -> int:
        """Counts words among values and values among words."""
        return sum(
            at in {Content.WORDS: self.values, Content.VALUE: self.words}.get(content(text), ())
            for at, text in self.cells(row).items()
        )


def shape_of(rows: Sequence[Row]) -> Shape:
    watched = watched_columns(max((len(row.cells) for row in rows), default=0))
    content_of = lru_cache(maxsize=None)(content)
    full = [row.cells for row in rows if any(map(str.strip, row.cells))]
    counts = [sum(bool(cells[at].strip()) for at in watched if at < len(cells)) for cells in full]
    # Titles and footnotes may outnumber the rows of a small table.
    wide = [(cells, n) for cells, n in zip(full, counts, strict=True) if n > 1] or [(c, 1) for c in full]
    body = wide[min(len(wide) // 3, 30) or len(wide) > 1 :][:60]
    values, words, classes = set(), set(), {}
    for at in watched:
        kinds = Counter(content_of(cells[at]) for cells, _ in body if at < len(cells))
        if kinds[Content.VALUE] > kinds[Content.WORDS]:
            values.add(at)
        elif kinds[Content.WORDS]:
            if not kinds[Content.VALUE]:
                words.add(at)
            seen = Counter(tidy(cells[at]).casefold() for cells in full if at < len(cells))
            del seen[""]
            if 2 * sum(count for count in seen.values() if count > 1) > seen.total():
                classes[at] = seen
    filled = median_low([count for _, count in body] or [0])
    return Shape(watched, frozenset(values), frozenset(words), classes, filled)
