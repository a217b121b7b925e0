"""Splits lines of delimited text into cells, and finds the separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from engine.reading.cells.written_number import written_number
from engine.reading.layout.shape import Row, outline
from engine.reading.offers import SEPARATORS, SPACES

MOST_LINES_IN_A_CELL = 500

_FEW_LINES = 4
_RARE_SEPARATORS = "~^:"
_SPACED_CELL = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
_ANY_SEPARATOR = re.compile(r"[\t;|]|,(?! )")

csv.field_size_limit(2**31 - 1)


def records(lines: Sequence[str], separator: str, first_line: int = 1) -> Iterator[Row]:
    """`lines` are without their ends. A quoted cell may run over several."""
    at = 0
    while at < len(lines):
        line, span = lines[at], 1
        if separator == SPACES:
            cells = [bare or inner.replace('""', '"') for inner, bare in _SPACED_CELL.findall(line)]
        elif '"' in line:
            cells, span = _quoted_record(lines, at, separator)
        else:
            cells = line.split(separator)
        yield Row(first_line + at, cells)
        at += span


def _quoted_record(lines: Sequence[str], at: int, separator: str) -> tuple[list[str], int]:
    """A quote that is never closed, or closed only rows later, is a character like any other."""
    following = (lines[i] + "\n" for i in range(at, min(len(lines), at + MOST_LINES_IN_A_CELL)))
    reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
    literal = lines[at].split(separator)
    try:
        cells = next(reader)
    except csv.Error:
        line = lines[at].replace('\\"', '""')
        if line.count('"') % 2:
            return literal, 1
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True)), 1
    spanned = lines[at : at + reader.line_num]
    if len(spanned) > 1 and _are_rows([line.split(separator) for line in spanned], len(cells)):
        return literal, 1
    if len(spanned) == len(cells) == 1 and separator in cells[0] and not written_number(cells[0]):
        # A spreadsheet that opened the file as one column saves each line in quotes.
        return next(records(cells, separator)).cells, 1
    return cells, len(spanned)


def _are_rows(lines: list[list[str]], width: int) -> bool:
    """Whether the lines between two quotes are whole rows, and no note with as many commas by chance."""
    if width < 2 or any(len(cells) != width for cells in lines):
        return False
    outlines = ({outline(cell.strip()) for cell in column} for column in zip(*lines, strict=True))
    numbered_alike = any(len(each) == 1 and "9" in each.pop() for each in outlines)
    dittos = all('"' in map(str.strip, cells) for cells in (lines[0], lines[-1]))
    return dittos or numbered_alike or len(lines) > _FEW_LINES


def guess_separator(lines: Sequence[str]) -> str:
    """The one that gives rows of equal length whose cells hold no other separator."""
    best = max((separator for _, separator in SEPARATORS), key=lambda each: _merit(lines, each))
    filled = [line for line in lines if line]
    if filled and best not in filled[0]:
        for rare in _RARE_SEPARATORS:
            if rare in filled[0] and len({line.count(rare) for line in filled}) == 1:
                return rare
        if best == "," and len(filled) > 1:
            return _instead_of_commas(filled)
    return best


def _instead_of_commas(lines: Sequence[str]) -> str:
    """The first line has no comma. Those under it may be decimal marks, or lie in cells that spaces part."""
    if any("," in line for line in lines) and all(re.fullmatch(r"-?\d+(,\d+)?", line) for line in lines[1:]):
        return ";"
    names, *widths = (len(row.cells) for row in records(lines, SPACES))
    # R gives the column of row names no name.
    aligned = set(widths) in ({names}, {names + 1})
    return SPACES if aligned and names > 1 + max(line.count(",") for line in lines) else ","


def _merit(lines: Sequence[str], separator: str) -> float:
    if not any(separator in line for line in lines):
        # A single column is read as comma-separated.
        return 0.01 * (separator == ",")
    rows = [row.cells for row in islice(records(lines, separator), 200) if any(row.cells)]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths:
        return 0.01 * (separator == ",")
    [(width, count)] = widths.most_common(1)
    titles = next(at for at, cells in enumerate(rows) if len(cells) > 1)
    regular = (count + widths.total()) / 2 / (len(rows) - 0.9 * titles)
    if separator == SPACES and count < 0.7 * len(rows):
        return 0
    cells = [cell.strip() for row in [row for row in rows if len(row) == width][:20] for cell in row[:40]]
    mixed = sum(bool(_ANY_SEPARATOR.search(cell)) and not _is_plain_number(cell) for cell in cells)
    return regular * (1.1 - mixed / len(cells)) * (0.5 if separator == SPACES else 1) * (1 - 0.3 / width)


def _is_plain_number(cell: str) -> bool:
    return bool((number := written_number(cell)) and not _ANY_SEPARATOR.search(number.unit))
