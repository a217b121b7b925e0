"""Fields that hold Python values, ignore the wheel, and signal only what the user does."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListView, QSpinBox

from engine.conditions import typed_number
from engine.notes import FourfoldError
from gui.widgets import tooltip

_SEARCHABLE_FROM = 30


class Choice(QComboBox):
    """A drop-down list. A long one can be searched by typing any part of an entry."""

    chosen = Signal()

    def __init__(self, name: str, options: Iterable[tuple[str, Any]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setMaxVisibleItems(14)
        self._texts = QStringListModel(self)
        self._values: list[Any] = []
        view = QListView()
        view.setUniformItemSizes(True)
        self.setView(view)
        self.setModel(self._texts)
        self.offer(options)
        self.activated.connect(self.chosen)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def offer(self, options: Iterable[tuple[str, Any]]) -> None:
        pairs = list(options)
        texts = [text for text, _ in pairs]
        self._values = [value for _, value in pairs]
        if texts != self._texts.stringList():
            # The search's list measures every entry when it is made, so it is made while there are none.
            self._texts.setStringList([])
            self._allow_search(len(texts) >= _SEARCHABLE_FROM)
            self._texts.setStringList(texts)
            self.setCurrentIndex(0)

    def show_value(self, value: object) -> None:
        """A value that is not on offer leaves the field empty."""
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _allow_search(self, wanted: bool) -> None:
        if wanted == self.isEditable():
            return
        self.setEditable(wanted)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if (completer := self.completer()) and (line := self.lineEdit()):
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(completer.CompletionMode.PopupCompletion)
            if isinstance(popup := completer.popup(), QListView):
                popup.setUniformItemSizes(True)
            line.setPlaceholderText(self.placeholderText())
            line.editingFinished.connect(self._settle)

    def _settle(self) -> None:
        """What is left in the field must be the entry that counts."""
        typed = self.findText(self.currentText(), Qt.MatchFlag.MatchFixedString)
        if typed not in (-1, self.currentIndex()) and self.currentText() != self.itemText(
            self.currentIndex()
        ):
            self.setCurrentIndex(typed)
            self.chosen.emit()
        self.setEditText(self.itemText(self.currentIndex()))


class WholeNumber(QSpinBox):
    def __init__(self, name: str, lowest: int, highest: int, value: int | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setKeyboardTracking(False)
        self.setRange(lowest, highest)
        self.setValue(lowest if value is None else value)

    def show_value(self, value: int) -> None:
        with QSignalBlocker(self):
            self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class NumberField(QLineEdit):
    """Takes a decimal point or a decimal comma, whatever the locale. The ambiguous 1,250 is no value."""

    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)

    @property
    def value(self) -> float | None:
        try:
            return typed_number(self.text().strip().removesuffix("%"))
        except FourfoldError:
            return None

    def show_value(self, value: float | None) -> None:
        if value != self.value:
            self.setText("" if value is None else f"{value:.12g}")


class PrevalenceField(NumberField):
    """A percentage that may be left empty."""

    def __init__(self) -> None:
        super().__init__("Prevalence in per cent", "optional")
        self.setFixedWidth(90)

    @property
    def share(self) -> float | None:
        return self.value / 100 if self.value is not None and 0 < self.value < 100 else None

    def show_share(self, share: float | None) -> None:
        self.show_value(100 * share if share else None)

    @property
    def problem(self) -> str:
        wrong = self.text().strip() and self.share is None
        return "The prevalence must be a percentage above 0 and below 100." if wrong else ""


def check_box(text: str, action: Callable[[], object], explanation: str = "") -> QCheckBox:
    made = QCheckBox(text)
    made.setToolTip(tooltip(explanation))
    made.setAccessibleDescription(explanation)
    made.clicked.connect(lambda: action())
    return made


def named(names: Iterable[str]) -> list[tuple[str, str]]:
    """Options that are shown as they are."""
    return [(name, name) for name in names]
