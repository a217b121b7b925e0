"""Whether patients were picked by their outcome, and if so how common the condition really is."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QRadioButton, QWidget

from engine.study import Study
from gui.forms.arranging import fill, row, stack
from gui.forms.fields import PrevalenceField
from gui.forms.messages import Remark
from gui.widgets import label


class SamplingForm(QWidget):
    changed = Signal()

    def __init__(self, earlier: Study | None) -> None:
        super().__init__()
        self.as_they_came = QRadioButton("As they came, before the outcome was known")
        self.case_control = QRadioButton("By their outcome, as cases and controls")
        self.prevalence = PrevalenceField()
        asking = stack(
            row(label("Prevalence where the test will be used"), self.prevalence, label("%"), None),
            Remark("Predictive values and risks are adjusted to it. Without it they are left out."),
            spacing=4,
        )
        fill(self, self.as_they_came, self.case_control, asking)
        asking.hide()
        self.case_control.toggled.connect(asking.setVisible)
        (self.case_control if earlier and earlier.case_control else self.as_they_came).setChecked(True)
        self.prevalence.show_share(earlier.prevalence if earlier else None)
        for signal in (self.case_control.toggled, self.prevalence.textChanged):
            signal.connect(lambda _: self.changed.emit())

    @property
    def problem(self) -> str:
        return self.prevalence.problem if self.case_control.isChecked() else ""

    def applied(self, study: Study) -> Study:
        """A prevalence is that of one condition, so it has no meaning where each class is kept."""
        picked = self.case_control.isChecked() and bool(study.positive)
        return replace(study, case_control=picked, prevalence=self.prevalence.share if picked else None)
