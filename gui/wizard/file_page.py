"""The first page: a preview, and how the file was read."""

from pathlib import Path

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QTabWidget, QWidget

from engine.notes import most_serious_first
from engine.table import Table
from engine.wording import counted
from gui.forms.arranging import fill, row
from gui.forms.messages import Banner, Banners, Elided, note_banner
from gui.widgets import label
from gui.wizard.layout_bar import LayoutBar
from gui.wizard.preview import PREVIEW_ROWS, PreviewModel
from gui.wizard.reading import Reading
from gui.wizard.table_view import table_view

_FITTED_COLUMNS = 60
_FITTED_ROWS = 20
_LONGEST_LINE = 400


class FilePage(QWidget):
    title = "Does the table look right?"

    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self._reading = reading
        self._lines: tuple[str, ...] = ()
        self.name = Elided(role="heading")
        self.size_text = label(role="muted")
        self.layout_bar = LayoutBar(reading)
        self.notes = Banners(tallest=150)
        self._model = PreviewModel(self)
        self.preview = table_view("Preview of the table", self._model)
        self.lines = QPlainTextEdit()
        self.lines.setAccessibleName("First lines of the file")
        self.lines.setReadOnly(True)
        self.lines.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.lines.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Preview")
        self.tabs.setDocumentMode(True)
        self.tabs.addTab(self.preview, "As it was read")
        self.tabs.addTab(self.lines, "As it is in the file")
        heading = row(self.name, self.size_text, None, spacing=10)
        fill(self, heading, self.layout_bar, self.notes, self.tabs, spacing=10, grow=self.tabs)
        reading.changed.connect(self.refresh)

    def refresh(self) -> None:
        reading, shown = self._reading, self._reading.shown
        given = reading.source.name if isinstance(reading.source, Path) else "Pasted cells"
        self.name.setText(shown.source.name if shown else given)
        self.size_text.setText(_size(shown, reading.table is not None) if shown else "")
        self.layout_bar.refresh()
        if shown is not self._model.table:
            self._show_table(shown)
        if reading.lines != self._lines:
            self._lines = reading.lines
            numbered = (f"{at:>4}  {line[:_LONGEST_LINE]}" for at, line in enumerate(reading.lines, 1))
            self.lines.setPlainText("\n".join(numbered))
        self.tabs.tabBar().setVisible(bool(reading.lines))
        if not shown and not reading.busy and reading.lines:
            self.tabs.setCurrentWidget(self.lines)

    def _show_table(self, table: Table | None) -> None:
        self._model.show_table(table)
        notes = most_serious_first(note for note in table.notes if not note.column) if table else ()
        banners = [note_banner(note) for note in notes]
        if table and self._reading.source is None:
            text = "Without its file, how this table was read cannot be changed. The question can."
            banners.insert(0, Banner(text, "info"))
        self.notes.show_banners(banners)
        if not table:
            return
        self.tabs.setCurrentWidget(self.preview)
        metrics = self.preview.fontMetrics()
        for place, column in enumerate(table.columns[:_FITTED_COLUMNS]):
            cells = [column.name, *map(column.text, range(min(_FITTED_ROWS, table.row_count)))]
            widest = max(metrics.horizontalAdvance(cell[:60]) for cell in cells)
            self.preview.setColumnWidth(place, max(64, min(240, widest + 28)))


def _size(table: Table, whole: bool) -> str:
    if not whole:
        return f"{table.source.file_format} · its first rows and columns"
    columns = counted(len(table.columns), "column")
    part = f" · the first {PREVIEW_ROWS} rows are shown" if table.row_count > PREVIEW_ROWS else ""
    return f"{table.source.file_format} · {counted(table.row_count, 'row')} · {columns}{part}".lstrip(" ·")
