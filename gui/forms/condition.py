"""A test on one column, such as rgroup < 10, put together from three fields."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from engine.recipe import Condition, Kind
from engine.table import Table
from gui.forms.arranging import fill, row
from gui.forms.fields import Choice, named

_OPERATORS = (("=", "="), ("≠", "!="), ("<", "<"), ("≤", "<="), (">", ">"), ("≥", ">="))
_MOST_COMPLETIONS = 500


class ConditionField(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._table: Table | None = None
        self.column = Choice("Column to test")
        self.column.setPlaceholderText("Column")
        self.operator = Choice("Comparison", _OPERATORS)
        self.operator.setFixedWidth(54)
        self.value = QLineEdit()
        self.value.setAccessibleName("Value to compare with")
        self.column.chosen.connect(self._suggest_values)
        for signal in (self.column.chosen, self.operator.chosen, self.value.textEdited):
            signal.connect(lambda *_: self.changed.emit())
        fields = row(self.column, self.operator, self.value, spacing=4, grow=self.column)
        self.value.setMaximumWidth(90)
        fill(self, fields)

    @property
    def condition(self) -> Condition | None:
        value = self.value.text().strip()
        return (
            Condition(self.column.value, self.operator.value, value) if self.column.value and value else None
        )

    def show_table(self, table: Table) -> None:
        kept, self._table = self.column.value, table
        self.column.offer(named(table.by_name))
        self.column.show_value(kept)
        self._suggest_values()

    def show_condition(self, condition: Condition) -> None:
        if condition != self.condition:
            self.column.show_value(condition.column)
            self.operator.show_value(condition.operator)
            self.value.setText(condition.value)
            self._suggest_values()

    def _suggest_values(self) -> None:
        column = self._table.by_name.get(self.column.value) if self._table else None
        completer = QCompleter(list(column.levels[:_MOST_COMPLETIONS]) if column else [], self.value)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.activated.connect(lambda _: self.changed.emit())
        self.value.setCompleter(completer)
        self.value.setPlaceholderText("2024-12-31" if column and column.kind is Kind.DATE else "Value")
