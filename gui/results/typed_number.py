"""A field whose number counts once it is entered, and which says what it takes when it is given otherwise."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QToolTip

from engine.conditions import typed_number
from engine.notes import FourfoldError
from gui.forms.fields import NumberField
from gui.widgets import tooltip


class TypedNumber(NumberField):
    entered = Signal(float)
    emptied = Signal()

    def __init__(self, name: str, width: int = 64, hint: str = "") -> None:
        """A field with a `hint` may be left empty."""
        super().__init__(name, hint)
        self.setFixedWidth(width)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._shown: float | None = None
        self.allow(lambda _: True, "a number")
        self.editingFinished.connect(self._enter)

    def allow(self, test: Callable[[float], bool], wanted: str, shares: bool = False) -> None:
        """`wanted` reads on from "Type". With `shares`, 30% is taken as 0.3."""
        self._test, self._wanted, self._shares = test, wanted, shares

    def allow_percentages(self) -> None:
        self.allow(lambda number: 0 < number < 100, "a percentage above 0 and below 100")

    def show_value(self, value: float | None) -> None:
        """What the user is in the middle of typing stays, unless the value itself has changed."""
        if value != self._shown or not self.isModified():
            self._shown = value
            self._restore()

    def _restore(self) -> None:
        self.setText("" if self._shown is None else f"{self._shown:.12g}")

    def _enter(self) -> None:
        if not self.isModified():
            return
        self.setModified(False)
        typed = self.text().strip()
        try:
            number = typed_number(typed.removesuffix("%"))
        except FourfoldError as ambiguity:
            self._refuse(str(ambiguity))
            return
        if number is not None and self._shares and typed.endswith("%"):
            number /= 100
        if not typed and self.placeholderText():
            self.emptied.emit()
        elif number is not None and self._test(number):
            QToolTip.hideText()
            self.entered.emit(number)
        else:
            self._refuse(f"Type {self._wanted}.")

    def _refuse(self, reason: str) -> None:
        self._restore()
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tooltip(reason), self)
