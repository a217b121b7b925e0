"""Tables in HTML or in Excel's XML of 2003, which many hospital systems export under the name .xls."""

import csv
import io
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import TextIO

from engine.reading.formats.gauge import Gauge
from engine.reading.formats.signatures import not_a_table
from engine.reading.limits import MOST_COLUMNS, check_shape

_ROW_START = re.compile(r"<(?:tr|(?:ss:)?row)\b", re.IGNORECASE)


@dataclass
class _Table:
    rows: list[list[str]] = field(default_factory=list)
    cell: list[str] | None = None
    span: tuple[int, int] = (1, 1)
    # By column: the last row that a cell from above covers, and its text.
    carried: dict[int, tuple[int, str]] = field(default_factory=dict)

    def close_cell(self) -> None:
        if self.cell is not None:
            row, (across, down), text = self.rows[-1], self.span, " ".join("".join(self.cell).split())
            for offset in range(across):
                row.append("" if offset else text)
                self.carried[len(row) - 1] = len(self.rows) + down - 1, row[-1]
            self.cell = None
            self.carry()

    def carry(self) -> None:
        row = self.rows[-1]
        while self.carried.get(len(row), (0, ""))[0] >= len(self.rows):
            row.append(self.carried[len(row)][1])


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self._open: list[_Table] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag = tag.removeprefix("ss:")
        numbers = {name: int(value) for name, value in attrs if value and value.isdecimal()}
        if tag == "table":
            self.tables.append(_Table())
            self._open.append(self.tables[-1])
        elif self._open and tag in ("tr", "row"):
            table = self._open[-1]
            table.close_cell()
            table.rows.append([])
            table.carry()
        elif self._open and self._open[-1].rows and tag in ("td", "th", "cell"):
            table = self._open[-1]
            table.close_cell()
            table.rows[-1] += [""] * (min(numbers.get("ss:index", 0), MOST_COLUMNS) - 1 - len(table.rows[-1]))
            across = numbers.get("colspan") or numbers.get("ss:mergeacross", 0) + 1
            down = numbers.get("rowspan") or numbers.get("ss:mergedown", 0) + 1
            table.cell, table.span = [], (min(across, MOST_COLUMNS), down)
        elif tag in ("br", "p"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        tag = tag.removeprefix("ss:")
        if self._open and tag in ("td", "th", "cell", "table"):
            self._open[-1].close_cell()
            if tag == "table":
                self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._open and self._open[-1].cell is not None:
            self._open[-1].cell.append(data)


def largest_table(stream: TextIO, name: str) -> TextIO:
    """As tab-separated text."""
    parser, gauge = _Parser(), Gauge(stream, name, lambda text: len(_ROW_START.findall(text)))
    while text := stream.read(1_000_000):
        parser.feed(text)
        if parser.tables and (begun := parser.tables[-1].rows):
            gauge.check(len(begun), len(begun[0]), 1, len(begun))
    rows = max((table.rows for table in parser.tables), key=lambda rows: sum(map(len, rows)), default=[])
    if not any(rows):
        raise not_a_table(name, "a web page or XML")
    width, result = max(map(len, rows)), io.StringIO()
    check_shape(name, len(rows), width)
    csv.writer(result, delimiter="\t", lineterminator="\n").writerows(
        r + [""] * (width - len(r)) for r in rows
    )
    result.seek(0)
    return result
