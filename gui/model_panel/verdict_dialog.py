"""What each value in a column of verdicts means."""

from dataclasses import replace

from PySide6.QtWidgets import QDialog, QWidget

from engine.run import Inputs
from engine.study import LabelCandidate
from engine.suggestions.labels import match_labels
from gui.forms.arranging import dialog_buttons, fill, row, scrolling, stack
from gui.forms.fields import Choice
from gui.forms.messages import Elided, Remark
from gui.widgets import label


def meanings(inputs: Inputs, candidate: LabelCandidate) -> dict[str, str]:
    values, classes = (
        inputs.table.column(name).as_classes()[1] for name in (candidate.column, inputs.study.outcome)
    )
    return dict(candidate.meanings) or match_labels(values, classes, inputs.study.positive)


class VerdictDialog(QDialog):
    def __init__(self, parent: QWidget, inputs: Inputs, candidate: LabelCandidate) -> None:
        super().__init__(parent)
        self.candidate = candidate
        self.setWindowTitle("Verdict settings")
        study = inputs.study
        values = inputs.table.column(candidate.column).as_classes()[1]
        classes = inputs.table.column(study.outcome).as_classes()[1]
        known = meanings(inputs, candidate)
        sides = {True: " (positive)", False: " (negative)"} if study.positive else {}
        options = [(name + sides.get(name in study.positive, ""), name) for name in classes]
        self.meanings: dict[str, Choice] = {}
        lines = []
        for value in values:
            meaning = self.meanings[value] = Choice(
                f"Meaning of {value}", [*options, ("Indeterminate", None)]
            )
            meaning.show_value(known.get(value))
            meaning.setFixedWidth(220)
            name = Elided(value, "heading")
            lines.append(row(name, label("means", "muted"), meaning, grow=name))
        area = scrolling(stack(*lines, None))
        self.problem = Remark(role="error")
        buttons, _ = dialog_buttons(self, "Apply and run")
        advice = Remark("Say what each verdict means. Indeterminate results are counted and shown apart.")
        fill(
            self,
            Elided(candidate.column, "title"),
            advice,
            area,
            self.problem,
            buttons,
            spacing=12,
            margin=18,
            grow=area,
        )
        self.resize(500, min(600, 200 + 40 * len(values)))

    def accept(self) -> None:
        given = tuple((value, choice.value) for value, choice in self.meanings.items() if choice.value)
        if given:
            self.candidate = replace(self.candidate, meanings=given)
            super().accept()
        else:
            self.problem.say("At least one verdict must mean a class of the outcome.")
