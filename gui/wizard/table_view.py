"""A table view with the wizard's look, quick with tens of thousands of rows or columns."""

from PySide6.QtCore import QAbstractItemModel, QItemSelectionModel, Qt
from PySide6.QtWidgets import QHeaderView, QTableView


def table_view(name: str, model: QAbstractItemModel) -> QTableView:
    view = QTableView()
    view.setAccessibleName(name)
    view.setProperty("role", "listing")
    view.setModel(model)
    view.setWordWrap(False)
    view.setTabKeyNavigation(False)
    view.setCornerButtonEnabled(False)
    view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 12)
    view.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
    for header in (view.horizontalHeader(), view.verticalHeader()):
        header.setSectionsClickable(False)
        # To paint itself a header asks whether each whole column is selected, which visits every cell.
        header.setSelectionModel(QItemSelectionModel(model, view))
    return view
