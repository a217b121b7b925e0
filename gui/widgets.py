"""Labels, buttons and message boxes that show the user's text as it is; Qt would guess at HTML and `&`."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMessageBox, QPushButton, QWidget

from gui.theme import set_icon, with_role


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def button(text: str, action: Callable[[], object], role: str = "", glyph: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: action())
    if glyph:
        set_icon(made, glyph, {"primary": "on_accent", "link": "accent"}.get(role, "muted"))
    return made


def tooltip(text: str) -> str:
    """Plain text as a tooltip that wraps."""
    return f"<p>{html.escape(text).replace(chr(10), '<br>')}</p>" if text else ""


def literal(text: str) -> str:
    """Plain text for a button, a tab or a menu."""
    return text.replace("&", "&&")


def message_box(parent: QWidget | None, heading: str, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle("Fourfold")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{heading}\n\n{text}")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def tell(parent: QWidget | None, heading: str, text: str) -> None:
    """Shows a message without waiting for it to be closed."""
    message_box(parent, heading, text).open()


def ask(parent: QWidget | None, heading: str, text: str, answers: dict[str, Callable[[], object]]) -> None:
    """Offers these answers, the first by default, and Cancel. Returns at once; the chosen one is called."""
    box = message_box(parent, heading, text)
    actions = {}
    for position, (answer, action) in enumerate(answers.items()):
        choice = box.addButton(literal(answer), QMessageBox.ButtonRole.AcceptRole)
        actions[choice.text()] = action
        if position == 0:
            box.setDefaultButton(with_role(choice, "primary"))
    box.addButton(QMessageBox.StandardButton.Cancel)

    def act() -> None:
        clicked = box.clickedButton()
        if clicked and clicked.text() in actions:
            actions[clicked.text()]()

    box.finished.connect(act)
    box.open()
