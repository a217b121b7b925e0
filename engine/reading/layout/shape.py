"""What a table's rows are like, learnt from a sample, so that other rows can be told from them."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from statistics import median_low, mode
from typing import NamedTuple

from engine.reading.cells.spelling import NO_MEASUREMENT, tidy
from engine.reading.cells.written_dates import date_parts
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


def has_unit(text: str) -> bool:
    return bool((number := written_number(text)) and number.unit)


def watched_columns(width: int) -> list[int]:
    """In a very wide table, the first and last columns speak for all."""
    return [*range(min(width, _FIRST_COLUMNS)), *range(max(_FIRST_COLUMNS, width - _LAST_COLUMNS), width)]


@dataclass(frozen=True)
class Shape:
    """`values` are the columns of numbers or dates, and `words` those of text.

    `classes` counts the words of a column in which they recur, and `outlines` their outlines in any other.
    `filled` is how many of the `watched` cells a row usually has, and `never_blank` are those that all have.
    `length` is the usual count of a row's cells, blank or not.
    """

    watched: list[int]
    values: Set[int]
    with_units: Set[int]
    words: Set[int]
    classes: dict[int, Counter[str]]
    outlines: dict[int, Counter[str]]
    filled: int
    never_blank: Set[int]
    length: int

    def cells(self, row: Sequence[str]) -> dict[int, str]:
        """The watched cells that are not blank."""
        return {at: text for at in self.watched if at < len(row) and (text := tidy(row[at]))}

    def recurs(self, at: int, text: str) -> bool:
        return self.classes[at][text.casefold()] > 1

    def is_misfit(self, at: int, cell: str) -> bool:
        """Whether the column holds nothing like this cell."""
        kind = content(cell)
        if kind in (Content.BLANK, Content.MISSING):
            return kind is Content.BLANK and at in self.never_blank
        if at in self.classes:
            return not self.recurs(at, tidy(cell))
        return (kind is Content.VALUE) != (at in self.values)

    def clashes(self, row: Sequence[str]) -> int:
        """Counts words among values and values among words."""
        return sum(
            at in {Content.WORDS: self.values, Content.VALUE: self.words}.get(content(text), ())
            for at, text in self.cells(row).items()
        )


def outline(text: str) -> str:
    """'P-017' and 'Q-3' have the same outline."""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", text))


def shape_of(rows: Sequence[Row]) -> Shape:
    watched = watched_columns(max((len(row.cells) for row in rows), default=0))
    content_of = cache(content)
    sample = [{at: row.cells[at].strip() for at in watched if at < len(row.cells)} for row in rows]
    sample = [{at: text.casefold() for at, text in cells.items() if text} for cells in sample]
    # Titles and footnotes may outnumber the rows of a small table.
    sample = [cells for cells in sample if len(cells) > 1] or [cells for cells in sample if cells]
    has_values = [any(content_of(text) is Content.VALUE for text in cells.values()) for cells in sample]
    if any(has_values):
        names = next((cells for cells, has in zip(sample[:10], has_values, strict=False) if not has), None)
        sample = [cells for cells in sample if cells is names or cells != names]
    body = sample[min(len(sample) // 3, 30) or len(sample) > 1 :][:60]
    values, with_units, words, classes, outlines = set(), set(), set(), {}, {}
    for at in watched:
        kinds = Counter(content_of(cells[at]) for cells in body if at in cells)
        if kinds[Content.VALUE] > kinds[Content.WORDS]:
            values.add(at)
            if any(has_unit(cells.get(at, "")) for cells in body[-20:]):
                with_units.add(at)
        elif kinds[Content.WORDS]:
            if kinds[Content.WORDS] >= 3 * kinds[Content.VALUE]:
                words.add(at)
            seen = Counter(tidy(cells[at]) for cells in sample if at in cells)
            if 2 * sum(count for count in seen.values() if count > 1) > seen.total():
                classes[at] = seen
            else:
                outlines[at] = Counter(outline(cells[at]) for cells in body if at in cells)
    filled = median_low([len(cells) for cells in body] or [0])
    never_blank = frozenset(watched).intersection(*(cells for cells in body if 2 * len(cells) > filled))
    length = mode([len(row.cells) for row in rows if len(row.cells) > 1] or [1])
    return Shape(watched, values, with_units, words, classes, outlines, filled, never_blank, length)
