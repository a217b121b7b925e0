"""Delimited text, a block at a time. Arrow splits the regular blocks and Python the others."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TextIO

import numpy as np
import pyarrow as pa
import pyarrow.csv

from engine.notes import FourfoldError
from engine.reading.formats.blocks import Block, fitted_block, split_block, stacked, stored_types
from engine.reading.formats.fitting import Fitter
from engine.reading.formats.gauge import Gauge
from engine.reading.formats.records import MOST_LINES_IN_A_CELL, guess_separator, records
from engine.reading.layout.grid import no_rows, table_under
from engine.reading.layout.header import Header, find_header
from engine.reading.layout.shape import Row, shape_of
from engine.reading.limits import LONGEST_LINE, check_shape, too_large
from engine.reading.raw import Advance, RawTable
from engine.reading.threads import in_threads
from engine.table import Source

_HEAD_LINES = 200
_HEAD_CHARACTERS = 1_000_000
_BLOCK_CHARACTERS = 1_000_000
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)


def read_delimited(stream: TextIO, source: Source, most_rows: int | None, advance: Advance) -> RawTable:
    """`source.layout` holds the user's choices."""
    layout = source.layout
    lines = _head_lines(source.name, stream, layout.header_line or 0)
    if not any(map(str.strip, lines)):
        raise FourfoldError(f"{source.name} is empty.")
    declared = _SEPARATOR_LINE.fullmatch(lines[0])
    if declared:
        lines[0] = ""
    padded = layout.separator != ";" and _are_padded(lines)
    if padded:
        lines = [line.rstrip(";") for line in lines]
    from_header = lines[(layout.header_line or 1) - 1 :]
    separator = layout.separator or (declared[1] if declared else guess_separator(from_header))
    if len(separator) != 1 or separator in '"\r\n':
        raise FourfoldError("The separator must be one character, such as a comma or a semicolon.")
    head = list(records(lines, separator))
    check_shape(source.name, 0, max(len(row.cells) for row in head))
    shape = shape_of([row for row in head if row.line >= (layout.header_line or 1)])
    header = find_header(source.name, head, shape, layout)
    if header.end >= len(head):
        raise no_rows(source.name)
    header, width = _aligned(source.name, header, head[header.end :], lines, separator)
    if not (layout.header_line or layout.separator):
        _refuse_two_separators(source.name, lines[: head[header.start].line - 1], separator, width)
    if width == 1:
        _refuse_prose(source.name, lines)
    fitter = Fitter(width, shape)
    first_line = head[header.end].line
    start = "\n".join(lines[first_line - 1 :]) + "\n"
    texts: Iterable[str] = [start] if most_rows else _texts(start, stream, width)
    if padded:
        texts = (re.sub(r";+\n", "\n", text) for text in texts)
    gauge, blocks, rows = Gauge(stream, source.name), [], 0
    types = stored_types([] if most_rows else head[header.end :], width)
    for block in _blocks(texts, separator, types, first_line, fitter):
        blocks.append(block)
        rows += len(block[1])
        if len(block[1]) and not most_rows:
            gauge.check(rows, width, first_line, int(block[1][-1]))
        advance(gauge.share)
    fitter.check(source.name, rows)
    cells, line_numbers = stacked(blocks)
    source = replace(source, layout=replace(layout, separator=separator))
    whole = not most_rows or not stream.read(1)
    table = table_under(source, head, header, shape, cells, line_numbers, whole)
    return replace(table, notes=(*table.notes, *fitter.notes(table.lines)))


def _blocks(
    texts: Iterable[str], separator: str, types: list[pa.DataType], line: int, fitter: Fitter
) -> Iterator[Block]:
    for text, count, columns in in_threads(partial(split_block, separator, types), texts):
        if columns:
            yield columns, line + np.arange(count)
        else:
            yield fitted_block(records(text.split("\n")[:-1], separator, line), fitter)
        line += count


def _head_lines(name: str, stream: TextIO, skipped: int) -> list[str]:
    lines, size = [], 0
    for line in islice(iter(partial(stream.readline, LONGEST_LINE + 1), ""), skipped + _HEAD_LINES):
        if len(line) > LONGEST_LINE:
            raise too_large(name, f"{LONGEST_LINE:,} characters in a line")
        lines.append(line)
        size += len(line)
        if size > _HEAD_CHARACTERS and len(lines) > skipped + 12:
            break
    return _with_quotes_closed("".join(lines), stream).removeprefix("\ufeff").removesuffix("\n").split("\n")


def _are_padded(lines: list[str]) -> bool:
    """A spreadsheet that expects semicolons adds some to each line of a comma-separated file."""
    filled = [line for line in lines if line]
    bare = [line.rstrip(";") for line in filled]
    ending = sum(line.endswith(";") for line in filled)
    return (
        ending > 0.9 * len(filled) and sum("," in line and ";" not in line for line in bare) > len(bare) / 2
    )


def _with_quotes_closed(text: str, stream: TextIO) -> str:
    """Reads on to the end of a cell that runs over several lines."""
    if '"' in text and text.count('"') % 2:
        for line in islice(stream, MOST_LINES_IN_A_CELL):
            text += line
            if line.count('"') % 2:
                break
    return text


def _texts(start: str, stream: TextIO, width: int) -> Iterator[str]:
    # Each block costs something per column, so a wide table gets longer ones.
    while text := start + stream.read(max(_BLOCK_CHARACTERS, 2000 * width)):
        start, text = "", _with_quotes_closed(text + stream.readline(), stream)
        yield text if text.endswith("\n") else text + "\n"


def _aligned(
    name: str, header: Header, body: Sequence[Row], lines: list[str], separator: str
) -> tuple[Header, int]:
    """The header as it stands over the rows, and the table's width."""
    rows = [row for row in body if len(row.cells) > 1] or body
    [(usual, _)] = Counter(len(row.cells) for row in rows).most_common(1)
    named = max((len(row.cells) for row in header.rows), default=usual)
    overlong = [row for row in rows if any(map(str.strip, row.cells[named:]))]
    if usual <= named or 2 * len(overlong) < len(rows):
        ends_blank = not any(cell.strip() for row in header.rows for cell in row.cells[usual:])
        # A trailing separator in the names alone, or in the rows alone, makes no column.
        return header, usual if ends_blank and (usual < named or not overlong) else named
    # R writes each row's name first, and gives that column no name.
    unique = len({row.cells[0] for row in rows}) == len(rows)
    if usual == named + 1 and unique and (separator != "," or lines[rows[0].line - 1].startswith('"')):
        return replace(header, rows=tuple(Row(row.line, ["", *row.cells]) for row in header.rows)), usual
    raise FourfoldError(
        f"Line {header.rows[0].line} of {name} names {named} columns, but line {overlong[0].line} has "
        f"{len(overlong[0].cells)} cells. Name every column, and put quotes around cells that contain "
        "the separator."
    )


def _refuse_two_separators(name: str, above: list[str], separator: str, width: int) -> None:
    """Rows of the table that use another separator must not pass for titles."""
    others = {",", ";", "\t", "|"} - {separator}
    if width > 1 and sum(any(line.count(each) == width - 1 for each in others) for line in above) > 3:
        raise FourfoldError(f"The separator of {name} changes at line {len(above) + 1}. Save it with one.")


def _refuse_prose(name: str, lines: list[str]) -> None:
    filled = [line for line in lines if line.strip()]
    if sum(line.count(" ") for line in filled) > 3 * len(filled):
        raise FourfoldError(f"{name} holds text but no table. If it is a table, choose its separator.")
