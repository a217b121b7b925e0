"""Paragraphs on screen, to read and to select."""

from PySide6.QtGui import QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from engine.presentation.content import Prose


class ProseView(QTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setStyleSheet("QTextEdit { border: none; background: transparent; }")
        self._prose: Prose | None = None

    def show_prose(self, prose: Prose) -> None:
        if prose == self._prose:
            return
        self._prose = prose
        self.setAccessibleName(prose.title)
        # A line separator breaks a line without starting a paragraph.
        self.setPlainText("\n".join(text.replace("\n", "\N{LINE SEPARATOR}") for text in prose.paragraphs))
        spacing = QTextBlockFormat()
        spacing.setBottomMargin(8)
        spacing.setLineHeight(115, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        cursor = QTextCursor(self.document())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(spacing)
