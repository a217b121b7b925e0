"""Makes the Tab key follow the layout. Qt follows the order in which widgets were made."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QRadioButton, QScrollArea, QWidget


def follow_layout(root: QWidget) -> None:
    for first, second in pairwise(_stops(root)):
        QWidget.setTabOrder(first, second)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    layout = widget.layout()
    if isinstance(widget, QScrollArea) and (content := widget.widget()):
        yield from _stops(content)
    # Of a set of radio buttons only one is a stop, but any of them may come to be that one.
    elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus or isinstance(widget, QRadioButton):
        yield widget
    elif layout:
        for place in range(layout.count()):
            if (item := layout.itemAt(place)) and (child := item.widget()):
                yield from _stops(child)
