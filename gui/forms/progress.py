"""A job's progress, the time it has left, and Stop."""

import time
from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from engine.wording import duration
from gui.forms.arranging import fill, row, stack
from gui.forms.messages import Elided
from gui.widgets import button

_STEPS = 1000
# Before this much is done, the time left would be a guess that jumps about.
_STEADY_SHARE, _STEADY_SECONDS = 0.03, 1.5


class ProgressStrip(QWidget):
    """Hidden unless a job is under way."""

    def __init__(self, stop: Callable[[], object]) -> None:
        super().__init__()
        self._began = 0.0
        self.text = Elided(role="muted")
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Progress")
        self.bar.setRange(0, _STEPS)
        self.bar.setTextVisible(False)
        self.stop = button("Stop", stop, glyph="stop-fill")
        gauge = stack(self.text, self.bar, spacing=3)
        fill(self, row(gauge, self.stop, spacing=10, grow=gauge))
        self.hide()

    def begin(self, text: str) -> None:
        self._began, self._doing = time.monotonic(), text
        self.advance(0, text)
        self.show()

    def advance(self, share: float, text: str) -> None:
        self._doing = text or self._doing
        spent = time.monotonic() - self._began
        steady = _STEADY_SHARE <= share < 1 and spent >= _STEADY_SECONDS
        left = f"{duration(spent * (1 - share) / share)} left · " if steady else ""
        self.text.setText(left + self._doing)
        self.bar.setValue(round(share * _STEPS))
