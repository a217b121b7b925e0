"""How rows are prepared and split. The defaults suit almost every study."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.study import Imbalance, Study
from gui.forms.arranging import captioned, fill, row
from gui.forms.fields import Choice, WholeNumber, check_box
from gui.widgets import tooltip

_IMBALANCE = (
    ("Leave as they are (recommended)", Imbalance.NONE),
    ("Give the rare class more weight", Imbalance.WEIGHTS),
    ("Add synthetic rows (SMOTE)", Imbalance.SMOTE),
    ("Add them near the border (Borderline-SMOTE)", Imbalance.BORDERLINE_SMOTE),
)
_USUAL_BEST = 10


class OptionsForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.copies = check_box(
            "Keep copies of a row together",
            self.changed.emit,
            "Otherwise a model can be tested on a copy of a row that it learned from, and look too good.",
        )
        self.complete_rows = check_box(
            "Use complete rows only",
            self.changed.emit,
            "Leaves out rows with a missing predictor. Otherwise those are filled in from the training rows.",
        )
        self.select = check_box(
            "Best predictors only",
            self.changed.emit,
            "They are picked afresh from each training set, so the results stay honest.",
        )
        self.best = WholeNumber("Number of predictors to keep", 1, 50_000, _USUAL_BEST)
        self.best.setFixedWidth(76)
        self.imbalance = Choice("Classes of unequal size", _IMBALANCE)
        self.imbalance.setToolTip(tooltip("Balancing rarely lifts the AUC. It touches training rows only."))
        self.seed = WholeNumber("Random seed", 0, 2**31 - 1)
        self.seed.setToolTip(tooltip("The same seed gives the same splits and the same results."))
        for signal in (self.best.valueChanged, self.seed.valueChanged, self.imbalance.chosen):
            signal.connect(lambda *_: self.changed.emit())
        selection = row(self.select, None, self.best)
        fill(
            self, self.copies, self.complete_rows, selection, captioned(self.imbalance), captioned(self.seed)
        )

    def show_study(self, study: Study) -> None:
        self.copies.setChecked(study.keep_copies_together)
        self.complete_rows.setChecked(study.complete_rows)
        self.select.setChecked(study.select_best is not None)
        self.best.setEnabled(study.select_best is not None)
        self.best.show_value(study.select_best or self.best.value())
        self.imbalance.show_value(study.imbalance)
        self.seed.show_value(study.seed)

    def applied(self, study: Study) -> Study:
        return replace(
            study,
            keep_copies_together=self.copies.isChecked(),
            complete_rows=self.complete_rows.isChecked(),
            select_best=self.best.value() if self.select.isChecked() else None,
            imbalance=self.imbalance.value,
            seed=self.seed.value(),
        )
