"""The first rows of the table, as they were understood."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor

from engine.recipe import Kind
from engine.table import Column, Table
from gui.forms.check_list import Index
from gui.theme import THEME
from gui.widgets import tooltip

PREVIEW_ROWS = 200
Role = Qt.ItemDataRole


class PreviewModel(QAbstractTableModel):
    table: Table | None = None

    def show_table(self, table: Table | None) -> None:
        self.beginResetModel()
        self.table = table
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return min(self.table.row_count, PREVIEW_ROWS) if self.table and not parent.isValid() else 0

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.table.columns) if self.table and not parent.isValid() else 0

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        across = orientation is Qt.Orientation.Horizontal
        if not self.table or section >= (self.columnCount() if across else self.rowCount()):
            return None
        if not across:
            return str(self.table.line_numbers[section]) if role == Role.DisplayRole else None
        column = self.table.columns[section]
        if role == Role.ToolTipRole:
            return tooltip(f"{column.name}\n{column.label}".strip())
        if role == Role.TextAlignmentRole:
            return _alignment(column)
        if role == Role.ForegroundRole:
            return QColor(THEME.colours.text)
        return " ".join(column.name.splitlines()) if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        assert self.table
        column = self.table.columns[index.column()]
        if role == Role.TextAlignmentRole:
            return _alignment(column)
        if role not in (Role.DisplayRole, Role.BackgroundRole, Role.ToolTipRole):
            return None
        text, number = column.text(index.row()), self.table.row_numbers[index.row()]
        odd = (
            None
            if text
            else next((c.text for c in column.odd_cells[:PREVIEW_ROWS] if c.row_number == number), None)
        )
        if role == Role.DisplayRole:
            return text or odd
        if role == Role.ToolTipRole:
            return tooltip(
                "It counts as missing. You can correct it on the Columns page." if odd else text or "Missing"
            )
        return None if text else QColor(THEME.colours.caution_soft if odd else THEME.colours.window)


def _alignment(column: Column) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column.kind is Kind.NUMBER else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter
