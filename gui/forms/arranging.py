"""Rows, stacks, cards and captions, with the same spacing in every form."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QDialog, QFrame, QLayout, QPushButton, QScrollArea, QWidget

from gui.widgets import button, label

Part = QWidget | None


def row(*parts: Part, spacing: int = 8, grow: QWidget | None = None) -> QWidget:
    """None stands for a gap that takes the room left over, as does the part named in `grow`."""
    return _box(QWidget(), QBoxLayout.Direction.LeftToRight, parts, spacing, grow)


def stack(*parts: Part, spacing: int = 8, grow: QWidget | None = None) -> QWidget:
    return _box(QWidget(), QBoxLayout.Direction.TopToBottom, parts, spacing, grow)


def side_by_side(*parts: QWidget, spacing: int = 12) -> QWidget:
    """Parts of equal width."""
    made = QWidget()
    layout = _layout(made, QBoxLayout.Direction.LeftToRight, (), spacing, None)
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        layout.addWidget(part, 1)
    return made


def fill(
    widget: QWidget, *parts: Part, spacing: int = 8, margin: int = 0, grow: QWidget | None = None
) -> QBoxLayout:
    """Stacks the parts inside a widget."""
    layout = _layout(widget, QBoxLayout.Direction.TopToBottom, parts, spacing, grow)
    layout.setContentsMargins(margin, margin, margin, margin)
    return layout


def captioned(field: QWidget, caption: str = "") -> QWidget:
    """The field under its caption, which is its accessible name unless another is given."""
    heading = label(caption or field.accessibleName(), "muted")
    return stack(heading, field, spacing=3)


def frame(role: str) -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    return made


def card(heading: str, *parts: Part) -> QFrame:
    made = frame("card")
    fill(made, label(heading, "heading", wrap=True), *parts, margin=14)
    return made


def rule() -> QFrame:
    return frame("rule")


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def dialog_buttons(dialog: QDialog, text: str, *before: QWidget) -> tuple[QWidget, QPushButton]:
    """A dialog's last row, and the button in it that accepts the dialog."""
    accept = button(text, dialog.accept, "primary")
    accept.setDefault(True)
    return row(*before, None, button("Cancel", dialog.reject), accept), accept


def show_dialog(dialog: QDialog, accepted: Callable[[], object]) -> None:
    """Returns at once. The dialog is deleted when it closes."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(accepted)
    dialog.open()


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _box(
    widget: QWidget, way: QBoxLayout.Direction, parts: tuple[Part, ...], spacing: int, grow: Part
) -> QWidget:
    _layout(widget, way, parts, spacing, grow).setContentsMargins(0, 0, 0, 0)
    return widget


def _layout(
    widget: QWidget, way: QBoxLayout.Direction, parts: tuple[Part, ...], spacing: int, grow: Part
) -> QBoxLayout:
    layout = QBoxLayout(way, widget)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        else:
            layout.addWidget(part, int(part is grow))
    return layout
