"""What stands in for a result that is absent, on its way, or could not be had."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QProgressBar, QVBoxLayout, QWidget

from gui.theme import THEME, icon
from gui.widgets import label

_BAR_STEPS = 1000


class Placeholder(QWidget):
    def __init__(self, action: QWidget | None = None) -> None:
        super().__init__()
        self._glyph = ("", "")
        self._picture = QLabel()
        self.heading = label(role="heading", wrap=True)
        self.text = label(role="muted", wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedWidth(200)
        layout = QVBoxLayout(self)
        layout.setSpacing(8)
        layout.addStretch(2)
        for part in (self._picture, self.heading, self.text):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
            layout.addWidget(part)
        layout.addWidget(self.bar, alignment=Qt.AlignmentFlag.AlignCenter)
        if action:
            layout.addWidget(action, alignment=Qt.AlignmentFlag.AlignCenter)
        layout.addStretch(3)
        THEME.changed.connect(self._paint_picture)

    def say(self, heading: str, text: str, glyph: str = "chart-line") -> None:
        self._fill(heading, text, (glyph, "outline"))
        self.bar.hide()

    def fail(self, heading: str, reason: str) -> None:
        self._fill(heading, reason, ("warning-circle", "serious"))
        self.bar.hide()

    def wait(self, heading: str, text: str) -> None:
        if self.bar.isHidden() or heading != self.heading.text():
            self.advance(0)
        self._fill(heading, text, ("", ""))
        self.bar.show()

    def advance(self, done: float) -> None:
        """Until there is progress to show, the bar only says that work goes on."""
        self.bar.setRange(0, _BAR_STEPS if done else 0)
        self.bar.setValue(round(done * _BAR_STEPS))

    def _fill(self, heading: str, text: str, glyph: tuple[str, str]) -> None:
        self.heading.setText(heading)
        self.text.setText(text)
        self.text.setVisible(bool(text))
        self._glyph = glyph
        self._paint_picture()

    def _paint_picture(self) -> None:
        self._picture.setVisible(bool(self._glyph[0]))
        if self._glyph[0]:
            self._picture.setPixmap(icon(*self._glyph).pixmap(44, 44))
