"""A few words at the foot of the window that go away by themselves."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from gui.theme import with_role

_MILLISECONDS_SHOWN = 3500


class Toast(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        with_role(self, "toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True, interval=_MILLISECONDS_SHOWN)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.adjustSize()
        window = self.window()
        self.move((window.width() - self.width()) // 2, window.height() - self.height() - 24)
        self.setVisible(bool(text))
        self.raise_()
        self._timer.start()
