"""Finds where the table starts, and which rows hold the names of its columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_uppercase

from engine.notes import FourfoldError
from engine.reading.cells.spelling import DASHES
from engine.reading.cells.written_number import written_number
from engine.reading.layout.names import unit_in
from engine.reading.layout.orange import is_orange_header
from engine.reading.layout.shape import Content, Row, Shape, content, has_unit, outline
from engine.recipe import Layout
from engine.table import folded

_MOST_HEADER_ROWS = 3
_MOST_LEADING_ROWS = 100
_RULE = re.compile(r"(?=.*[-=_]{3})[-=+|:_ ]+|```\w*")


@dataclass(frozen=True)
class Header:
    """`start` is the position among the file's rows of the first row of names, or of data if none."""

    start: int
    rows: tuple[Row, ...]

    @property
    def end(self) -> int:
        return self.start + len(self.rows)


def is_rule(cells: Sequence[str]) -> bool:
    """A line drawn with characters, as under the names in a database's output."""
    drawn = " ".join(cells[:100]).strip()
    # Three dashes alone are a missing value.
    return drawn != "---" and bool(_RULE.fullmatch(drawn))


def find_header(name: str, head: Sequence[Row], shape: Shape, layout: Layout) -> Header:
    if layout.header_line is None:
        start, count = _guess(head, shape)
    else:
        start = next((at for at, row in enumerate(head) if row.line >= layout.header_line), len(head))
        if start == len(head):
            raise FourfoldError(f"{name} has no line {layout.header_line:,}. Choose an earlier one.")
        offset, count = _guess(head[start:], shape)
        count = count if offset == 0 else 1
    if layout.header_rows is not None:
        count = layout.header_rows
    return Header(start, tuple(head[start : start + count]))


def _guess(head: Sequence[Row], shape: Shape) -> tuple[int, int]:
    if is_orange_header([row.cells for row in head[:3]]):
        return 0, 3
    rows = [{} if is_rule(row.cells) else shape.cells(row.cells) for row in head[:_MOST_LEADING_ROWS]]
    for at in range(min(len(rows) - 1, 10)):
        if _numbers_the_columns(rows[at], shape) and _votes(rows[at + 1], shape)[0] >= shape.filled / 2:
            rows[at] = {}
    wide = [
        at for at, cells in enumerate(rows) if len(cells) >= max(min(2, shape.filled), shape.filled / 2, 1)
    ]
    if not wide:
        return 0, 1
    votes = {at: _votes(rows[at], shape) for at in wide}
    naming = [at for at in wide if votes[at][0] and 2 * votes[at][0] >= votes[at][1]]
    data = _first_data(wide, naming, rows)
    naming = [at for at in naming if at < data]
    if not naming or not (shape.values or shape.classes):
        first = next((at for at in wide if len(rows[at]) >= shape.filled - 1), wide[0])
        if votes[first][1]:
            return _first_of_run(first, rows, shape), 0
        return first, 1
    start = end = max(naming, key=lambda at: _merit(at, rows, votes[at][1]))
    while end - start + 1 < _MOST_HEADER_ROWS and end + 2 < len(rows):
        if not (_continues(rows[end + 1], shape) or _divides_groups(rows[end + 1], rows[end], shape)):
            break
        end += 1
    while end - start + 1 < _MOST_HEADER_ROWS and start and _stands_over(rows[start - 1], rows[start], shape):
        start -= 1
    return start, end - start + 1


def _votes(cells: dict[int, str], shape: Shape) -> tuple[int, int]:
    """How many of a row's cells look like names, and how many like data."""
    words = new_classes = data = 0
    numbers = []
    for at, text in cells.items():
        kind = content(text)
        if at in shape.values:
            # '24h' over plain numbers is a name.
            if kind is Content.WORDS or (has_unit(text) and at not in shape.with_units):
                words += 1
            elif kind is Content.VALUE:
                numbers.append(text)
        elif at in shape.classes and kind is not Content.MISSING:
            data += shape.recurs(at, text)
            new_classes += not shape.recurs(at, text)
    if len(numbers) > 2 and numbers == [str(number) for number in range(len(numbers))]:
        return words + new_classes + (not data), data
    if not (words + new_classes and _are_a_series(numbers)):
        data += len(numbers)
    # A rare class is no sign of names in a row that otherwise holds data.
    telling = words > 0 or new_classes > data or (new_classes == data and not numbers)
    return words + new_classes * telling, data


