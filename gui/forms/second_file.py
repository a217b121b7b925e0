"""The file that a model is tested on, read as the first one was."""

from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.jobs import Job
from engine.reading.read import read_like
from engine.reading.recode import recoded_like
from engine.recipe import Layout
from engine.table import Table
from engine.wording import counted
from gui.file_dialogs import DATA_FILES, ask_to_open
from gui.forms.arranging import captioned, fill, row
from gui.forms.fields import Choice, named
from gui.forms.messages import Elided
from gui.forms.progress import ProgressStrip
from gui.jobs import Jobs, Task
from gui.widgets import button

# A table knows no folder, since it is saved and shared. While it lives, any field can find its file here.
_PATHS: WeakKeyDictionary[Table, Path] = WeakKeyDictionary()


class SecondFileField(QWidget):
    changed = Signal()

    def __init__(self, jobs: Jobs, purpose: str = "to test on") -> None:
        super().__init__()
        self._request = f"Choose the file {purpose}"
        self.table: Table | None = None
        self._jobs = jobs
        self._first: Table | None = None
        self._path: Path | None = None
        self._task: Task | None = None
        self.error = ""
        self.choose_button = button("Choose…", self._choose, glyph="folder-open")
        self.choose_button.setAccessibleName(self._request)
        self.name = Elided()
        self.sheet = Choice("Sheet")
        self.sheet.chosen.connect(self._read)
        self._sheet_row = captioned(self.sheet)
        self.progress = ProgressStrip(self._stop)
        fill(self, row(self.name, self.choose_button, grow=self.name), self._sheet_row, self.progress)
        self._refresh()

    @property
    def problem(self) -> str:
        if self._task:
            return "The file is being read."
        return self.error or ("" if self.table else f"{self._request}.")

    def show_tables(self, first: Table, second: Table | None) -> None:
        """Takes a second table that is already read as the first was."""
        if second and second is not self.table:
            self.cancel()
            path = _PATHS.get(second)
            self._path, self.error, self.table = path if path and path.is_file() else None, "", second
        self._first = first
        self._refresh()

    def follow(self, first: Table) -> None:
        """Reads the second file again when the choices for the first have changed."""
        earlier, self._first = self._first, first
        if earlier and earlier.recipe != first.recipe and (self._path or self.table):
            self._read()

    def load(self, path: Path) -> None:
        self._path, self.table = path, None
        self.sheet.offer(())
        self._read()

    def _choose(self) -> None:
        ask_to_open(self, self._request, DATA_FILES, self.load)

    def _read(self) -> None:
        assert self._first
        self.cancel()
        self.error = ""
        work = (
            (read_like, self._path, self._first, Layout(sheet=self.sheet.value))
            if self._path
            else (_recoded_like, self.table, self._first)
        )
        self._task = self._jobs.start(
            *work,
            done=self._take,
            failed=self._fail,
            progress=self.progress.advance,
            owner=self,
            in_worker=True,
        )
        self.progress.begin("Reading")
        self._announce()

    def cancel(self) -> None:
        if self._task:
            self._task.stop()
        self._task = None

    def _stop(self) -> None:
        self.cancel()
        self._fail("Reading was stopped. Choose the file again.")

    def _take(self, table: Table) -> None:
        self._task, self.table = None, table
        if self._path:
            _PATHS[table] = self._path
        self._announce()

    def _fail(self, message: str) -> None:
        self._task, self.error, self.table = None, message, None
        self._announce()

    def _announce(self) -> None:
        self._refresh()
        self.changed.emit()

    def _refresh(self) -> None:
        source = self.table.source if self.table else None
        if self.table and source:
            self.name.setText(f"{counted(self.table.row_count, 'row')} · {source.name}")
            self.sheet.offer(named(source.sheets))
            self.sheet.show_value(source.layout.sheet)
        else:
            self.name.setText(self._path.name if self._path else "No file yet")
        self._sheet_row.setVisible(bool(self._path) and self.sheet.count() > 1)
        self.progress.setVisible(self._task is not None)


def _recoded_like(_: Job, second: Table, first: Table) -> Table:
    return recoded_like(second, first)
