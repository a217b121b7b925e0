"""Makes the Tab key follow the layout. Qt follows the order in which widgets were made."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QPushButton, QRadioButton, QScrollArea, QWidget


def follow_layout(root: QWidget) -> None:
    for first, second in pairwise(_stops(root)):
        QWidget.setTabOrder(first, second)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    # Of a set of radio buttons only one is a stop, but any of them may come to be that one.
    is_stop = widget.focusPolicy() & Qt.FocusPolicy.TabFocus or isinstance(widget, QRadioButton)
    if is_stop:
        yield widget
    if isinstance(widget, QScrollArea) and (content := widget.widget()):
        yield from _stops(content)
    elif not is_stop:
        layout = widget.layout()
        yield from _stops_in(layout) if layout else widget.findChildren(QPushButton)


def _stops_in(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if child := item.widget():
            yield from _stops(child)
        elif inner := item.layout():
            yield from _stops_in(inner)
