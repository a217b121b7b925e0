"""The table and the question, in a few lines."""

from PySide6.QtWidgets import QWidget

from engine.run import Inputs
from engine.study import ModelCandidate
from engine.suggestions.classes import class_rows
from engine.validation.roles import predictors_of
from engine.wording import counted, listed, percent
from gui.forms.arranging import fill
from gui.forms.messages import Elided, Remark


class DataSummary(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name = Elided(role="heading")
        self.question = Elided()
        self.sizes = Remark()
        fill(self, self.name, self.question, self.sizes, spacing=3)
        self._asked: object = None

    def show_inputs(self, inputs: Inputs) -> None:
        table, study = inputs.table, inputs.study
        self.name.setText(table.source.name)
        sizes = [counted(table.row_count, "row")]
        if study.patient:
            sizes.append(counted(table.column(study.patient).profile.distinct, "patient"))
        if any(isinstance(each, ModelCandidate) for each in study.candidates):
            sizes.append(counted(len(predictors_of(table, study)), "predictor"))
        self.sizes.say(" · ".join(sizes) + ("\nPicked as cases and controls" if study.case_control else ""))
        if (asked := (table, study.outcome, study.positive)) != self._asked:
            self._asked = asked
            rows = class_rows(table.column(study.outcome))
            share = sum(rows.get(name, 0) for name in study.positive) / max(1, sum(rows.values()))
            self.question.setText(
                f"{study.outcome} = {listed(study.positive, last='or')} ({percent(share)})"
                if study.positive
                else f"{study.outcome}: {counted(len(rows), 'class', 'classes')}"
            )
