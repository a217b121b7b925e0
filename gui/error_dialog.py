"""What the user sees of a fault in the program."""

import platform
import re
import traceback

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QDialog, QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from engine import VERSION
from gui.widgets import button, label

_FOLDERS = re.compile(r'File "[^"]*?[\\/]((?:[^"\\/]+[\\/])?[^"\\/]+)"')


def details_of(error: BaseException) -> str:
    """Where it happened. The error's own message is left out, because it may quote a patient's cell."""
    in_worker = [note for note in getattr(error, "__notes__", ()) if note.startswith("  File ")]
    frames = "".join([*traceback.format_tb(error.__traceback__), *in_worker])
    places = _FOLDERS.sub(r'File "\1"', frames)
    return f"Fourfold {VERSION} on {platform.system()}\n{type(error).__name__}\n{places}"


class ErrorDialog(QDialog):
    def __init__(self, parent: QWidget, error: BaseException, save: QAction) -> None:
        super().__init__(parent)
        self.setWindowTitle("Unexpected error")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(640, 420)
        self.details = QPlainTextEdit(details_of(error), readOnly=True)
        self.details.setAccessibleName("Details")
        save_button = button("Save project", lambda: self._save(save))
        save_button.setEnabled(save.isEnabled())
        buttons = QHBoxLayout()
        buttons.addWidget(button("Copy details", self._copy))
        buttons.addStretch()
        buttons.addWidget(save_button)
        buttons.addWidget(button("Close", self.reject, "primary"))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 20, 20, 16)
        layout.setSpacing(12)
        layout.addWidget(label("Fourfold could not finish that step", "title"))
        advice = (
            "This is a fault in the program. Your work is still open and can be saved. "
            "The details hold none of your data, so you can send them with a fault report."
        )
        layout.addWidget(label(advice, wrap=True))
        layout.addWidget(self.details)
        layout.addLayout(buttons)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.details.toPlainText())

    def _save(self, save: QAction) -> None:
        self.accept()
        save.trigger()


def show_unexpected(window: QWidget, error: BaseException, save: QAction) -> None:
    """One dialog at a time: a fault in drawing would otherwise open one for each repaint."""
    if not window.findChild(ErrorDialog):
        ErrorDialog(window, error, save).open()
