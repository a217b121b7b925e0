"""Makes the Tab key go down the pane. Qt follows the order of making, and pages are made on demand."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def tab_in_reading_order(pane: QWidget) -> None:
    for first, second in pairwise(_stops(pane)):
        QWidget.setTabOrder(first, second)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    """Each widget's visible parts, row by row and from the left."""
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    parts = [part for part in widget.children() if isinstance(part, QWidget) and not part.isHidden()]
    rows: list[list[QWidget]] = []
    for part in sorted(parts, key=QWidget.y):
        if rows and part.y() < rows[-1][0].geometry().bottom():
            rows[-1].append(part)
        else:
            rows.append([part])
    for row in rows:
        for part in sorted(row, key=QWidget.x):
            if not part.isWindow():
                yield from _stops(part)
