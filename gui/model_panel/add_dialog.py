"""What can be added, by group, each with a line on when to use it."""

from enum import Enum
from functools import partial

from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from engine.models.base import Model
from engine.models.catalogue import MODELS, SENSIBLE_SET
from engine.wording import counted, listed
from gui.forms.arranging import card, dialog_buttons, fill, row, scrolling, side_by_side, stack
from gui.forms.fields import check_box
from gui.forms.messages import Remark
from gui.widgets import button, label, tooltip

_COLUMNS = 3


class Existing(Enum):
    SCORE = ("Score or probability column", "A biomarker, a risk score or a model's probabilities.")
    VERDICT = ("Verdict column", "The classes that a test, a device or a colleague gave.")


class AddDialog(QDialog):
    """After it is accepted, `picked` is a kind of existing column or the names of models."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add models or tests")
        self.picked: Existing | tuple[str, ...] = ()
        self._boxes: dict[str, QCheckBox] = {}
        existing = card("Judge what is already in your table", side_by_side(*map(self._existing, Existing)))
        models = card("Or build models", side_by_side(*self._model_columns(), spacing=18))
        area = scrolling(stack(existing, models, spacing=10, grow=models))
        sensible = button(
            "Add a sensible set to compare", partial(self._pick, SENSIBLE_SET), glyph="magic-wand"
        )
        sensible.setToolTip(tooltip(listed([MODELS[name].title for name in SENSIBLE_SET], most=12)))
        buttons, self._add_button = dialog_buttons(self, "Add", sensible)
        fill(self, area, buttons, spacing=12, margin=16, grow=area)
        self._take_ticks()
        self.resize(1120, 640)

    def _existing(self, kind: Existing) -> QWidget:
        title, use = kind.value
        remark = Remark(use)
        return row(button(f"{title}…", partial(self._pick, kind)), remark, spacing=10, grow=remark)

    def _model_columns(self) -> list[QWidget]:
        """Each group goes to the column that is shortest so far."""
        columns: list[list[QWidget]] = [[] for _ in range(_COLUMNS)]
        for group in dict.fromkeys(model.group for model in MODELS.values()):
            entries = [self._entry(model) for model in MODELS.values() if model.group is group]
            min(columns, key=len).extend([label(group.upper(), "section"), *entries])
        return [stack(*column, None) for column in columns]

    def _entry(self, model: Model) -> QWidget:
        box = self._boxes[model.name] = check_box(model.title, self._take_ticks)
        box.setAccessibleDescription(model.when_to_use)
        use = Remark(model.when_to_use)
        use.setContentsMargins(23, 0, 0, 0)
        return stack(box, use, spacing=0)

    def _take_ticks(self) -> None:
        self.picked = tuple(name for name, box in self._boxes.items() if box.isChecked())
        self._add_button.setEnabled(bool(self.picked))
        self._add_button.setText(f"Add {counted(len(self.picked), 'model')}" if self.picked else "Add")

    def _pick(self, picked: Existing | tuple[str, ...]) -> None:
        self.picked = picked
        self.accept()
