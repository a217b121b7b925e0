"""A searchable list of names to tick, as quick with 20,000 as with 20."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListView, QWidget

from engine.table import folded
from gui.forms.arranging import fill, row
from gui.theme import icon
from gui.widgets import button, tooltip

Index = QModelIndex | QPersistentModelIndex
_SEARCHABLE_FROM = 8


def search_field(name: str) -> QLineEdit:
    field = QLineEdit()
    field.setAccessibleName(name)
    field.setPlaceholderText(name)
    field.setClearButtonEnabled(True)
    field.addAction(icon("magnifying-glass"), QLineEdit.ActionPosition.LeadingPosition)
    return field


class _Names(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.shown: list[str] = []
        self.captions: dict[str, str] = {}
        self.ticked: set[str] = set()

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        name = self.shown[index.row()]
        if role == Qt.ItemDataRole.CheckStateRole:
            return Qt.CheckState.Checked if name in self.ticked else Qt.CheckState.Unchecked
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self.captions[name])
        return self.captions[name] if role == Qt.ItemDataRole.DisplayRole else None


class _TickingView(QListView):
    """A click anywhere on a line ticks it, and so does the space bar."""

    def keyPressEvent(self, event: Any) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.clicked.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)


class CheckList(QWidget):
    changed = Signal()

    def __init__(self, name: str, all_or_none: bool = True) -> None:
        super().__init__()
        self._names = _Names(self)
        self.search = search_field("Search")
        self.search.textChanged.connect(self._filter)
        self.view = _TickingView()
        self.view.setAccessibleName(name)
        self.view.setUniformItemSizes(True)
        self.view.setLayoutMode(QListView.LayoutMode.Batched)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The one row height is measured once, so the style must be known by then.
        self.view.ensurePolished()
        self.view.setModel(self._names)
        self.view.clicked.connect(self._toggle)
        links = (
            [
                button("All", lambda: self._tick(self._names.shown, True), "link"),
                button("None", lambda: self._tick(self._names.shown, False), "link"),
            ]
            if all_or_none
            else []
        )
        self._tools = row(self.search, *links, spacing=2, grow=self.search)
        fill(self, self._tools, self.view, spacing=6, grow=self.view)

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(name for name in self._names.captions if name in self._names.ticked)

    def offer(self, captions: dict[str, str], ticked: Iterable[str]) -> None:
        """`captions` gives the text to show for each name."""
        self._names.ticked = set(ticked)
        if list(captions.items()) != list(self._names.captions.items()):
            self._names.captions = captions
            self._tools.setVisible(len(captions) >= _SEARCHABLE_FROM)
            self._filter()
        self.view.viewport().update()

    def _filter(self) -> None:
        wanted = folded(self.search.text()) if not self._tools.isHidden() else ""
        self._names.beginResetModel()
        captions = self._names.captions.items()
        self._names.shown = [name for name, text in captions if not wanted or wanted in folded(text)]
        self._names.endResetModel()

    def _toggle(self, index: QModelIndex) -> None:
        name = self._names.shown[index.row()]
        self._tick([name], name not in self._names.ticked)
        self._names.dataChanged.emit(index, index)

    def _tick(self, names: list[str], on: bool) -> None:
        self._names.ticked = self._names.ticked | set(names) if on else self._names.ticked - set(names)
        self.view.viewport().update()
        self.changed.emit()
