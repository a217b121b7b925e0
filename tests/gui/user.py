"""What a user does with mouse and keyboard, and what they can read."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QWidget,
)


def click(button):
    assert button.isVisible()
    assert button.isEnabled()
    QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPoint(8, button.height() // 2))


def press(parent, text):
    [button] = [b for b in parent.findChildren(QAbstractButton) if b.isVisible() and b.text() == text]
    click(button)


def click_row(view, row, modifier=Qt.KeyboardModifier.NoModifier):
    index = view.model().index(row, 0)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, view.visualRect(index).center())


def click_line(view, start):
    """Clicks the line of a list that is read out beginning with these words."""
    indexes = (view.model().index(row, 0) for row in range(view.model().rowCount()))
    texts = [index.data() or index.data(Qt.ItemDataRole.AccessibleTextRole) for index in indexes]
    click_row(view, next(row for row, text in enumerate(texts) if text.startswith(start)))


def pick(choice, text):
    assert choice.isVisible()
    assert choice.isEnabled()
    row = choice.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert row >= 0, f"{text} is not on offer"
    choice.showPopup()
    choice.view().setCurrentIndex(choice.model().index(row, 0))
    QTest.keyClick(choice.view(), Qt.Key.Key_Return)


def type_in(field, text, enter=True):
    assert field.isVisible()
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, text)
    if enter:
        QTest.keyClick(field, Qt.Key.Key_Return)


def field_named(parent, name):
    [field] = [w for w in parent.findChildren(QWidget) if w.isVisible() and w.accessibleName() == name]
    return field


def open_dialog(parent):
    [dialog] = [each for each in parent.findChildren(QDialog) if each.isVisible()]
    return dialog


def shown_text(parent):
    return "\n".join(label.text() for label in parent.findChildren(QLabel) if label.isVisible())


def unnamed_controls(parent):
    """The controls that a screen reader would have no name for."""
    kinds = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit)
    return [
        widget
        for widget in parent.findChildren(QWidget)
        if isinstance(widget, kinds)
        and widget.isVisible()
        and not isinstance(widget.parent(), kinds)
        and not (widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()))
    ]
