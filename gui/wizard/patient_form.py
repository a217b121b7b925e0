"""Whose row it is, from a column or from part of one."""

from PySide6.QtWidgets import QLineEdit, QWidget

from engine.recipe import PartOfColumn
from engine.table import Table
from engine.wording import counted, quoted
from gui.forms.arranging import fill, row
from gui.forms.fields import Choice, check_box, named
from gui.forms.messages import Remark
from gui.widgets import label
from gui.wizard.advice import Advice
from gui.wizard.draft import Draft

_PIECES = (
    ("all but the last piece", -1),
    ("all but the last two pieces", -2),
    ("the first piece", 1),
    *((f"the first {count} pieces", count) for count in range(2, 6)),
)
_USUAL_SEPARATORS = "_-./ "


class PatientForm(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._table: Table | None = None
        self._outcome: str | None = None
        self.column = Choice("Column that names the patient")
        self.partly = check_box(
            "Only part of the value names the patient", self._begin_part, "As in S01_visit2."
        )
        self.separator = QLineEdit()
        self.separator.setAccessibleName("Split at")
        self.separator.setFixedWidth(44)
        self.pieces = Choice("Pieces to keep", _PIECES)
        self._splitting = row(
            label("Split at"), self.separator, label("and keep"), self.pieces, grow=self.pieces
        )
        self.remark = Remark()
        fill(self, self.column, self.partly, self._splitting, self.remark)
        self.column.chosen.connect(lambda: draft.choose_patient(self.column.value))
        self.separator.textEdited.connect(self._take_part)
        self.pieces.chosen.connect(self._take_part)

    def show_advice(self, table: Table, advice: Advice) -> None:
        derived = {part.name: part for part in table.recipe.derived}
        if (table, advice.answers.outcome) != (self._table, self._outcome):
            self._outcome = advice.answers.outcome
            barred = {*derived, self._outcome} - {each.column for each in derived.values()}
            names = (name for name in table.by_name if name not in barred)
            self.column.offer([("No, each row is a different patient", ""), *named(names)])
        self._table, patient = table, advice.answers.patient or ""
        part = derived.get(patient)
        self.column.show_value(part.column if part else patient)
        self.partly.setVisible(bool(patient))
        self.partly.setChecked(part is not None)
        self._splitting.setVisible(part is not None)
        if part:
            if not self.separator.hasFocus():
                self.separator.setText(part.separator)
            self.pieces.show_value(part.parts)
        self.remark.say(_effect(table, patient, part) if patient else "")

    def _begin_part(self) -> None:
        if not self.partly.isChecked():
            self._draft.choose_patient(self.column.value or "")
        elif self._table and self.column.value:
            example = self._table.column(self.column.value).text(0)
            self.separator.setText(next((mark for mark in _USUAL_SEPARATORS if mark in example), "_"))
            self.pieces.setCurrentIndex(0)
            self._take_part()

    def _take_part(self) -> None:
        if self.separator.text() and self.column.value:
            name = f"{self.column.value} (patient)"
            self._draft.choose_patient(
                PartOfColumn(name, self.column.value, self.separator.text(), self.pieces.value)
            )


def _effect(table: Table, patient: str, part: PartOfColumn | None) -> str:
    column = table.column(patient)
    example = (
        f"{quoted(table.column(part.column).text(0))} becomes {quoted(column.text(0))}. " if part else ""
    )
    sizes = f"{counted(table.row_count, 'row')} belong to {counted(column.profile.distinct, 'patient')}"
    return f"{example}{sizes}. No model is tested on a patient that it learned from."
