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
        self.combine = button("Build the model from these only", self._combine, "link")
        self.combine.setToolTip("To see whether they do better together than each does alone")
        judged = row(self._judged, self.combine, grow=self._judged)
        fill(self, row(self.build, None, self.predictors), self.judge, self.columns, judged, spacing=6)

    def show_advice(self, advice: Advice) -> None:
        answers = advice.answers
        self.build.setChecked(bool(answers.build))
        self.columns.offer(advice.judgeable, answers.judged or ())
        self._judged.say(f"To be judged: {listed(answers.judged)}." if answers.judged else "")
        self.judge.setChecked(self.judge.isChecked() or bool(answers.judged))
        self.columns.setVisible(self.judge.isChecked())
        judged = set(answers.judged or ())
        self.combine.setVisible(len(judged) > 1 and not (answers.build and judged == _predictors(advice)))

    def show_predictors(self, advice: Advice, splitting: str | None) -> None:
        """The column that picks the test rows is no predictor."""
        count = len(_predictors(advice) - {splitting})
        self.predictors.setText(f"from {counted(count, 'predictor')}")

    def _combine(self) -> None:
        draft, judged = self._draft, self.columns.ticked
        assert draft.advice
        uses = dict.fromkeys(_predictors(draft.advice), False) | dict.fromkeys(judged, True)
        draft.answer(build=True, uses=draft.answers.uses | uses)

    def _toggle_judging(self) -> None:
        self.columns.setVisible(self.judge.isChecked())
        if not self.judge.isChecked():
            self._draft.answer(judged=())


def _predictors(advice: Advice) -> set[str]:
    return {name for name, role in advice.roles.items() if role.role is Role.PREDICTOR}
