"""The second page: what each column holds, and what it is for."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from engine.recipe import Kind
from engine.suggestions.roles import Role
from engine.table import Column, Table, folded
from engine.wording import counted
from gui.forms.arranging import fill, frame, row, scrolling, stack
from gui.forms.check_list import search_field
from gui.forms.fields import Choice
from gui.forms.tab_order import follow_layout
from gui.widgets import button, label
from gui.wizard.attention import attention_by_column
from gui.wizard.column_details import ColumnDetails
from gui.wizard.column_list import BARS, NAME, BarsDelegate, ColumnList
from gui.wizard.draft import Draft
from gui.wizard.row_filter import RowFilter
from gui.wizard.table_view import table_view

_ATTENTION = "attention"
_SHOWING = (
    ("All columns", None),
    ("Need attention", _ATTENTION),
    ("Predictors", Role.PREDICTOR),
    ("Not used", Role.IGNORED),
    ("Numbers", Kind.NUMBER),
    ("Categories", Kind.CATEGORY),
    ("Dates", Kind.DATE),
    ("Text", Kind.TEXT),
)
_WIDTHS = (0, 80, 170, 90, 90, 130, 160)


class ColumnsPage(QWidget):
    title = "Check the columns"

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._table: Table | None = None
        self.search = search_field("Search the columns")
        self.search.setFixedWidth(220)
        self.showing = Choice("Columns to show", _SHOWING)
        self.showing.setFixedWidth(150)
        self.count = label(role="muted")
        self.attention_link = button("", self.show_attention, "link", "warning")
        self.model = ColumnList(draft)
        self.view = self._view()
        self.select_all = button("Select all", self.view.selectAll, "link")
        self.details = ColumnDetails(draft)
        self.row_filter = RowFilter(draft.reading)
        side = frame("card")
        side.setFixedWidth(320)
        fill(side, scrolling(self.details), margin=1)
        tools = row(self.search, self.showing, self.count, self.select_all, None, self.attention_link)
        left = stack(tools, self.view, self.row_filter, grow=self.view)
        fill(self, row(left, side, spacing=12, grow=left))
        self.search.textChanged.connect(self._list_columns)
        self.showing.chosen.connect(self._list_columns)
        self.view.selectionModel().selectionChanged.connect(self._show_details)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        draft.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _view(self) -> QTableView:
        view = table_view("Columns", self.model)
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.setShowGrid(False)
        view.verticalHeader().hide()
        view.setItemDelegateForColumn(BARS, BarsDelegate(self.model))
        for place, width in enumerate(_WIDTHS):
            view.setColumnWidth(place, width)
        view.horizontalHeader().setMinimumSectionSize(70)
        view.horizontalHeader().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        return view

    def _refresh(self) -> None:
        table = self._draft.reading.table
        if not table or not self.isVisible():
            return
        if table is not self._table:
            self._table = table
            self.row_filter.show_table(table)
        self.model.attention = attention_by_column(table, self._draft.advice)
        needing = len(self.model.attention)
        self.attention_link.setText(f"{needing:,} {'needs' if needing == 1 else 'need'} attention")
        self.attention_link.setVisible(needing > 0)
        # A column that has just been put right stays in the list until the user moves on.
        self._list_columns(keep={column.name for column in self._selected()})

    def show_attention(self) -> None:
        self.showing.show_value(_ATTENTION)
        self._list_columns()

    def _list_columns(self, *_: object, keep: set[str] | None = None) -> None:
        if not self._table:
            return
        selected = {column.name for column in self._selected()}
        wanted, showing, keep = folded(self.search.text()), self.showing.value, keep or set()
        columns = [
            column
            for column in self._table.columns
            if column.name in keep
            or (self._is(column, showing) and (not wanted or _mentions(column, wanted)))
        ]
        total = counted(len(self._table.columns), "column")
        self.count.setText(
            total if len(columns) == len(self._table.columns) else f"{len(columns):,} of {total}"
        )
        if self.model.show_columns(columns):
            self._select([at for at, column in enumerate(columns) if column.name in selected])
        self.view.viewport().update()
        self._show_details()

    def _is(self, column: Column, showing: object) -> bool:
        if showing == _ATTENTION:
            return column.name in self.model.attention
        return showing is None or showing in (column.kind, self.model.role_of(column.name)[0])

    def _select(self, rows: list[int]) -> None:
        """Without rows, the first column that needs attention."""
        needing = (at for at, column in enumerate(self.model.columns) if column.name in self.model.attention)
        rows = rows or ([next(needing, 0)] if self.model.columns else [])
        among = set(rows)
        starts, ends = ([at for at in rows if at + step not in among] for step in (-1, 1))
        selection = QItemSelection()
        for start, end in zip(starts, ends, strict=True):
            selection.select(self.model.index(start, 0), self.model.index(end, self.model.columnCount() - 1))
        flag = QItemSelectionModel.SelectionFlag
        self.view.selectionModel().select(selection, flag.ClearAndSelect)
        if rows:
            self.view.selectionModel().setCurrentIndex(self.model.index(rows[0], 0), flag.NoUpdate)

    def _selected(self) -> list[Column]:
        # Asking for the selected indexes would visit every cell.
        selection = self.view.selectionModel().selection()
        spans = (selection.at(place) for place in range(selection.count()))
        rows = {at for span in spans for at in range(span.top(), span.bottom() + 1)}
        return [self.model.columns[at] for at in sorted(rows)]

    def _show_details(self) -> None:
        if self._table:
            self.details.show_columns(self._table, self._selected())
            follow_layout(self.window())


def _mentions(column: Column, wanted: str) -> bool:
    return wanted in folded(f"{column.name} {column.label}")
