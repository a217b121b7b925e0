"""A column's classes, to be named, merged or put in order."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from engine.recipe import Kind, Merge
from engine.suggestions.classes import class_rows
from engine.table import Column
from engine.wording import counted, listed
from gui.forms.arranging import fill, row
from gui.forms.fields import check_box
from gui.widgets import button
from gui.wizard.class_names import ask_names
from gui.wizard.draft import Draft

_ROWS_IN_VIEW = 7


class ClassEditor(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft, self._reading = draft, draft.reading
        self._column: Column | None = None
        self._classes: list[str] = []
        self.list = QListWidget()
        self.list.setAccessibleName("Classes")
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemSelectionChanged.connect(self._enable)
        self.ordered = check_box(
            "They have an order, lowest first", self._mark_order, "Such as stages or grades."
        )
        self.rename = button("Name…", self._rename, "link")
        self.rename.setAccessibleName("Name the classes")
        self.merge = button("Merge selected", self._merge, "link")
        self.merge.setToolTip("Hold Ctrl or Shift to select several classes")
        self.separate = button("Separate", self._separate, "link")
        self.up = button("", lambda: self._move(-1), "link", "arrow-up")
        self.down = button("", lambda: self._move(1), "link", "arrow-down")
        self.up.setAccessibleName("Move the class up")
        self.down.setAccessibleName("Move the class down")
        tools = row(self.rename, self.merge, self.separate, None, self.up, self.down, spacing=0)
        fill(self, self.list, tools, self.ordered, spacing=4)

    def show_column(self, column: Column) -> None:
        if column is not self._column:
            selected = self._selected() if self._column and self._column.name == column.name else []
            rows = class_rows(column)
            self.list.clear()
            self._column, self._classes = column, list(rows)
            self.list.addItems([f"{name}  ·  {counted(count, 'row')}" for name, count in rows.items()])
            for name in set(selected) & rows.keys():
                self.list.item(self._classes.index(name)).setSelected(True)
            self.list.setFixedHeight(min(len(rows), _ROWS_IN_VIEW) * max(0, self.list.sizeHintForRow(0)) + 4)
        self.ordered.setChecked(_in_order(column))
        self._enable()

    def _selected(self) -> list[str]:
        return [self._classes[at] for at in sorted(index.row() for index in self.list.selectedIndexes())]

    def _enable(self) -> None:
        if self._column:
            count = len(self.list.selectedIndexes())
            self.merge.setEnabled(1 < count < len(self._classes))
            merges = self._reading.rule(self._column.name).merges
            self.separate.setVisible(any(len(merge.levels) > 1 for merge in merges))
            for arrow in (self.up, self.down):
                arrow.setVisible(self._column.ordered)
                arrow.setEnabled(count == 1)

    def _change(self, **changes: object) -> None:
        if self._column:
            self._reading.change_rules([self._column.name], **changes)

    def _mark_order(self) -> None:
        order = tuple(self._classes) if self.ordered.isChecked() else ()
        self._change(kind=Kind.CATEGORY, order=order, reference=None)

    def _move(self, step: int) -> None:
        order, [name] = list(self._classes), self._selected()
        place = max(0, order.index(name) + step)
        order.remove(name)
        order.insert(place, name)
        self._change(order=tuple(order))

    def _rename(self) -> None:
        assert self._column
        ask_names(self, self._column, self._reading.rule(self._column.name), self._draft.name_classes)

    def _merge(self) -> None:
        assert self._column
        rule, selected = self._reading.rule(self._column.name), self._selected()
        earlier = {merge.name: merge.levels for merge in rule.merges}
        levels = tuple(level for name in selected for level in earlier.get(name, (name,)))
        merged = Merge(listed(levels, most=len(levels), last="or"), levels)
        order = (
            merged.name if name in selected else name for name in self._classes if _in_order(self._column)
        )
        self._change(
            merges=(*(merge for merge in rule.merges if merge.name not in selected), merged),
            order=tuple(dict.fromkeys(order)),
            reference=merged.name if rule.reference in selected else rule.reference,
        )

    def _separate(self) -> None:
        assert self._column
        rule = self._reading.rule(self._column.name)
        parts = {merge.name: merge.levels for merge in rule.merges if len(merge.levels) > 1}
        order = tuple(level for name in rule.order for level in parts.get(name, (name,)))
        named = tuple(merge for merge in rule.merges if merge.name not in parts)
        self._change(merges=named, order=order, reference=None if rule.reference in parts else rule.reference)


def _in_order(column: Column) -> bool:
    return column.ordered or column.kind is Kind.NUMBER
