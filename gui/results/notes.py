"""The notes on the results: a list of them, and a strip that gives the first and opens into the list."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolButton, QWidget

from engine.notes import Note, Severity
from engine.wording import counted
from gui.forms.arranging import empty, fill, scrolling
from gui.forms.messages import Elided, note_banner
from gui.theme import set_icon, with_role
from gui.widgets import button

_LOOKS = {
    Severity.INFO: ("info", "info", "accent"),
    Severity.CAUTION: ("caution", "warning", "caution"),
    Severity.SERIOUS: ("serious", "warning", "serious"),
}
_NOTES_AT_ONCE = 20
_SHORTEST_LIST = 40


class NoteList(QWidget):
    """A wide table can have thousands of notes, so they are added a page at a time."""

    def __init__(self) -> None:
        super().__init__()
        self._notes: Sequence[Note] = ()
        self._layout = fill(self, spacing=6)

    def show_notes(self, notes: Sequence[Note]) -> None:
        if notes != self._notes:
            self._notes = notes
            self._fill(0)

    def _fill(self, start: int) -> None:
        empty(self._layout)
        for note in self._notes[start : start + _NOTES_AT_ONCE]:
            self._layout.addWidget(banner := note_banner(note))
            banner.show()
        if len(self._notes) > _NOTES_AT_ONCE:
            following = start + _NOTES_AT_ONCE if start + _NOTES_AT_ONCE < len(self._notes) else 0
            text = f"Next notes ({len(self._notes) - following:,} more)" if following else "Back to the first"
            self._layout.addWidget(button(text, lambda: self._fill(following), "link"))
        self._layout.addStretch()


class NotesStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._notes: Sequence[Note] = ()
        self.first = Elided()
        self.toggle = button("", self._open_or_close, "link")
        self.toggle.setCheckable(True)
        self.list = NoteList()
        self._area = scrolling(self.list)
        self._area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._area.setAccessibleName("Notes")
        self._area.hide()
        self._sign = QToolButton()
        self._sign.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._sign.setAccessibleName("Notes")
        self._sign.clicked.connect(self.toggle.click)
        self._line = QFrame()
        line = QHBoxLayout(self._line)
        line.setContentsMargins(6, 0, 2, 0)
        line.setSpacing(4)
        line.addWidget(self._sign)
        line.addWidget(self.first, 1)
        line.addWidget(self.toggle)
        fill(self, self._area, self._line, spacing=6)

    def show_notes(self, notes: Sequence[Note]) -> None:
        """They come most serious first."""
        if notes and notes != self._notes:
            self._notes = notes
            role, *sign = _LOOKS[notes[0].severity]
            with_role(self._line, role)
            set_icon(self._sign, *sign)
            self._open_or_close()

    def _open_or_close(self) -> None:
        opened, count = self.toggle.isChecked(), counted(len(self._notes), "note")
        self.toggle.setText("Hide" if opened else f"Read {count}")
        self.first.setText(f"{count}, the most serious first" if opened else self._notes[0].full_text)
        if opened:
            self.list.show_notes(self._notes)
            needed = self.list.heightForWidth(self.width())
            self._area.setFixedHeight(max(_SHORTEST_LIST, min(needed, self.window().height() // 4)))
        self._area.setVisible(opened)
