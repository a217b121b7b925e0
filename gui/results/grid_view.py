"""A `Grid` on screen. A tall, narrow one with headings is set as two blocks side by side."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from engine.presentation.content import Cell, Grid
from gui.forms.arranging import fill
from gui.forms.messages import Remark
from gui.results.colours import series_dot
from gui.results.plain_table import CELL_PADDING, LEFT, RIGHT, Index, PlainTable, Role
from gui.theme import THEME
from gui.widgets import tooltip

ANY_HEIGHT = 2**24 - 1

# Longer grids may make their rows on demand, so only this many are ever measured.
_ROWS_MEASURED = 150
_NARROWEST_TEXT, _MOST_AIR, _DOT, _GAP, _SPACING = 150, 56, 18, 28, 6
# A table of up to this many rows is set more loosely, and takes only the height that it needs.
_SHORT, _LOOSENESS = 12, 6
_NOTHING = Grid("", "", (), ())


class GridModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.grid, self.part = _NOTHING, range(0)
        self.titles: Sequence[str] = ()
        self._bold = QFont()
        self._bold.setWeight(QFont.Weight.DemiBold)
        self._last: tuple[int, tuple[Cell, ...]] = (-1, ())

    def take(self, grid: Grid, span: range) -> bool:
        """Whether the shape is the same as before, in which case the scrolling and selection stay."""
        same = (grid.header, span) == (self.grid.header, self.part)
        if not same:
            self.beginResetModel()
            self.titles = grid.header
        self.grid, self.part, self._last = grid, span, (-1, ())
        if not same:
            self.endResetModel()
        return same

    def cells(self, row: int) -> tuple[Cell, ...]:
        if self._last[0] != row:
            self._last = (row, self.grid.rows[self.part[row]])
        return self._last[1]

    def heads(self, row: int) -> bool:
        return len(self.cells(row)) == 1 < len(self.grid.header)

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.part)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.grid.header)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        cells, column = self.cells(index.row()), index.column()
        if column >= len(cells):
            return None
        cell = cells[column]
        match role:
            case Role.DisplayRole:
                return cell.text
            case Role.TextAlignmentRole:
                return LEFT if column < self.grid.text_columns or len(cells) == 1 else RIGHT
            case Role.FontRole if cell.strong or self.heads(index.row()):
                return self._bold
            case Role.ForegroundRole if self.heads(index.row()):
                return QColor(THEME.colours.accent)
            case Role.DecorationRole if cell.series is not None:
                return series_dot(cell.series)
            case Role.ToolTipRole:
                return tooltip(cell.hover or cells[0].hover or (cell.text if len(cell.text) > 24 else ""))
            case Role.AccessibleDescriptionRole:
                return cell.hover
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical or section >= len(self.titles):
            return None
        match role:
            case Role.DisplayRole:
                return self.titles[section]
            case Role.AccessibleTextRole:
                return self.grid.header[section]
            case Role.ToolTipRole:
                return tooltip(self.grid.header[section])
            case Role.TextAlignmentRole:
                side = (
                    Qt.AlignmentFlag.AlignLeft
                    if section < self.grid.text_columns
                    else Qt.AlignmentFlag.AlignRight
                )
                return side | Qt.AlignmentFlag.AlignBottom
        return None


class GridTable(PlainTable):
    def __init__(self) -> None:
        super().__init__()
        self.cells = GridModel(self)
        self.setModel(self.cells)

    def show_rows(self, grid: Grid, span: range, widths: Sequence[int]) -> None:
        self.setAccessibleName(grid.title)
        self.cells.take(grid, span)
        self.cells.titles = [
            self._wrapped(title, width) for title, width in zip(grid.header, widths, strict=True)
        ]
        self.cells.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(widths) - 1)
        lines = max(title.count("\n") + 1 for title in self.cells.titles)
        self.horizontalHeader().setFixedHeight(lines * self.fontMetrics().lineSpacing() + 12)
        self.horizontalHeader().setVisible(any(grid.header))
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)
        self.clearSpans()
        for row in range(min(len(span), _ROWS_MEASURED)):
            if self.cells.heads(row):
                self.setSpan(row, 0, 1, len(widths))
            self.setRowHeight(row, self._row_height(row, widths))
        self.setMaximumWidth(sum(widths) + self.verticalScrollBar().sizeHint().width())
        self.viewport().update()

    def _row_height(self, row: int, widths: Sequence[int]) -> int:
        metrics, lines = self.fontMetrics(), 1
        if not self.cells.heads(row):
            for cell, width in zip(
                self.cells.cells(row)[: self.cells.grid.text_columns], widths, strict=False
            ):
                room = width - 2 * CELL_PADDING - _DOT * (cell.series is not None)
                if metrics.horizontalAdvance(cell.text) > room:
                    box = metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, cell.text)
                    lines = max(lines, round(box.height() / metrics.lineSpacing()))
        air = _LOOSENESS * (len(self.cells.grid.rows) <= _SHORT)
        return self.line_height + air + (lines - 1) * metrics.lineSpacing()

    def _wrapped(self, title: str, width: int) -> str:
        metrics, room, lines = self.fontMetrics(), width - 2 * CELL_PADDING, [""]
        for word in title.split():
            if lines[-1] and len(lines) < 3 and metrics.horizontalAdvance(f"{lines[-1]} {word}") > room:
                lines.append(word)
            else:
                lines[-1] = f"{lines[-1]} {word}".lstrip()
        return "\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideRight, room) for line in lines)


class GridView(QWidget):
    # The most height that it has a use for.
    fitted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.grid = _NOTHING
        self.tables = (GridTable(), GridTable())
        self.footnotes = Remark()
        self._natural: list[int] = []
        self._least: list[int] = []
        blocks = QWidget()
        side_by_side = QHBoxLayout(blocks)
        side_by_side.setContentsMargins(0, 0, 0, 0)
        side_by_side.setSpacing(_GAP)
        for table in self.tables:
            side_by_side.addWidget(table, 1)
        side_by_side.addStretch(0)
        self.tables[1].hide()
        fill(self, blocks, self.footnotes, spacing=_SPACING, grow=blocks)

    def show_grid(self, grid: Grid) -> None:
        natural, least = self._measure(grid)
        if (grid.title, grid.header) == (self.grid.title, self.grid.header):
            # Columns that only ever widen do not jitter during a drag.
            natural, least = list(map(max, natural, self._natural)), list(map(max, least, self._least))
        self.grid, self._natural, self._least = grid, natural, least
        self.footnotes.say(" ".join(grid.footnotes))
        self._arrange()

    def clear(self) -> None:
        self.grid = _NOTHING
        for table in self.tables:
            table.cells.take(_NOTHING, range(0))
            table.horizontalHeader().hide()
        self.footnotes.say("")

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _measure(self, grid: Grid) -> tuple[list[int], list[int]]:
        """Each column's width with nothing wrapped, and the least that it can do with."""
        bold = QFont(self.font())
        bold.setWeight(QFont.Weight.DemiBold)
        plain, strong = self.fontMetrics().horizontalAdvance, QFontMetrics(bold).horizontalAdvance
        count = len(grid.rows)
        sample = [grid.rows[row] for row in range(0, count, max(1, count // _ROWS_MEASURED))]
        natural, least = [], []
        for column, title in enumerate(grid.header):
            cells = {cells[column] for cells in sample if len(cells) == len(grid.header)}
            widths = ((strong if c.strong else plain)(c.text) + _DOT * (c.series is not None) for c in cells)
            body = max(widths, default=0)
            word = min(_NARROWEST_TEXT, max(map(plain, title.split()), default=0))
            natural.append(max(body, plain(title)) + 2 * CELL_PADDING + 4)
            body = min(body, _NARROWEST_TEXT) if column < grid.text_columns else body
            least.append(max(body, word) + 2 * CELL_PADDING + 4)
        return natural, least

    def _arrange(self) -> None:
        if not self.grid.header:
            return
        count = len(self.grid.rows)
        fold = self._fold()
        room = (self.width() - _GAP) // 2 if fold else self.width()
        widths = self._widths(room - self.tables[0].verticalScrollBar().sizeHint().width())
        self.tables[0].show_rows(self.grid, range(fold or count), widths)
        self.tables[1].show_rows(self.grid, range(fold, count) if fold else range(0), widths)
        self.tables[1].setVisible(bool(fold))
        self.fitted.emit(self._height_needed(sum(widths) > room) if count <= _SHORT else ANY_HEIGHT)

    def _height_needed(self, scrolls_across: bool) -> int:
        table = self.tables[0]
        bar = table.horizontalScrollBar().sizeHint().height() * scrolls_across
        notes = self.footnotes.heightForWidth(self.width()) + _SPACING if self.grid.footnotes else 0
        return (
            table.horizontalHeader().maximumHeight()
            + table.verticalHeader().length()
            + bar
            + notes
            + _SPACING
        )

    def _fold(self) -> int:
        """The row that starts a second block, or 0 for one block."""
        count = len(self.grid.rows)
        too_tall = (count + 2) * self.tables[0].line_height > self.height()
        squeezed = sum(self._least) + (self._natural[0] - self._least[0]) // 3
        if not too_tall or not _SHORT < count <= _ROWS_MEASURED or 2 * squeezed + 2 * _GAP > self.width():
            return 0
        headings = [row for row in range(1, count) if len(self.grid.rows[row]) == 1 < len(self.grid.header)]
        return min(headings, key=lambda row: abs(2 * row - count), default=0)

    def _widths(self, room: int) -> list[int]:
        """Headers wrap first, and then words; numbers are never cut."""
        spare = room - sum(self._natural)
        if spare >= 0:
            return [width + min(_MOST_AIR, spare // len(self._natural)) for width in self._natural]
        widths, left = list(self._least), max(0, room - sum(self._least))
        for columns in (range(self.grid.text_columns), range(self.grid.text_columns, len(widths))):
            wanted = sum(self._natural[column] - self._least[column] for column in columns)
            share = min(1.0, left / wanted) if wanted else 0
            for column in columns:
                widths[column] += int(share * (self._natural[column] - self._least[column]))
            left = max(0, room - sum(widths))
        return widths
