"""The look that all tables of results share: rules between rows, and nothing else."""

from PySide6.QtCore import (
    QAbstractItemModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
)
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from engine.export.plain_text import never_a_formula, one_line
from engine.wording import counted
from gui.export.progress import Confirmation
from gui.widgets import tell

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

CELL_PADDING = 8
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

_MOST_CELLS_COPIED = 10_000
# The style adds 3 pixels of its own on each side of a cell's text.
_STYLE = f"""
QTableView {{ border: none; border-radius: 0; background: transparent; }}
QTableView::corner {{ border: none; background: transparent; }}
QTableView::item {{ border-bottom: 1px solid palette(mid); padding: 0 {CELL_PADDING - 3}px; }}
QTableView::item:selected {{ background: palette(highlight); color: palette(text); }}
QHeaderView::section {{ padding: 4px {CELL_PADDING}px; border-bottom: 1px solid palette(placeholder-text); }}
"""


class PlainTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.setStyleSheet(_STYLE)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setIconSize(QSize(12, 12))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.line_height = self.fontMetrics().height() + 8
        rows = self.verticalHeader()
        rows.hide()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setMinimumSectionSize(1)
        rows.setDefaultSectionSize(self.line_height)

    def setModel(self, model: QAbstractItemModel | None, /) -> None:
        super().setModel(model)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # To paint itself a header asks whether each whole column is selected, which visits every cell.
            header.setSelectionModel(QItemSelectionModel(self.model(), self))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            # The pane copies, since it knows whether the results are out of date.
            event.ignore()
        else:
            super().keyPressEvent(event)

    def copy_rows(self) -> None:
        """The selected rows, or else all, under their headings."""
        model, selection = self.model(), self.selectionModel().selection()
        rows, columns = range(model.rowCount()), range(model.columnCount())
        if not selection.isEmpty():
            rows = range(selection.first().top(), selection.first().bottom() + 1)
        if len(rows) * len(columns) > _MOST_CELLS_COPIED:
            tell(self, "Too many rows to copy", "Select fewer rows, or save the table as a file.")
            return
        lines = [[model.headerData(at, Qt.Orientation.Horizontal, Role.AccessibleTextRole) for at in columns]]
        lines += ([model.data(model.index(row, column)) for column in columns] for row in rows)
        QApplication.clipboard().setText(
            "\n".join("\t".join(never_a_formula(one_line(text or "")) for text in line) for line in lines)
        )
        Confirmation(self, f"Copied {counted(len(rows), 'row')}.")
