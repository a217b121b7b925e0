"""The row of fields that narrows the list of cases."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from gui.forms.arranging import fill, row
from gui.forms.fields import Choice, check_box
from gui.results.cases.listing import Wanted
from gui.widgets import button, label


class Filters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._classes: tuple[str, ...] = ()
        self.search = QLineEdit(placeholderText="Find a row number, name or result", clearButtonEnabled=True)
        self.search.setAccessibleName("Find cases")
        self.truth, self.called = Choice("True class"), Choice("Predicted class")
        self.wrong = check_box("Mistakes only", self.changed.emit, "List only the rows that it gets wrong.")
        self.show_all = button("Show all", self.show_cell, "link")
        self.show_all.setEnabled(False)
        self.search.textEdited.connect(self.changed)
        for choice in (self.truth, self.called):
            choice.setFixedWidth(130)
            choice.chosen.connect(self.changed)
        self.changed.connect(lambda: self.show_all.setEnabled(self.wanted != Wanted()))
        truth, called = row(label("True", "muted"), self.truth), row(label("Predicted", "muted"), self.called)
        fill(self, row(self.search, truth, called, self.wrong, self.show_all, spacing=14, grow=self.search))

    @property
    def wanted(self) -> Wanted:
        return Wanted(self.truth.value, self.called.value, self.wrong.isChecked(), self.search.text().strip())

    def offer(self, classes: tuple[str, ...]) -> None:
        if classes != self._classes:
            self._classes = classes
            for choice in (self.truth, self.called):
                choice.offer([("Any", None), *((name, at) for at, name in enumerate(classes))])
            self.show_cell()

    def show_cell(self, truth: int | None = None, called: int | None = None) -> None:
        """Filters by a cell of the confusion matrix and nothing else."""
        self.search.clear()
        self.wrong.setChecked(False)
        self.truth.show_value(truth)
        self.called.show_value(called)
        self.changed.emit()
