"""Delimited text, a block at a time. Arrow splits the regular blocks and Python the others."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import BinaryIO, TextIO

import numpy as np
import pyarrow as pa

from engine.notes import FourfoldError
from engine.reading.formats.blocks import fitted_block, split_block, stored_types
from engine.reading.formats.dialect import dialect_of
from engine.reading.formats.fitting import Fitter
from engine.reading.formats.gauge import Gauge
from engine.reading.formats.records import MOST_LINES_IN_A_CELL, records
from engine.reading.formats.stack import Block, Stack
from engine.reading.formats.text import Utf8Reader, rewound_as_utf8
from engine.reading.layout.grid import no_rows, table_under
from engine.reading.layout.header import Header, find_header
from engine.reading.layout.shape import Row, shape_of
from engine.reading.limits import LONGEST_LINE, check_shape, too_large
from engine.reading.raw import Advance, RawTable
from engine.reading.threads import in_threads
from engine.table import Source

_HEAD_LINES = 200
_HEAD_CHARACTERS = 1_000_000
_BLOCK_BYTES = 2_000_000
_LONGEST_CELL = 100_000
_SEPARATORS = b",;\t|~^"
_BETWEEN_CELLS = _SEPARATORS + b"\r\n"


def read_delimited(stream: TextIO, source: Source, most_rows: int | None, advance: Advance) -> RawTable:
    """`source.layout` holds the user's choices."""
    layout = source.layout
    lines = _head_lines(source.name, stream, layout.header_line or 0)
    if not any(map(str.strip, lines)):
        raise FourfoldError(f"{source.name} is empty.")
    dialect = dialect_of(lines, layout)
    lines, separator = dialect.head, dialect.separator
    head = list(records(lines, separator))
    check_shape(source.name, 0, max(len(row.cells) for row in head))
    shape = shape_of([row for row in head if row.line >= (layout.header_line or 1)])
    header = find_header(source.name, head, shape, layout)
    if header.end >= len(head):
        raise no_rows(source.name)
    header, width = _over_the_rows(source.name, header, head[header.end :], lines, separator)
    if not (layout.header_line or layout.separator):
        _refuse_two_separators(source.name, lines[: head[header.start].line - 1], separator, width)
    if width == 1:
        _refuse_prose(source.name, lines)
    fitter = Fitter(width, shape)
    first_line = head[header.end].line
    start = ("\n".join(lines[first_line - 1 :]) + "\n").encode()
    texts = [start] if most_rows else map(dialect.regular, _texts(rewound_as_utf8(stream), first_line, width))
    gauge = Gauge(stream, source.name)
    types = stored_types([] if most_rows else head[header.end :], width)
    stack = Stack(types, gauge.likely_rows(len(start) / (len(head) - header.end), width))
    for block in _blocks(texts, separator, types, first_line, fitter):
        stack.add(block)
        if len(block[1]) and not most_rows:
            gauge.check(stack.rows, width, first_line, int(block[1][-1]))
        advance(gauge.share)
    fitter.check(source.name, stack.rows)
    cells, line_numbers = stack.emptied()
    source = replace(source, layout=replace(layout, separator=dialect.separator_in_file))
    whole = not most_rows or not stream.read(1)
    table = table_under(source, head, header, shape, cells, line_numbers, whole)
    return replace(table, notes=(*table.notes, *fitter.notes(table.lines)))


def _blocks(
    texts: Iterable[bytes], separator: str, types: list[pa.DataType], line: int, fitter: Fitter
) -> Iterator[Block]:
    for data, columns in in_threads(partial(split_block, separator, types), texts):
        if columns:
            yield columns, line + np.arange(len(columns[0]))
            line += len(columns[0])
        else:
            lines = [each.decode() for each in data.splitlines()]
            yield fitted_block(records(lines, separator, line), fitter)
            line += len(lines)


def _head_lines(name: str, stream: TextIO, skipped: int) -> list[str]:
    lines, size = [], 0
    for line in islice(iter(partial(stream.readline, LONGEST_LINE + 1), ""), skipped + _HEAD_LINES):
        if len(line) > LONGEST_LINE:
            raise too_large(name, f"{LONGEST_LINE:,} characters in a line")
        lines.append(line)
        size += len(line)
        if size > _HEAD_CHARACTERS and len(lines) > skipped + 12:
            break
    text = _with_quotes_closed("".join(lines).encode(), Utf8Reader(stream)).decode()
    return text.removeprefix("\ufeff").removesuffix("\n").split("\n")


def _with_quotes_closed(data: bytes, reader: BinaryIO | Utf8Reader) -> bytes:
    """Reads on to the end of a cell that runs over several lines."""
    rest: list[bytes] = []
    is_open = _ends_in_quotes(data[-_LONGEST_CELL:], False)
    while is_open and len(rest) < MOST_LINES_IN_A_CELL and (line := reader.readline()):
        rest.append(line)
        is_open = _ends_in_quotes(line, True)
    return data + b"".join(rest)


def _ends_in_quotes(data: bytes, begins_in_quotes: bool) -> bool:
    """Goes by whether the last quote could open a cell. Counting quotes would be misled by 5'10"."""
    before, quote, after = data.replace(b'""', b"").rpartition(b'"')
    if not quote:
        return begins_in_quotes
    if after[:1] in _BETWEEN_CELLS:
        return before[-1:] in _SEPARATORS and bool(before)
    return before[-1:] in _BETWEEN_CELLS + b" " + BOM_UTF8


def _texts(reader: BinaryIO | Utf8Reader, first_line: int, width: int) -> Iterator[bytes]:
    for _ in range(first_line - 1):
        reader.readline()
    # Each block costs something per column, so a wide table gets longer ones.
    while data := reader.read(max(_BLOCK_BYTES, 2000 * width)):
        data = _with_quotes_closed(data + reader.readline(), reader).removeprefix(BOM_UTF8)
        yield data if data.endswith(b"\n") else data + b"\n"


def _over_the_rows(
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
