"""The list of what can be added, by group, each with a line on when to use it."""

from enum import Enum

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from engine.models.catalogue import MODELS, SENSIBLE_SET
from engine.wording import listed
from gui.forms.arranging import dialog_buttons, fill, stack
from gui.forms.messages import Elided
from gui.widgets import button, label, tooltip


class Existing(Enum):
    SCORE = ("Score or probability column", "A biomarker, a risk score or another model's probabilities.")
    VERDICT = ("Verdict column", "The classes that a test, a device or a colleague gave.")


class AddDialog(QDialog):
    """After it is accepted, `picked` is a kind of existing column or the names of models."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add a model or a test")
        self.picked: Existing | tuple[str, ...] = ()
        self._entries: dict[int, Existing | tuple[str, ...]] = {}
        self.list = QListWidget()
        self.list.setAccessibleName("Models and tests")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self._heading("Already in your table")
        for kind in Existing:
            self._entry(kind, *kind.value)
        for group in dict.fromkeys(model.group for model in MODELS.values()):
            self._heading(group)
            for model in MODELS.values():
                if model.group is group:
                    self._entry((model.name,), model.title, model.when_to_use)
        self.list.currentRowChanged.connect(self._pick)
        self.list.itemDoubleClicked.connect(self.accept)
        self.sensible = button("Add a sensible set to compare", self._pick_sensible, glyph="magic-wand")
        self.sensible.setToolTip(tooltip(listed([MODELS[name].title for name in SENSIBLE_SET], most=12)))
        buttons, self.add_button = dialog_buttons(self, "Add", self.sensible)
        fill(self, label("Add a model or a test", "title"), self.list, buttons, spacing=12, margin=18)
        self.list.setCurrentRow(min(self._entries))
        self.resize(760, 640)

    def _heading(self, text: str) -> None:
        heading = label(text.upper(), "section")
        heading.setContentsMargins(6, 10, 0, 0)
        self._item(text, heading).setFlags(Qt.ItemFlag.NoItemFlags)

    def _entry(self, value: Existing | tuple[str, ...], title: str, use: str) -> None:
        lines = stack(label(title, "heading"), Elided(use, "muted"), spacing=1)
        lines.setContentsMargins(6, 0, 6, 0)
        lines.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        item = self._item(f"{title}. {use}", lines)
        item.setToolTip(tooltip(use))
        self._entries[self.list.row(item)] = value

    def _item(self, text: str, widget: QWidget) -> QListWidgetItem:
        item = QListWidgetItem(self.list)
        item.setData(Qt.ItemDataRole.AccessibleTextRole, text)
        item.setSizeHint(QSize(1, widget.sizeHint().height() + 10))
        self.list.setItemWidget(item, widget)
        return item

    def _pick(self, row: int) -> None:
        self.picked = self._entries.get(row, ())
        self.add_button.setEnabled(bool(self.picked))

    def _pick_sensible(self) -> None:
        self.picked = SENSIBLE_SET
        self.accept()
