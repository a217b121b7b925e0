"""Text that a form shows: a line cut to fit, a remark that hides when empty, a banner with an action."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QScrollArea, QSizePolicy, QToolButton, QWidget

from engine.notes import Note, Severity
from gui.forms.arranging import empty, fill
from gui.theme import set_icon, with_role
from gui.widgets import button, label, literal, tooltip

_NOTE_ROLES = {Severity.INFO: "info", Severity.CAUTION: "caution", Severity.SERIOUS: "serious"}


class Elided(QLabel):
    """One line that takes an ellipsis instead of widening its parent. The tooltip has all of it."""

    def __init__(
        self, text: str = "", role: str = "", cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight
    ) -> None:
        super().__init__()
        self._cut = cut
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.splitlines()))
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), self._cut, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


class Remark(QLabel):
    """Wrapping text that takes no room while it is empty, and never widens its parent."""

    def __init__(self, text: str = "", role: str = "muted") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        self.setProperty("role", role)
        self.setText(text)
        if not text:
            self.hide()

    def say(self, text: str, role: str = "") -> None:
        if role and role != self.property("role"):
            with_role(self, role)
            # Polishing alone does not take up the new role's padding.
            QCoreApplication.sendEvent(self, QEvent(QEvent.Type.StyleChange))
        self.setText(text)
        if self.parentWidget():
            self.setVisible(bool(text))


class Banner(QFrame):
    """`role` is info, caution or serious. `actions` are the texts of links, and what each does."""

    def __init__(self, text: str, role: str, actions: dict[str, Callable[[], object]] | None = None) -> None:
        super().__init__()
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        sign = QToolButton()
        sign.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        sign.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        sign.setAccessibleName("Note" if role == "info" else "Warning")
        set_icon(sign, *(("info", "accent") if role == "info" else ("warning", role)))
        words = label(text, wrap=True)
        words.setMinimumWidth(1)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(6, 5, 8, 5)
        layout.setSpacing(4)
        layout.addWidget(sign, 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(words, 1)
        for caption, action in (actions or {}).items():
            layout.addWidget(button(literal(caption), action, "link"))


def note_banner(note: Note, actions: dict[str, Callable[[], object]] | None = None) -> Banner:
    return Banner(note.full_text, _NOTE_ROLES[note.severity], actions)


class Banners(QScrollArea):
    """As tall as its banners, up to a limit past which they scroll. Hidden while there are none."""

    def __init__(self, tallest: int) -> None:
        super().__init__()
        self._tallest = tallest
        self._content = QWidget()
        self._layout = fill(self._content, spacing=6)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(self._content)
        self.hide()

    def show_banners(self, banners: Sequence[Banner]) -> None:
        empty(self._layout)
        for banner in banners:
            self._layout.addWidget(banner)
            banner.show()
        self.setVisible(bool(banners))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        width = self.width()
        if self._layout.heightForWidth(width) > self._tallest:
            width -= self.verticalScrollBar().sizeHint().width()
        height = max(0, self._layout.heightForWidth(width))
        self._content.setFixedSize(width, height)
        self.setFixedHeight(min(self._tallest, height))