def _are_a_series(texts: list[str]) -> bool:
    """Numbers that name columns, such as years, doses or wavelengths, run in one direction."""
    values = [number.value if (number := written_number(text)) else text for text in texts]
    if len({type(value) for value in values}) != 1:
        return False
    years = all(re.fullmatch(r"(19|20)\d\d", text) for text in texts)
    return len(values) >= (2 if years else 4) and sorted(set(values)) in (values, values[::-1])


def _first_data(wide: list[int], naming: list[int], rows: list[dict[int, str]]) -> int:
    """Settings above a table can look like data, but a fuller row of names, or one after a gap, follows."""
    for at in wide:
        if at in naming:
            continue
        later = next((other for other in naming if other > at), None)
        if later is None:
            return at
        fuller = len(rows[later]) > max(len(rows[other]) for other in wide if other < later)
        repeats = any(_same_words(rows[later], rows[other]) for other in naming if other < later)
        if not fuller and not (later < 10 and not rows[later - 1] and not repeats):
            return at
    return len(rows)


def _merit(at: int, rows: list[dict[int, str]], data_votes: int) -> tuple[bool, int, bool, int]:
    """The fullest row that is unlike data wins. Of equals, one that is no comment and follows a gap."""
    is_comment = next(iter(rows[at].values())).startswith("#")
    return not data_votes, len(rows[at]), not is_comment, sum(not cells for cells in rows[:at])


def _same_words(one: dict[int, str], other: dict[int, str]) -> bool:
    return [*map(folded, one.values())] == [*map(folded, other.values())]


def _first_of_run(first: int, rows: list[dict[int, str]], shape: Shape) -> int:
    """Without names, the first rows of data may be ones with many blank cells."""
    while (
        first and rows[first - 1] and any(content(text) is Content.VALUE for text in rows[first - 1].values())
    ):
        if any(at in shape.values and content(text) is Content.WORDS for at, text in rows[first - 1].items()):
            break
        first -= 1
    return first


def _continues(cells: dict[int, str], shape: Shape) -> bool:
    """Whether a row under the names holds more names, or units."""
    if cells and (set(cells.values()) <= DASHES or _numbers_the_columns(cells, shape)):
        return True
    names, data = _votes(cells, shape)
    over_values = [
        text for at, text in cells.items() if at in shape.values and content(text) is Content.WORDS
    ]
    identified = any(
        shape.outlines[at][outline(cells[at])] > 1
        for at in cells.keys() & shape.outlines.keys()
        if re.search(r"\d", cells[at])
    )
    if data or identified:
        return False
    if any(map(unit_in, over_values)) or any(re.search(r"\w ?= ?\w", text) for text in cells.values()):
        return True
    return bool(over_values) and (names > len(over_values) or len(set(over_values)) > 1)


def _divides_groups(cells: dict[int, str], above: dict[int, str], shape: Shape) -> bool:
    """Whether a row names the columns under a group's name, and leaves the others to the row above."""
    if len(cells) < 2 or not above or min(above) in cells:
        return False
    later = (at for at in shape.values | shape.words if at > min(above))
    grouped = {at for at in later if above.get(at) in (None, above.get(at - 1))}
    only_in_groups = all(at in grouped or at + 1 in grouped for at in cells)
    only_words = all(content(text) is Content.WORDS for text in cells.values())
    return bool(grouped) and grouped <= cells.keys() and (only_in_groups or only_words)


def _numbers_the_columns(cells: dict[int, str], shape: Shape) -> bool:
    """1, 2, 3 and so on or A, B, C over every column, as official tables have."""
    texts = [*cells.values()][:26]
    counting = texts in ([str(at + 1) for at in range(len(texts))], [*ascii_uppercase[: len(texts)]])
    return counting and len(cells) >= max(shape.filled, 3 if shape.words else 8)


def _stands_over(cells: dict[int, str], below: dict[int, str], shape: Shape) -> bool:
    """Whether a row above the names holds more names, or groups of them, and is no title."""
    if not cells or any(
        text.endswith(":") or text.startswith("#") or len(text) > 60 for text in cells.values()
    ):
        return False
    if cells.keys() - below.keys() and len(cells) > 1:
        return True
    if len(cells) == 1:
        return len(set(below.values())) < len(below) and min(cells) > min(below)
    side_by_side = all(right - left == 1 for left, right in pairwise(cells))
    return not side_by_side or min(cells) > min(below) or len(cells) >= shape.filled > 2
