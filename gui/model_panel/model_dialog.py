"""A model's settings, in a form made from what the model declares."""

from dataclasses import replace

from PySide6.QtWidgets import QDialog, QWidget

from engine.models.catalogue import model_of, settings_of, with_settings
from engine.notes import FourfoldError
from engine.run import Inputs
from engine.study import ModelCandidate
from gui.forms.arranging import dialog_buttons, fill, row, scrolling, stack
from gui.forms.messages import Remark
from gui.model_panel.predictors_form import PredictorsForm
from gui.model_panel.setting_fields import setting_field
from gui.widgets import label


class ModelDialog(QDialog):
    """After it is accepted, `candidate` has the new settings under the old key."""

    def __init__(self, parent: QWidget, inputs: Inputs, candidate: ModelCandidate) -> None:
        super().__init__(parent)
        self.candidate = candidate
        model, values = model_of(candidate), settings_of(candidate)
        self.setWindowTitle(model.title)
        self._fields = {
            setting.name: setting_field(setting, values[setting.name]) for setting in model.settings
        }
        self.predictors = PredictorsForm(inputs, candidate)
        halves: list[QWidget] = [self.predictors]
        if model.settings:
            groups = [
                stack(
                    label(each.label, "heading"),
                    self._fields[each.name][0],
                    Remark(each.explanation),
                    spacing=4,
                )
                for each in model.settings
            ]
            form = stack(*groups, None, spacing=14)
            form.setContentsMargins(0, 0, 8, 0)
            halves.insert(0, scrolling(form))
            halves[0].setFixedWidth(340)
        body = row(*halves, spacing=16, grow=self.predictors)
        self.problem = Remark(role="error")
        buttons, _ = dialog_buttons(self, "Apply and run")
        heading = stack(label(model.title, "title"), Remark(model.when_to_use), spacing=2)
        fill(self, heading, body, self.problem, buttons, spacing=14, margin=18, grow=body)
        self.resize(820 if model.settings else 500, 580)

    def accept(self) -> None:
        if not self.predictors.list.ticked:
            self.problem.say("Tick at least one predictor.")
            return
        shaped = replace(
            self.candidate, predictors=self.predictors.predictors, transforms=self.predictors.transforms
        )
        try:
            self.candidate = with_settings(shaped, {name: read() for name, (_, read) in self._fields.items()})
        except FourfoldError as error:
            self.problem.say(str(error))
        else:
            super().accept()
