"""How an existing score is to be read."""

from dataclasses import replace

from PySide6.QtWidgets import QDialog, QWidget

from engine.predictions import Scores
from engine.study import Scale, ScoreCandidate, Study
from engine.wording import listed
from gui.forms.arranging import captioned, dialog_buttons, fill
from gui.forms.fields import Choice, check_box
from gui.forms.messages import Elided, Remark

_SCALES = {
    Scale.MARKER: "a marker or score in its own units",
    Scale.PROBABILITY: "a probability or percentage",
}
_DIRECTIONS = {True: "higher values", False: "lower values"}


class ScoreDialog(QDialog):
    def __init__(
        self, parent: QWidget, candidate: ScoreCandidate, study: Study, found: Scores | None
    ) -> None:
        """`found` is the candidate's last result, which tells what was made of the data."""
        super().__init__(parent)
        self.candidate = candidate
        self.setWindowTitle("Score settings")
        known = found if found and not candidate.recalibrate else None
        scale = _SCALES.get(known.scale) if known and candidate.scale is None else None
        direction = (
            _DIRECTIONS[known.higher_is_positive] if known and candidate.higher_is_positive is None else None
        )
        self.scale = Choice("The column holds", [_automatic(scale), *_options(_SCALES)])
        self.scale.show_value(candidate.scale)
        self.direction = Choice("Direction", [_automatic(direction), *_options(_DIRECTIONS)])
        self.direction.show_value(candidate.higher_is_positive)
        self.recalibrate = check_box("Recalibrate it on these patients", lambda: None)
        self.recalibrate.setChecked(candidate.recalibrate)
        buttons, _ = dialog_buttons(self, "Apply and run")
        fill(
            self,
            Elided(candidate.column, "title"),
            captioned(self.scale),
            captioned(self.direction, "Which values point to the positive class?"),
            Remark(f"Positive is {study.outcome} = {listed(study.positive, last='or')}."),
            self.recalibrate,
            Remark("Learns from the training rows how to turn the values into risks that come true."),
            None,
            buttons,
            spacing=12,
            margin=18,
        )
        self.resize(500, self.heightForWidth(500))

    def accept(self) -> None:
        self.candidate = replace(
            self.candidate,
            scale=self.scale.value,
            higher_is_positive=self.direction.value,
            recalibrate=self.recalibrate.isChecked(),
        )
        super().accept()


def _automatic(found: str | None) -> tuple[str, None]:
    return f"Decide from the data: {found}" if found else "Decide from the data", None


def _options(texts: dict[Scale, str] | dict[bool, str]) -> list[tuple[str, object]]:
    return [(text.capitalize(), value) for value, text in texts.items()]
