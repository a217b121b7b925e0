"""The conditions that a row must meet to be kept."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.recipe import Condition
from engine.table import Table
from engine.wording import counted
from gui.forms.arranging import empty, fill, row
from gui.forms.condition import ConditionField
from gui.forms.messages import Elided
from gui.widgets import button, label
from gui.wizard.reading import Reading


class RowFilter(QWidget):
    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self._reading = reading
        self.field = ConditionField()
        self.field.setFixedWidth(340)
        self.apply = button("Apply", self._add)
        self.apply.setEnabled(False)
        self.count = Elided(role="muted")
        self._applied = QWidget()
        self._lines = fill(self._applied, spacing=0)
        self.field.changed.connect(lambda: self.apply.setEnabled(self.field.condition is not None))
        self.field.value.returnPressed.connect(self._add)
        adding = row(label("Keep only rows where"), self.field, self.apply, None, self.count)
        fill(self, self._applied, adding, spacing=2)

    def show_table(self, table: Table) -> None:
        self.field.show_table(table)
        conditions = table.recipe.keep_where
        kept = f"{table.row_count:,} of {counted(table.source.rows_in_file, 'row')} kept"
        self.count.setText(kept if conditions else f"All {counted(table.row_count, 'row')} kept")
        self._applied.setVisible(bool(conditions))
        if self.field.condition in conditions:
            self.field.value.clear()
            self.apply.setEnabled(False)
        empty(self._lines)
        for condition in conditions:
            remove = button("Remove", partial(self._remove, condition), "link")
            remove.setAccessibleName(f"Remove the condition {condition}")
            remove.setEnabled(self._reading.source is not None)
            self._lines.addWidget(
                row(label("Only rows where", "muted"), Elided(str(condition), "heading"), remove, None)
            )

    def _add(self) -> None:
        conditions = self._reading.recipe.keep_where
        if self.field.condition and self.field.condition not in conditions:
            self._reading.revise(keep_where=(*conditions, self.field.condition))

    def _remove(self, condition: Condition) -> None:
        self._reading.revise(keep_where=tuple(c for c in self._reading.recipe.keep_where if c != condition))
