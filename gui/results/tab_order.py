"""Makes the Tab key follow the layout. Qt follows the order of making, and pages are made on demand."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


def tab_in_reading_order(changed: QWidget) -> None:
    """Orders the whole window around a widget that has new parts."""
    for first, second in pairwise(_stops(changed.window())):
        QWidget.setTabOrder(first, second)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    if isinstance(widget, QScrollArea) and (content := widget.widget()):
        yield from _stops(content)
    elif layout := widget.layout():
        yield from _stops_in(layout)


def _stops_in(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            yield from _stops(widget)
        elif inner := item.layout():
            yield from _stops_in(inner)
