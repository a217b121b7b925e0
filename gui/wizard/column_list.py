"""The table's columns as rows: kind, role, missing cells, a small distribution, what needs attention."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from engine.recipe import Kind
from engine.suggestions.roles import Role
from engine.table import PROFILE_BARS, Column
from engine.wording import counted, percent, significant
from gui.forms.check_list import Index
from gui.theme import THEME, icon
from gui.widgets import tooltip
from gui.wizard.attention import TELLS_OUTCOME
from gui.wizard.draft import Draft

HEADINGS = ("Column", "Kind", "Role", "Missing", "Distribution", "Values", "Needs attention")
NAME, KIND, ROLE, MISSING, BARS, VALUES, ATTENTION = range(len(HEADINGS))
KIND_TITLES = {Kind.NUMBER: "Number", Kind.CATEGORY: "Category", Kind.DATE: "Date", Kind.TEXT: "Text"}
ROLE_TITLES = {
    Role.PREDICTOR: "Predictor",
    Role.IGNORED: "Not used",
    Role.OUTCOME: "Outcome",
    Role.PATIENT: "Patient",
}
Data = Qt.ItemDataRole


class ColumnList(QAbstractTableModel):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._draft = draft
        self.columns: list[Column] = []
        self.attention: dict[str, str] = {}

    def show_columns(self, columns: list[Column]) -> bool:
        """Returns whether the rows are other ones than before, and the selection is therefore gone."""
        if [column.name for column in columns] == [column.name for column in self.columns]:
            self.columns = columns
            return False
        self.beginResetModel()
        self.columns = columns
        self.endResetModel()
        return True

    def role_of(self, name: str) -> tuple[Role | None, str]:
        suggested = self._draft.advice.roles.get(name) if self._draft.advice else None
        return (suggested.role, suggested.reason) if suggested else (None, "")

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Data.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == Data.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        return HEADINGS[section] if role == Data.DisplayRole else None

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        column, part = self.columns[index.row()], index.column()
        if role == Data.DisplayRole:
            return self._text(column, part)
        if role == Data.ToolTipRole:
            return tooltip(
                f"{column.name}\n{column.label}".strip() if part == NAME else self._text(column, part)
            )
        if role == Data.DecorationRole and part == ATTENTION and column.name in self.attention:
            return icon("warning", "caution")
        if role == Data.ForegroundRole:
            return QColor(self._colour(column, part))
        return None

    def _colour(self, column: Column, part: int) -> str:
        colours, role = THEME.colours, self.role_of(column.name)[0]
        if part == ATTENTION:
            return colours.caution
        if part in (NAME, ROLE) and role in (Role.OUTCOME, Role.PATIENT):
            return colours.accent
        return colours.muted if role is Role.IGNORED or part == VALUES else colours.text

    def _text(self, column: Column, part: int) -> str:
        if part == NAME:
            return " ".join(column.name.splitlines())
        if part == KIND:
            return "Ordered" if column.ordered else KIND_TITLES[column.kind]
        if part == ROLE:
            role, reason = self.role_of(column.name)
            # "Needs attention" says so of one that gives the outcome away.
            why = role is Role.IGNORED and self.attention.get(column.name) != TELLS_OUTCOME
            return (ROLE_TITLES[role] if role else "") + (f": {reason}" if why else "")
        if part == MISSING:
            missing = column.profile.missing
            return f"{missing:,} ({percent(missing / len(column.values))})" if missing else ""
        if part == VALUES:
            return _values(column)
        return self.attention.get(column.name, "") if part == ATTENTION else ""


class BarsDelegate(QStyledItemDelegate):
    def __init__(self, columns: ColumnList) -> None:
        super().__init__(columns)
        self._columns = columns

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        column = self._columns.columns[index.row()]
        counts = column.profile.counts
        if not counts:
            return
        area = QRectF(option.rect).adjusted(6, 5, -10, -5)
        step = area.width() / (max(len(counts), 5) if column.has_levels else PROFILE_BARS)
        used = self._columns.role_of(column.name)[0] is not Role.IGNORED
        colour = QColor(THEME.colours.accent if used else THEME.colours.muted)
        colour.setAlphaF(0.65 if used else 0.4)
        for place, count in enumerate(counts):
            height = max(1.0, area.height() * count / max(counts)) if count else 0
            width = step - (2 if column.has_levels else 1)
            painter.fillRect(
                QRectF(area.left() + place * step, area.bottom() - height, width, height), colour
            )


def _values(column: Column) -> str:
    profile = column.profile
    if not profile.distinct:
        return "none"
    if column.has_levels:
        few = column.kind is Kind.CATEGORY and profile.distinct <= 4
        if not few:
            return counted(profile.distinct, "value")
        return ", ".join(column.levels if len(column.levels) == profile.distinct else column.as_classes()[1])
    low, high = (
        str(np.datetime64(int(end), "s").astype("datetime64[D]")) if column.kind is Kind.DATE else _short(end)
        for end in (profile.low, profile.high)
    )
    between = ", " if profile.distinct == 2 else " to "
    return (low if low == high else low + between + high) + (f" {column.unit}" if column.unit else "")


def _short(value: float) -> str:
    text = significant(value)
    return text.rstrip("0").removesuffix(".") if "." in text and "e" not in text else text
