"""The first screen: open a file, type in a table, try an example, or go back to a project."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from engine.examples import EXAMPLES
from gui.preferences import recent_projects
from gui.theme import icon, with_role
from gui.widgets import button, label, literal, tooltip
from resources import RESOURCES

_WIDTH = 840
_RECENT_SHOWN = 5


class Card(QPushButton):
    def __init__(self, glyph: str, title: str, text: str, action: Callable[[], object]) -> None:
        super().__init__()
        with_role(self, "card")
        self.setAccessibleName(title)
        self.setAccessibleDescription(text)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: action())
        self._glyph, self._picture = glyph, QLabel()
        self._picture.setFixedHeight(32)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 18, 20, 14)
        layout.addWidget(self._picture)
        layout.addSpacing(4)
        layout.addWidget(label(title, "heading"))
        layout.addWidget(label(text, "muted", wrap=True))
        layout.addStretch()
        self.setFixedHeight(80 + 4 * self.fontMetrics().lineSpacing())

    def show_icon(self) -> None:
        self._picture.setPixmap(icon(self._glyph, "accent").pixmap(32, 32))


class StartPage(QWidget):
    open_requested = Signal()
    paste_requested = Signal()
    counts_requested = Signal()
    file_chosen = Signal(Path)
    recovery_answered = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.cards = (
            Card(
                "folder-open",
                "Open a data file",
                "Excel, CSV, SPSS, Stata, SAS and more, or a saved project. Or drop it on this window.",
                self.open_requested.emit,
            ),
            Card(
                "clipboard-text",
                "Paste a table",
                "Copy the cells in your spreadsheet, with their column names, then click here.",
                self.paste_requested.emit,
            ),
            Card(
                "squares-four",
                "Type in a 2×2 table",
                "Four counts from a paper give every measure, with its interval.",
                self.counts_requested.emit,
            ),
        )
        self.recovery = self._recovery_banner()
        self._recent = QVBoxLayout()
        column = QWidget()
        column.setMaximumWidth(_WIDTH)
        layout = QVBoxLayout(column)
        layout.setSpacing(26)
        layout.addStretch(2)
        layout.addLayout(_heading())
        layout.addWidget(self.recovery)
        cards = QHBoxLayout()
        cards.setSpacing(16)
        for card in self.cards:
            cards.addWidget(card, 1)
        layout.addLayout(cards)
        layout.addLayout(self._lists())
        layout.addStretch(3)
        layout.addWidget(label("Fourfold works offline. Your data never leaves this computer.", "muted"))
        QHBoxLayout(self).addWidget(column)
        self.show_recent()

    def show_icons(self) -> None:
        for card in self.cards:
            card.show_icon()

    def show_recent(self) -> None:
        while item := self._recent.takeAt(0):
            if widget := item.widget():
                widget.deleteLater()
        for path in recent_projects()[:_RECENT_SHOWN]:
            self._recent.addWidget(self._link(path.stem, path, str(path)), 0, Qt.AlignmentFlag.AlignLeft)
        if not self._recent.count():
            self._recent.addWidget(_indented("Projects that you save appear here.", "muted"))

    def _lists(self) -> QHBoxLayout:
        examples, recent = QVBoxLayout(), QVBoxLayout()
        for layout, title in ((examples, "TRY AN EXAMPLE"), (recent, "RECENT PROJECTS")):
            layout.setSpacing(0)
            layout.addWidget(_indented(title, "section"))
            layout.addSpacing(8)
        for example in EXAMPLES:
            examples.addWidget(self._link(example.title, example.path), 0, Qt.AlignmentFlag.AlignLeft)
            examples.addWidget(_indented(example.summary, "muted"))
            examples.addSpacing(8)
        recent.addLayout(self._recent)
        lists = QHBoxLayout()
        lists.setSpacing(16)
        for layout, stretch in ((examples, 41), (recent, 20)):
            layout.addStretch()
            lists.addLayout(layout, stretch)
        return lists

    def _link(self, text: str, path: Path, hover: str = "") -> QPushButton:
        shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, _WIDTH // 3 - 40)
        link = button(literal(shown), lambda: self.file_chosen.emit(path), "link")
        link.setToolTip(tooltip(hover))
        return link

    def _recovery_banner(self) -> QFrame:
        banner = with_role(QFrame(), "caution")
        layout = QHBoxLayout(banner)
        layout.addWidget(label("Fourfold did not close properly. Your unsaved work was kept.", wrap=True), 1)
        layout.addWidget(button("Recover it", lambda: self.recovery_answered.emit(True), "primary"))
        layout.addWidget(button("Discard it", lambda: self.recovery_answered.emit(False)))
        banner.hide()
        return banner


def _indented(text: str, role: str) -> QLabel:
    made = label(text, role, wrap=True)
    made.setIndent(9)
    return made


def _heading() -> QHBoxLayout:
    logo = QLabel()
    logo.setPixmap(QIcon(str(RESOURCES / "icons" / "fourfold.svg")).pixmap(72, 72))
    words = QVBoxLayout()
    words.setSpacing(0)
    words.addWidget(label("Fourfold", "display"))
    words.addWidget(label("How well does your test or model classify?", "lead"))
    heading = QHBoxLayout()
    heading.setSpacing(18)
    heading.addWidget(logo)
    heading.addLayout(words, 1)
    return heading
