"""Whether to build a model, to judge columns that are already there, or both."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.suggestions.roles import Role
from engine.wording import counted, listed
from gui.forms.arranging import fill, row
from gui.forms.check_list import CheckList
from gui.forms.fields import check_box
from gui.forms.messages import Remark
from gui.widgets import button
from gui.wizard.advice import Advice
from gui.wizard.draft import Draft


class PurposeForm(QWidget):
    columns_wanted = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.build = check_box("Build a model", lambda: draft.answer(build=self.build.isChecked()))
        self.predictors = button("", self.columns_wanted.emit, "link")
        self.predictors.setToolTip("Choose the predictors on the Columns page")
        self.judge = check_box(
            "Judge markers, scores or verdicts that are in the table", self._toggle_judging
        )
        self.columns = CheckList("Columns to judge", all_or_none=False)
        self.columns.view.setFixedHeight(152)
        self.columns.changed.connect(lambda: draft.answer(judged=self.columns.ticked))
        self._judged = Remark()
        fill(self, row(self.build, None, self.predictors), self.judge, self.columns, self._judged, spacing=6)

    def show_advice(self, advice: Advice) -> None:
        answers = advice.answers
        self.build.setChecked(bool(answers.build))
        self.columns.offer(advice.judgeable, answers.judged or ())
        self._judged.say(f"To be judged: {listed(answers.judged)}." if answers.judged else "")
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
