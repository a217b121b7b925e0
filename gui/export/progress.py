"""Shows an export's progress with a Stop button, and then how it ended."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QFrame, QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from gui.jobs import Jobs
from gui.theme import with_role
from gui.widgets import button, label, tell

_STEPS = 1000
_QUIET_MILLISECONDS = 250


class ExportProgress(QDialog):
    """Starts `function(job, *arguments)`. It stays unseen if that ends at once; closing it stops the job."""

    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        heading: str,
        function: Callable[..., Any],
        *arguments: Any,
        done: Callable[[Any], object],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Fourfold")
        self.setMinimumWidth(420)
        self._parent, self._done = parent, done
        self._step = label("Starting", "muted")
        self._bar = QProgressBar(textVisible=False, maximum=0)
        self._bar.setAccessibleName(heading)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 20, 20, 16)
        layout.setSpacing(10)
        for widget in (label(heading, "heading", wrap=True), self._bar, self._step):
            layout.addWidget(widget)
        layout.addWidget(button("Stop", self.reject), alignment=Qt.AlignmentFlag.AlignRight)
        self._task = jobs.start(
            function, *arguments, done=self._finish, failed=self._fail, progress=self._advance, owner=self
        )
        self.finished.connect(self._task.stop)
        self.finished.connect(self.deleteLater)
        QTimer.singleShot(_QUIET_MILLISECONDS, self, self._appear)

    def _appear(self) -> None:
        if self._task.running:
            self.open()

    def _advance(self, share: float, text: str) -> None:
        self._bar.setMaximum(_STEPS)
        self._bar.setValue(round(share * _STEPS))
        if text:
            self._step.setText(self._step.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 380))

    def _finish(self, result: object) -> None:
        self.accept()
        self._done(result)

    def _fail(self, message: str) -> None:
        self.reject()
        tell(self._parent, "The export did not succeed.", message)


class Confirmation(QFrame):
    """A passing message at the foot of the window, with a button that opens what was saved."""

    def __init__(self, parent: QWidget, text: str, path: Path | None = None) -> None:
        window = parent.window()
        for earlier in window.findChildren(Confirmation, options=Qt.FindChildOption.FindDirectChildrenOnly):
            earlier.close()
        super().__init__(window)
        with_role(self, "info")
        self.setAccessibleName(text)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 10, 16, 10)
        layout.addWidget(label(text))
        if path:
            address = QUrl.fromLocalFile(path)
            layout.addWidget(button("Open", lambda: QDesktopServices.openUrl(address), "link"))
        self.adjustSize()
        self.move((window.width() - self.width()) // 2, window.height() - self.height() - 64)
        self.show()
        QTimer.singleShot(8000 if path else 2500, self, self.close)
