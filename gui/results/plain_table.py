"""The look that all tables of results share: rules between rows, and nothing else."""

from PySide6.QtCore import QItemSelectionRange, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from engine.export.plain_text import never_a_formula, one_line
from gui.widgets import tell

CELL_PADDING = 8
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

_MOST_CELLS_COPIED = 20_000
# The style adds 3 pixels of its own on each side of a cell's text.
_STYLE = f"""
QTableView {{ border: none; border-radius: 0; background: transparent; }}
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

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        selection = self.selectionModel().selection()
        if event.matches(QKeySequence.StandardKey.Copy) and not selection.isEmpty():
            self._copy(selection.first())
        else:
            super().keyPressEvent(event)

    def _copy(self, block: QItemSelectionRange) -> None:
        model, columns = self.model(), range(block.left(), block.right() + 1)
        if block.height() * block.width() > _MOST_CELLS_COPIED:
            tell(self, "Too many rows to copy", "Select fewer rows, or save the table as a file.")
            return
        lines = (
            "\t".join(never_a_formula(one_line(model.index(row, column).data() or "")) for column in columns)
            for row in range(block.top(), block.bottom() + 1)
        )
        QApplication.clipboard().setText("\n".join(lines))
