"""The third page: what is to be predicted, from what, and how it is to be tested."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from engine.run import Inputs
from gui.forms.arranging import card, fill, scrolling, side_by_side, stack
from gui.forms.messages import Banners
from gui.forms.tab_order import follow_layout
from gui.forms.validation import ValidationForm
from gui.jobs import Jobs
from gui.widgets import label
from gui.wizard.advice import two_classes
from gui.wizard.draft import Draft
from gui.wizard.outcome_form import OutcomeForm
from gui.wizard.patient_form import PatientForm
from gui.wizard.purpose_form import PurposeForm
from gui.wizard.sampling_form import SamplingForm
from gui.wizard.warnings import giveaway_banners, unsettled_banners


class QuestionPage(QWidget):
    title = "What do you want to find out?"
    changed = Signal()
    columns_wanted = Signal()
    attention_wanted = Signal()

    def __init__(self, jobs: Jobs, draft: Draft, earlier: Inputs | None) -> None:
        super().__init__()
        self._draft = draft
        self._warned: object = None
        self.warnings = Banners(tallest=130)
        self.outcome = OutcomeForm(draft)
        self.sampling = SamplingForm(earlier.study if earlier else None)
        self.purpose = PurposeForm(draft)
        self.patient = PatientForm(draft)
        self.validation = ValidationForm(jobs)
        if earlier:
            self.validation.show_validation(earlier.table, earlier.study.validation, earlier.test_table)
        self._sampling_card = card("How were the patients picked?", self.sampling)
        left = stack(
            card("Which column holds the truth?", self.outcome),
            self._sampling_card,
            card("Can a patient have several rows?", self.patient),
            None,
            spacing=10,
        )
        right = stack(
            card("What should Fourfold do?", self.purpose),
            card("How should it be tested?", self.validation),
            None,
            spacing=10,
        )
        self._cards = scrolling(side_by_side(left, right))
        self._waiting = label("Looking at the columns…", "lead")
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        fill(self, self.warnings, self._cards, self._waiting, spacing=10, grow=self._cards)
        self._cards.hide()
        self.purpose.columns_wanted.connect(self.columns_wanted)
        self.validation.changed.connect(self._count_predictors)
        self.validation.changed.connect(self.changed)
        self.sampling.changed.connect(self.changed)
        draft.changed.connect(self._refresh)

    @property
    def problem(self) -> str:
        """What Finish waits for, or nothing."""
        advice = self._draft.advice
        if not advice:
            return self._draft.error
        return (
            advice.problem
            or self.validation.problem
            or (self.sampling.problem if two_classes(advice) else "")
        )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()
        self.changed.emit()

    def _refresh(self) -> None:
        table, advice = self._draft.table, self._draft.advice
        # While an answer is being checked, the older advice would undo it on the screen.
        if not self.isVisible() or (self._draft.busy and not self._cards.isHidden()):
            return
        self._cards.setVisible(advice is not None)
        self._waiting.setVisible(advice is None and self._draft.busy)
        if not table or not advice:
            return
        self.outcome.show_advice(table, advice)
        self.patient.show_advice(table, advice)
        self.purpose.show_advice(advice)
        self.validation.show_table(table)
        self.validation.show_need(bool(advice.answers.build))
        self._count_predictors()
        self._sampling_card.setVisible(two_classes(advice))
        if (warned := (advice.warnings, advice.doubts, advice.unsettled)) != self._warned:
            self._warned = warned
            review = self.attention_wanted.emit
            self.warnings.show_banners(
                [*giveaway_banners(self._draft, advice, review), *unsettled_banners(advice, review)]
            )
        follow_layout(self.window())

    def _count_predictors(self) -> None:
        if self._draft.advice:
            self.purpose.show_predictors(self._draft.advice, self.validation.splitting_column)
