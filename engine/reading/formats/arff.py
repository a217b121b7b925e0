"""Weka's ARFF: declared attributes, then rows that are full or sparse."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import TextIO

from engine.notes import FourfoldError
from engine.reading.buffers import text_cells
from engine.reading.formats.blocks import fitted_block
from engine.reading.formats.fitting import Fitter
from engine.reading.formats.gauge import Gauge
from engine.reading.formats.stack import Stack
from engine.reading.layout.grid import no_rows
from engine.reading.layout.names import distinct_names
from engine.reading.layout.shape import Row, shape_of
from engine.reading.limits import check_shape
from engine.reading.raw import Advance, RawColumn, RawTable
from engine.recipe import Kind, Layout
from engine.table import Source

ARFF = "ARFF file"

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_VALUE = re.compile(rf"(?:^|,)\s*((?:\d+\s+)?(?:{_QUOTED})(?=\s*(?:,|$))|[^,]*)")
_WEIGHT = re.compile(r",\s*\{[\d.]+\}$")
_KINDS = {**dict.fromkeys(("numeric", "real", "integer"), Kind.NUMBER), "string": Kind.TEXT, "date": None}
_BLOCK_CELLS = 500_000


def is_arff(stream: TextIO) -> bool:
    lines = (line.strip(" \t\n\ufeff") for line in islice(stream, 5000))
    first = next((line for line in lines if line and not line.startswith("%")), "")
    stream.seek(0)
    return first.lower().startswith("@relation")


def read_arff(stream: TextIO, source: Source, most_rows: int | None, advance: Advance) -> RawTable:
    lines, gauge = _lines(stream), Gauge(stream, source.name)
    declared = []
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if match := _ATTRIBUTE.fullmatch(line):
            declared.append(_attribute(source.name, number, *match.groups()))
    width = len(declared)
    if not width:
        raise no_rows(source.name)
    check_shape(source.name, 0, width)
    rows = islice((Row(number, _cells(line, declared)) for number, line in lines), most_rows)
    stack = Stack.of_text(width)
    fitter, first_line = None, 0
    while block := list(islice(rows, max(50, _BLOCK_CELLS // width))):
        fitter = fitter or Fitter(width, shape_of(block[:200]))
        stack.add(fitted_block(block, fitter))
        first_line = first_line or block[0].line
        gauge.check(stack.rows, width, first_line, block[-1].line)
        advance(gauge.share)
    if not fitter:
        raise no_rows(source.name)
    cells, line_numbers = stack.emptied()
    fitter.check(source.name, len(line_numbers))
    if not len(line_numbers):
        raise no_rows(source.name)
    names, notes = distinct_names([column.name for column in declared])
    columns = [
        replace(each, name=name, cells=own) for each, name, own in zip(declared, names, cells, strict=True)
    ]
    source = replace(source, file_format=ARFF, layout=Layout(encoding=source.layout.encoding))
    return RawTable(columns, line_numbers, source, (*notes, *fitter.notes(line_numbers)))


def _lines(stream: TextIO) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(stream, 1):
        if (text := line.strip()) and not text.startswith("%"):
            yield number, text


def _attribute(file_name: str, number: int, name: str, kind: str) -> RawColumn:
    column = RawColumn(_unquoted(name), text_cells([]))
    if kind.startswith("{"):
        levels = tuple(map(_unquoted, _VALUE.findall(kind[1:].rpartition("}")[0])))
        return replace(column, kind=Kind.CATEGORY, levels=levels)
    word = re.split(r"\W", kind.lower())[0]
    if word not in _KINDS:
        raise FourfoldError(
            f"Line {number} of {file_name} declares a kind of attribute that is not one column."
        )
    return replace(column, kind=_KINDS[word])


def _cells(line: str, declared: list[RawColumn]) -> list[str]:
    if line.endswith("}"):
        line = _WEIGHT.sub("", line)
    if line.startswith("{"):
        # What a sparse row leaves out is 0, which for a nominal attribute is its first class.
        cells = [column.levels[0] if column.levels else "0" for column in declared]
        for pair in filter(None, _VALUE.findall(line[1:].removesuffix("}"))):
            position, _, value = pair.replace("\t", " ").partition(" ")
            if not position.isdecimal() or int(position) >= len(cells):
                return [*cells, pair]
            cells[int(position)] = _unquoted(value)
        return cells
    if "'" in line or '"' in line:
        return [*map(_unquoted, _VALUE.findall(line))]
    return line.split("," if "," in line else None)


def _unquoted(text: str) -> str:
    text = text.strip()
    if not re.fullmatch(_QUOTED, text):
        return text
    return re.sub(r"\\(.)", lambda match: " " if match[1] in "nrt" else match[1], text[1:-1])
