"""What the export dialogs share: their margins and their row of buttons."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLayout, QPushButton, QVBoxLayout, QWidget

from gui.widgets import button


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.opener = parent

    def done(self, result: int) -> None:
        super().done(result)
        # A window manager would hand the keyboard to the progress dialog, which closes at the same moment.
        self.opener.activateWindow()

    def arrange(self, body: QLayout, main: QPushButton, *others: QPushButton) -> None:
        """`main` stands at the right beside Cancel and answers to Enter; `others` stand at the left."""
        buttons = QHBoxLayout()
        for other in others:
            buttons.addWidget(other)
        buttons.addStretch()
        buttons.addWidget(button("Cancel", self.reject))
        buttons.addWidget(main)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 20, 20, 16)
        layout.setSpacing(16)
        layout.addLayout(body, 1)
        layout.addLayout(buttons)
        main.setDefault(True)
