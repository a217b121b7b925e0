"""The guesses about where the table lies in its file, each open to change."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from engine.reading.offers import ENCODINGS, SEPARATORS
from engine.recipe import Layout
from engine.table import Source
from gui.forms.arranging import captioned, fill, row
from gui.forms.fields import Choice, WholeNumber, named
from gui.widgets import button
from gui.wizard.reading import Reading

_HEADER_ROWS = (("None", 0), ("One row", 1), ("Two rows", 2), ("Three rows", 3))


class LayoutBar(QWidget):
    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self._reading = reading
        self._source: Source | None = None
        self.sheet = Choice("Sheet")
        self.encoding = Choice("Text encoding")
        self.separator = Choice("Separator")
        self.header_rows = Choice("Column names", _HEADER_ROWS)
        self.header_line = WholeNumber("Table starts at line", 1, 1_000_000)
        self.guess = button("Guess again", self._guess_again, "link")
        self.sheet.chosen.connect(lambda: reading.lay_out(Layout(sheet=self.sheet.value)))
        self.encoding.chosen.connect(lambda: self._change(encoding=self.encoding.value))
        self.separator.chosen.connect(lambda: self._change(separator=self.separator.value))
        self.header_rows.chosen.connect(self._move_header)
        self.header_line.valueChanged.connect(self._move_header)
        widths = {
            self.sheet: 220,
            self.encoding: 240,
            self.separator: 160,
            self.header_line: 140,
            self.header_rows: 140,
        }
        self._groups = {field: captioned(field) for field in widths}
        for field, width in widths.items():
            field.setFixedWidth(width)
        fill(self, row(*self._groups.values(), captioned(self.guess, " "), None, spacing=12))

    def refresh(self) -> None:
        reading = self._reading
        # After a failure the fields stay as they last were, so that the choice can be taken back.
        self._source = reading.shown.source if reading.shown else self._source
        chosen = reading.recipe.layout
        used = self._source.layout if self._source else Layout()
        sheets = self._source.sheets if self._source else reading.sheets
        unread = self._source is None and bool(reading.lines) and not reading.busy
        self.sheet.offer(named(sheets))
        self.sheet.show_value(chosen.sheet or used.sheet)
        _offer(self.encoding, ENCODINGS, chosen.encoding or used.encoding)
        _offer(self.separator, SEPARATORS, chosen.separator or used.separator)
        self.header_line.show_value(chosen.header_line or used.header_line or 1)
        self.header_rows.show_value(used.header_rows if chosen.header_rows is None else chosen.header_rows)
        applies = {
            self.sheet: bool(sheets),
            self.encoding: used.encoding is not None or (unread and not sheets),
            self.separator: used.separator is not None or (unread and not sheets),
            self.header_line: used.header_line is not None or unread,
            self.header_rows: used.header_rows is not None or unread,
        }
        for field, group in self._groups.items():
            group.setVisible(applies[field])
        self.guess.setVisible(chosen != Layout(sheet=chosen.sheet))
        self.setVisible(any(applies.values()))
        self.setEnabled(reading.source is not None)

    def _change(self, **changes: Any) -> None:
        self._reading.lay_out(replace(self._reading.recipe.layout, **changes))

    def _move_header(self) -> None:
        self._change(header_line=self.header_line.value(), header_rows=self.header_rows.value)

    def _guess_again(self) -> None:
        self._reading.lay_out(Layout(sheet=self._reading.recipe.layout.sheet))


def _offer(choice: Choice, options: Sequence[tuple[str, str]], value: str | None) -> None:
    extra = [(value, value)] if value and all(option != value for _, option in options) else []
    choice.offer([*options, *extra])
    choice.show_value(value)
