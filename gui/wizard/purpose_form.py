"""Whether to build a model, to judge columns that are already there, or both."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.study import ScoreCandidate
from engine.suggestions.candidates import existing_candidate
from engine.suggestions.roles import Role
from engine.table import Table
from engine.wording import counted
from gui.forms.arranging import fill, row
from gui.forms.check_list import CheckList
from gui.forms.fields import check_box
from gui.widgets import button
from gui.wizard.advice import Advice, two_classes
from gui.wizard.draft import Draft


class PurposeForm(QWidget):
    columns_wanted = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._offered: object = None
        self._captions: dict[str, str] = {}
        self.build = check_box("Build a model", lambda: draft.answer(build=self.build.isChecked()))
        self.predictors = button("", self.columns_wanted.emit, "link")
        self.predictors.setToolTip("Choose the predictors on the Columns page")
        self.judge = check_box(
            "Judge markers, scores or verdicts that are in the table", self._toggle_judging
        )
        self.columns = CheckList("Columns to judge", all_or_none=False)
        self.columns.view.setFixedHeight(130)
        self.columns.changed.connect(lambda: draft.answer(judged=self.columns.ticked))
        fill(self, row(self.build, None, self.predictors), self.judge, self.columns, spacing=6)

    def show_advice(self, table: Table, advice: Advice) -> None:
        answers = advice.answers
        self.build.setChecked(bool(answers.build))
        if (offered := (table, answers.outcome, two_classes(advice))) != self._offered:
            self._offered = offered
            judgeable = (existing_candidate(column, two_classes(advice)) for column in table.columns)
            self._captions = {
                each.column: each.column + ("" if isinstance(each, ScoreCandidate) else "  ·  verdicts")
                for each in judgeable
                if each and each.column != answers.outcome
            }
        self.columns.offer(self._captions, answers.judged or ())
        self.judge.setChecked(self.judge.isChecked() or bool(answers.judged))
        self.columns.setVisible(self.judge.isChecked())

    def show_predictors(self, advice: Advice, splitting: str | None) -> None:
        """The column that picks the test rows is no predictor."""
        count = sum(role.role is Role.PREDICTOR and name != splitting for name, role in advice.roles.items())
        self.predictors.setText(f"from {counted(count, 'predictor')}")

    def _toggle_judging(self) -> None:
        self.columns.setVisible(self.judge.isChecked())
        if not self.judge.isChecked():
            self._draft.answer(judged=())
