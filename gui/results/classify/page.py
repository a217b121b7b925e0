"""The choice between one case and a whole file."""

import weakref

from PySide6.QtWidgets import QStackedWidget

from engine.analysis import Analysis
from engine.table import Table
from gui.forms.arranging import fill
from gui.results.classify.one_case import OneCase
from gui.results.classify.whole_file import WholeFile
from gui.results.page import Page
from gui.results.picker import Pills
from gui.session import Session

_PARTS = {"one": ("One case", OneCase), "file": ("A whole file", WholeFile)}


class ClassifyPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._parts: dict[str, Page] = {}
        self._table: weakref.ref[Table] | None = None
        self._stack = QStackedWidget()
        self.picker = Pills("What to classify")
        self.picker.picked.connect(self.turned)
        fill(self, self.picker, self._stack, spacing=8, grow=self._stack)
        self.picker.offer({name: text for name, (text, _) in _PARTS.items()})

    @property
    def part(self) -> Page:
        name = self.picker.current
        if name not in self._parts:
            part = self._parts[name] = _PARTS[name][1](self.session)
            part.run_started.connect(self.run_started)
            self._stack.addWidget(part)
        return self._parts[name]

    @property
    def up_to_date(self) -> bool:
        return self.part.up_to_date

    def refresh(self, analysis: Analysis, settled: bool) -> None:
        if not self._table or self._table() is not analysis.inputs.table:
            self._table = weakref.ref(analysis.inputs.table)
            self._discard_parts()
        earlier, part = self._stack.currentWidget(), self.part
        if isinstance(earlier, Page) and earlier is not part:
            earlier.forget()
        self._stack.setCurrentWidget(part)
        part.refresh(analysis, settled)

    def forget(self) -> None:
        for part in self._parts.values():
            part.forget()

    def copy(self) -> None:
        self.part.copy()

    def save(self) -> None:
        self.part.save()

    def _discard_parts(self) -> None:
        """What was typed or read for other data must not be taken for a case of these."""
        self.forget()
        while self._parts:
            part = self._parts.popitem()[1]
            self._stack.removeWidget(part)
            part.deleteLater()
