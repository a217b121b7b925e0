"""Four counts from a paper or a logbook, typed into the table that they came from."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QLabel, QLineEdit, QWidget

from engine.evaluation.counts import counts_inputs, typed_counts
from engine.notes import FourfoldError
from engine.run import Inputs
from gui.forms.arranging import dialog_buttons, fill, frame, row, stack
from gui.forms.fields import PrevalenceField
from gui.forms.messages import Remark
from gui.widgets import label

_CELLS = ("True positives", "False positives", "False negatives", "True negatives")
# Papers group thousands with a comma, a point or a space. A count has no decimals to mistake them for.
_COUNT = re.compile(r"\d{1,12}|[1-9]\d{0,2}([,.\s']\d{3}){1,3}")


class CountsDialog(QDialog):
    def __init__(self, parent: QWidget | None = None, earlier: Inputs | None = None) -> None:
        """`earlier` are counts that were typed before, to be corrected."""
        super().__init__(parent)
        self.setWindowTitle("Type in a 2×2 table")
        self.cells = [self._cell(name) for name in _CELLS]
        self.row_totals = [_centred("", "heading") for _ in range(2)]
        self.column_totals = [_centred("", "heading") for _ in range(2)]
        self.total = _centred("", "heading")
        self._prevalence = PrevalenceField()
        self._prevalence.textChanged.connect(self._refresh)
        self.problem = Remark(role="error")
        buttons, self.accept_button = dialog_buttons(self, "Show results")
        fill(
            self,
            stack(
                label("Type in a 2×2 table", "title"),
                Remark("How many patients fall in each cell? The columns are the truth."),
                spacing=2,
            ),
            self._table(),
            row(label("Prevalence where the test will be used"), self._prevalence, label("%"), None),
            Remark(
                "Give it if patients were picked as cases and controls, or if yours differ from those "
                "counted. Predictive values are then told at that prevalence."
            ),
            self.problem,
            None,
            buttons,
            spacing=12,
            margin=22,
        )
        self.resize(580, 470)
        if earlier and (counts := typed_counts(earlier)):
            for cell, count in zip(self.cells, counts, strict=True):
                cell.setText(str(count))
            self._prevalence.show_share(earlier.study.prevalence)
        self._refresh()

    def inputs(self) -> Inputs:
        return self._inputs

    def prevalence(self) -> float | None:
        return self._prevalence.share

    def accept(self) -> None:
        try:
            tp, fp, fn, tn = (count or 0 for count in self._counts())
            self._inputs = counts_inputs(tp, fp, fn, tn, self.prevalence())
        except FourfoldError as error:
            self.problem.say(str(error))
        else:
            super().accept()

    def _cell(self, name: str) -> QLineEdit:
        cell = QLineEdit()
        cell.setAccessibleName(name)
        cell.setAlignment(Qt.AlignmentFlag.AlignCenter)
        cell.setStyleSheet("font-size: 15pt;")
        cell.textChanged.connect(self._refresh)
        return cell

    def _table(self) -> QFrame:
        table = frame("card")
        grid = QGridLayout(table)
        grid.setContentsMargins(16, 14, 16, 14)
        grid.setSpacing(10)
        for place, text in enumerate(("Condition present", "Condition absent"), 1):
            grid.addWidget(_centred(text, "heading"), 0, place)
            grid.addWidget(self.column_totals[place - 1], 3, place)
            grid.setColumnStretch(place, 1)
        for place, text in enumerate(("Test positive", "Test negative"), 1):
            grid.addWidget(label(text, "heading"), place, 0)
            grid.addWidget(self.row_totals[place - 1], place, 3)
        for place, cell in enumerate(self.cells):
            ground = frame("info" if place in (0, 3) else "caution")
            fill(ground, _centred(cell.accessibleName(), "muted"), cell, spacing=4, margin=10)
            grid.addWidget(ground, 1 + place // 2, 1 + place % 2)
        grid.addWidget(_centred("Total", "muted"), 0, 3)
        grid.addWidget(label("Total", "muted"), 3, 0)
        grid.addWidget(self.total, 3, 3)
        grid.setColumnMinimumWidth(3, 70)
        return table

    def _counts(self) -> list[int | None]:
        texts = [cell.text().strip() for cell in self.cells]
        return [int(re.sub(r"\D", "", text)) if _COUNT.fullmatch(text) else None for text in texts]

    def _refresh(self) -> None:
        counts = self._counts()
        tp, fp, fn, tn = (count or 0 for count in counts)
        totals = (tp + fp, fn + tn, tp + fn, fp + tn, tp + fp + fn + tn)
        for shown, total in zip((*self.row_totals, *self.column_totals, self.total), totals, strict=True):
            shown.setText(f"{total:,}")
        mistyped = [
            f"{cell.accessibleName()} must be a whole number of patients, 0 or more."
            for cell, count in zip(self.cells, counts, strict=True)
            if count is None and cell.text().strip()
        ]
        self.problem.say(mistyped[0] if mistyped else self._prevalence.problem)
        self.accept_button.setEnabled(None not in counts and not self._prevalence.problem)


def _centred(text: str, role: str) -> QLabel:
    made = label(text, role)
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made
