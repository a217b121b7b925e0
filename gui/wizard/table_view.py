"""A table view with the wizard's look, quick with tens of thousands of rows or columns."""

from PySide6.QtCore import QAbstractItemModel, QItemSelectionModel, QSize, Qt
from PySide6.QtWidgets import QHeaderView, QTableView


class _Header(QHeaderView):
    def sizeHint(self) -> QSize:
        """Qt would measure 200 sections. All are one line high, and the last row's number is the widest."""
        return self.sectionSizeFromContents(self.count() - 1) if self.count() else QSize(0, 0)


def table_view(name: str, model: QAbstractItemModel) -> QTableView:
    view = QTableView()
    view.setAccessibleName(name)
    view.setProperty("role", "listing")
    view.setHorizontalHeader(_Header(Qt.Orientation.Horizontal, view))
    view.setVerticalHeader(_Header(Qt.Orientation.Vertical, view))
    view.setModel(model)
    view.setWordWrap(False)
    view.setTabKeyNavigation(False)
    view.setCornerButtonEnabled(False)
    view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 12)
    view.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
    for header in (view.horizontalHeader(), view.verticalHeader()):
        # To paint itself a header asks whether each whole column is selected, which visits every cell.
        header.setSelectionModel(QItemSelectionModel(model, view))
    return view
