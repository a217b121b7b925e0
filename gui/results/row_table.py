"""Columns of cases on screen. Only the cells in sight are made, so the number of rows does not matter."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QWidget

from engine.arrays import Ints, Mask
from engine.recipe import Kind
from engine.table import Column
from engine.wording import significant
from gui.results.plain_table import CELL_PADDING, LEFT, RIGHT, Index, PlainTable, Role
from gui.theme import THEME
from gui.widgets import tooltip

_SAMPLE, _COLUMNS_MEASURED, _MOST_PLACES = 40, 30, 4
_WIDEST, _AIR = 220, 30


class RowModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self.positions: Ints = np.arange(0)
        self.arrows: dict[int, str] = {}
        self._marked: Mask | None = None
        self._places: dict[int, int | None] = {}

    def take(self, columns: Sequence[Column], positions: Ints, marked: Mask | None) -> None:
        """While the shape is the same, the scrolling and the selection stay."""
        reshaped = (len(columns), len(positions)) != (len(self.columns), len(self.positions))
        if reshaped:
            self.beginResetModel()
        self.columns, self.positions, self._marked, self._places = columns, positions, marked, {}
        if reshaped:
            self.endResetModel()

    def text(self, position: int, place: int) -> str:
        column = self.columns[place]
        if column.kind is not Kind.NUMBER or np.isnan(value := float(column.values[position])):
            return " ".join(column.text(position).splitlines())
        if place not in self._places:
            self._places[place] = _places_for(column)
        if (places := self._places[place]) is None:
            return significant(value, _MOST_PLACES)
        return f"{value:z.{places if round(value, places) == value else _MOST_PLACES}f}".replace("-", "−")

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.positions)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == _DISPLAY:
            return self.text(self.positions[index.row()], index.column())
        if role == _ALIGNMENT:
            return self._side(index.column())
        if role == _COLOUR and self._marked is not None and index.column() == len(self.columns) - 1:
            return QColor(THEME.colours.serious) if self._marked[self.positions[index.row()]] else None
        if role == _HOVER:
            return tooltip(self.columns[index.column()].text(self.positions[index.row()]))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical or section >= len(self.columns):
            return None
        if role == _DISPLAY:
            arrow = self.arrows.get(section, "")
            return " ".join([*self.columns[section].name.splitlines(), arrow]).rstrip()
        if role == Role.AccessibleTextRole:
            return self.columns[section].name
        if role == _HOVER:
            return tooltip(self.columns[section].name)
        return self._side(section) if role == _ALIGNMENT else None

    def _side(self, place: int) -> Qt.AlignmentFlag:
        return RIGHT if self.columns[place].kind is Kind.NUMBER else LEFT


# Qt asks for seven roles of every cell that it paints, and looking up a member of its enum is slow.
_DISPLAY, _ALIGNMENT = int(Role.DisplayRole), int(Role.TextAlignmentRole)
_COLOUR, _HOVER = int(Role.ForegroundRole), int(Role.ToolTipRole)


def _spread(count: int) -> Ints:
    return np.linspace(0, count - 1, min(count, _SAMPLE)).astype(int)


def _places_for(column: Column) -> int | None:
    """The decimals that line the column up, or None if its numbers are too small for decimals."""
    values = column.values[_spread(len(column.values))]
    values = values[np.isfinite(values)]
    if 0 < np.abs(values).max(initial=0) < 0.01:
        return None
    exact = (places for places in range(_MOST_PLACES) if np.array_equal(values.round(places), values))
    return next(exact, _MOST_PLACES)


class RowTable(PlainTable):
    sort_asked = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows = RowModel(self)
        self.setModel(self.rows)
        self.setAccessibleName(name)
        self.setWordWrap(False)
        # Long names often differ only at the end.
        for view in (self, self.horizontalHeader()):
            view.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.horizontalHeader().setStretchLastSection(True)
        self._names: list[str] = []

    def show_rows(self, columns: Sequence[Column], positions: Ints, marked: Mask | None = None) -> None:
        """The last cell of a `marked` row is coloured."""
        self.rows.take(columns, positions, marked)
        if (names := [column.name for column in columns]) != self._names:
            self._names = names
            for place in range(min(len(columns), _COLUMNS_MEASURED)):
                self.setColumnWidth(place, self._width_for(place))
            self.horizontalHeader().viewport().update()
        self.viewport().update()

    def allow_sorting(self) -> None:
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        # A click on a heading would otherwise select its column too.
        header.sectionPressed.disconnect()
        header.sectionClicked.connect(self.sort_asked)
        self.setAccessibleDescription("Click a heading, or press Space in a column, to sort by it.")

    def mark_sorted(self, place: int | None, descending: bool) -> None:
        """Qt's own mark would lie on top of a heading that is set to the right."""
        self.rows.arrows = {} if place is None else {place: "↓" if descending else "↑"}
        self.horizontalHeader().viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.sort_asked.emit(self.currentIndex().column())
        else:
            super().keyPressEvent(event)

    def clear(self) -> None:
        self.show_rows((), np.arange(0))

    def _width_for(self, place: int) -> int:
        column = self.rows.columns[place]
        cells = (self.rows.text(position, place) for position in _spread(len(column.values)))
        texts = {column.name, *column.levels[:_SAMPLE], *cells}
        return min(_WIDEST, max(map(self.fontMetrics().horizontalAdvance, texts))) + 2 * CELL_PADDING + _AIR
